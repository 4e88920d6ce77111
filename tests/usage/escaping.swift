// RUN: %apus -typecheck -verify %s
func later(_ action: @escaping () -> Void) {}
func now(_ action: () -> Void) {}

func allowed(_ action: () -> Void, _ count: inout Int) {
  now(action)
  now { action() }
  now { count += 1 }
  let alias = action
  alias()
  withoutActuallyEscaping(action) { later($0) }
}

func passed(_ action: () -> Void) {  // expected-note {{mark 'action' '@escaping' to let it outlive the call}}
  later(action)  // expected-error {{non-escaping parameter 'action'}}
}

func stored(_ action: () -> Void, in list: inout [() -> Void]) {  // expected-note {{mark 'action' '@escaping' to let it outlive the call}}
  list.append(action)  // expected-error {{non-escaping parameter 'action'}}
}

func captured(_ action: () -> Void, _ count: inout Int) {
  later {  // expected-error {{escaping closure captures non-escaping parameter 'action'}}
    action()  // expected-note {{captured here}}
  }
  func bump() { count += 1 }  // expected-note {{captured here}}
  now(bump)
  later { bump() }  // expected-error {{escaping closure captures 'inout' parameter 'count'}}
}

struct Counter {
  var count = 0
  func show() { later { print(count) } }
  mutating func bump() {
    later {  // expected-error {{escaping closure captures mutating 'self' parameter}}
      self.count += 1  // expected-note {{captured here}}
    }
  }
}

class Screen {
  var title = ""
  func draw() {}
  func schedule() {
    now { draw() }
    later(draw)
    later { self.draw() }
    later { [self] in draw() }
    later { draw() }  // expected-error {{write 'self.' before call to method 'draw', to show that the closure captures 'self'}}
    later { now { print(title) } }  // expected-error {{write 'self.' before reference to property 'title', to show that the closure captures 'self'}}
  }
}
