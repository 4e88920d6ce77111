// Two parts of a local may change at once, but not two parts of a global.
func balance(_ left: inout Int, _ right: inout Int) { (left, right) = (right, left) }
do {
  var local = (health: 1, energy: 2)
  balance(&local.health, &local.energy)
  print(local)
}
var global = (health: 1, energy: 2)
balance(&global.health, &global.energy)
