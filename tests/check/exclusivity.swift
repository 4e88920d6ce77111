// RUN: %apus -emit-sil -verify %s -o /dev/null
struct Point { var x = 0, y = 0 }
func both(_ a: inout Int, _ b: inout Int) {}
func update(_ a: inout Int, _ body: () -> Int) {}

func disjoint() {
  var point = Point(), pair = (1, 2)
  both(&point.x, &point.y)
  both(&pair.0, &pair.1)
  update(&point.x) { point.y }
  point.x += point.x
  update(&point.x) { point.y + point.y + point.y + point.y + point.y + point.y }
}

func overlapping(_ point: inout Point, _ list: inout [Int]) {
  // expected-error@+1 {{'point.x' is used while it is being changed; copy it to a local variable first}}
  both(&point.x,
       // expected-note@+1 {{conflicting access is here}}
       &point.x)
  // expected-error@+1 {{'list' is used while it is being changed; copy it to a local variable first}}
  both(&list[0],
       // expected-note@+1 {{conflicting access is here}}
       &list[1])
  // expected-error@+1 {{'point.y' is used while it is being changed; copy it to a local variable first}}
  update(&point.y) {
    // expected-note@+1 {{conflicting access is here}}
    point.y
  }
}
