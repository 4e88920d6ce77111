// RUN: %apus -emit-sil -parse-as-library -verify %s -o /dev/null
// Faults that every run would meet.
func factorial(_ n: Int) -> Int { n * factorial(n - 1) }
func countdown(_ n: Int) -> Int { n == 0 ? 0 : countdown(n - 1) }
class Shape { func draw() { draw() } }

func sign(_ n: Int) -> Int {
  if n < 0 { return -1 } else { return 1 }
  // expected-warning@+1 {{will never be executed}}
  return 0
}

func next(_ n: Int) -> Int {
  print(n)
  // expected-warning@+1 {{result of operator '+' is unused}}
  n + 1
}

func addToItself() {
  var total = 1
  let add = { (number: inout Int) in number += total }
  add(&total)
}

struct Handle: ~Copyable {}
func compare(_: borrowing Handle, _: inout Handle) {}
func withItself() {
  var handle = Handle()
  compare(handle, &handle)
}

struct Span {
  let start: Int, end: Int
  init(end: Int?) {
    self.end = end ?? start
    start = 0
  }
}

struct Point { var x = 0 }
func move() {
  let point: Point
  point = Point()
  point.x = 1
}

extension Range {
  init(only: Bound) {
    // expected-error@+1 {{the constant 'lowerBound' can be set here only through 'self.init(...)' or by assigning to 'self'}}
    lowerBound = only
    self = only..<only
  }
}
