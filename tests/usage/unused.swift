// RUN: %apus -typecheck -verify %s
func answer(to question: Int) -> Int { question }
@discardableResult func log() -> Int { 0 }
class Node { var value = 0; func touch() {} }

func results(_ node: Node?) {
  log()
  node?.touch()
  node?.value = 1
  _ = answer(to: 1)
  answer(to: 1)  // expected-warning {{result of call to 'answer(to:)' is unused}}
  log() + 1  // expected-warning {{result of operator '+' is unused}}
  Node()  // expected-warning {{result of 'Node' initializer is unused}}
  node?.value  // expected-warning {{expression of type 'Int?' is unused}}
}

func variables(_ maybe: Int?) {
  let idle = 1  // expected-warning {{immutable value 'idle' is never used; remove it or assign to '_'}}
  var fixed = 2  // expected-warning {{'fixed' never changes; declare it with 'let'}}
  var sink = 0  // expected-warning {{'sink' is set but never read}}
  sink = fixed
  var node = Node()  // expected-warning {{'node' never changes; declare it with 'let'}}
  node.value = 1
  var (low, high) = (0, 1)
  low += high
  var list = [low]
  list[0] = 2
  if let present = maybe {}  // expected-warning {{'present' is unwrapped but never used; compare with 'nil' instead}}
  for index in list {}  // expected-warning {{immutable value 'index' is never used; remove it or write '_'}}
}

func deferring() {
  defer { print(1) }
  defer { print(2) }  // expected-warning {{nothing follows this 'defer' in its scope, so it runs at once}}
}

func unreachable(_ flag: Bool) -> Int {
  if flag {
    fatalError()  // expected-note {{this call never returns}}
    print(1)  // expected-warning {{will never be executed}}
  }
  return 1
  print(2)  // expected-warning {{code after 'return' will never be executed}}
}
