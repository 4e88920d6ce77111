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
  both(&point.x,  // expected-error {{overlapping accesses to 'point.x'}}
       &point.x)  // expected-note {{conflicting access is here}}
  both(&list[0],  // expected-error {{overlapping accesses to 'list'}}
       &list[1])  // expected-note {{conflicting access is here}}
  update(&point.y) {  // expected-error {{overlapping accesses to 'point.y'}}
    point.y  // expected-note {{conflicting access is here}}
  }
}
