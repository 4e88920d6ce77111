// RUN: %apus -emit-sil -parse-as-library -verify %s -o /dev/null
// Faults that every run would meet.
// expected-warning@+1 {{every path through this function calls it again, so it never returns}}
func factorial(_ n: Int) -> Int { n * factorial(n - 1) }
func countdown(_ n: Int) -> Int { n == 0 ? 0 : countdown(n - 1) }
// expected-warning@+1 {{every path through this function calls it again, so it never returns}}
class Shape { func draw() { draw() } }

func sign(_ n: Int) -> Int {
  if n < 0 { return -1 } else { return 1 }
  // expected-warning@+1 {{will never be executed}}
  return 0
}

func next(_ n: Int) -> Int {
  print(n)
  // expected-error@+2 {{control can reach the end of this global function without returning 'Int'}}
  // expected-warning@+1 {{result of operator '+' is unused}}
  n + 1
}

func addToItself() {
  var total = 1
  let add = { (number: inout Int) in number += total }
  // expected-error@+1 {{'total' is used while it is being changed; copy it to a local variable first}}
  add(&total)
}

struct Handle: ~Copyable {}
func compare(_: borrowing Handle, _: inout Handle) {}
func withItself() {
  var handle = Handle()
  // expected-error@+1 {{'handle' is used while it is being changed; copy it to a local variable first}}
  compare(handle, &handle)
}

struct Span {
  let start: Int, end: Int
  init(end: Int?) {
    // expected-error@+1 {{constant 'self.start' captured by a closure before being initialized}}
    self.end = end ?? start
    start = 0
  }
}

struct Point { var x = 0 }
func move() {
  let point: Point
  point = Point()
  // expected-error@+1 {{immutable value 'point' must not be changed}}
  point.x = 1
}
