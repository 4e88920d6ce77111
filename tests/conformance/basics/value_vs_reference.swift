// Structs are copied and classes are shared: assignment, arguments, mutating methods and arrays.
struct Point {
    var x: Int
    var y: Int
    mutating func move(dx: Int, dy: Int) { x += dx; y += dy }
    mutating func reset() { self = Point(x: 0, y: 0) }
}

class Player {
    var name: String
    var position = Point(x: 1, y: 1)
    init(name: String) { self.name = name }
}

var start = Point(x: 3, y: 4)
var end = start
end.move(dx: 10, dy: 20)
print("start \(start.x),\(start.y) end \(end.x),\(end.y)")

let ada = Player(name: "Ada")
let alias = ada
alias.name = "Grace"
print(ada.name, ada === alias, ada === Player(name: "Grace"))

let saved = ada.position
alias.position.move(dx: 5, dy: 0)
print("saved \(saved.x), live \(ada.position.x)")

func nudge(_ point: inout Point, and player: Player) {
    point.x += 1
    player.position.reset()
}
nudge(&start, and: ada)
print(start.x, alias.position.x)

struct Seat {
    var number: Int
    var occupant: Player
}
let window = Seat(number: 1, occupant: ada)
var aisle = window
aisle.number = 2
aisle.occupant.name = "Edsger"
print(window.number, window.occupant.name)

let route = [start, end]
var detour = route
detour[0].y = 99
detour.append(saved)
print(route[0].y, route.count, detour[0].y, detour.count)

// RUN: %check-leaks
