// RUN: %apus -typecheck -verify -suppress-warnings %s
protocol Shape {}
struct Square: Shape { var name = "" }

func maker() -> () -> some Shape { { Square() } }  // expected-error {{but found 'Square'}}

func consuming() {
  let square = Square(), names = ["a"]
  _ = consume square.name  // expected-error {{'consume' takes a stored variable}}
  _ = consume names[0]  // expected-error {{'consume' takes a stored variable}}
  _ = consume square
}

class Base { init() {} }
class Derived: Base {
  override init() { _ = super.init() }  // expected-error {{'super.init' has to be a statement by itself}}
  init(quietly: Bool) { (super.init()) }
  convenience init(flag: Bool) {
    flag ? self.init() : ()  // expected-error {{'self.init' has to be a statement by itself}}
  }
}

func match(key: AnyHashable) {
  switch key {
  case 1: break  // expected-error {{only an 'AnyHashable' matches one}}
  case 2 as Int, AnyHashable(3): break
  default: break
  }
}

protocol Source {
  func read()
  func skip(_: Int)
  var position: Int { get set }
}
protocol FaultySource: Source {
  func read() throws  // expected-error {{what this overrides cannot throw}}
  func skip(_: String) throws
  var position: Int { get }  // expected-error {{needs 'set' here too}}
}

@propertyWrapper struct Fixed { let wrappedValue: Int }
struct Settings {
  @Fixed var size: Int
  init() { size = 1 }  // expected-error {{'size' is a get-only property}}
}
struct Incomplete {
  @Fixed() var size: Int  // expected-error {{nothing for the parameter 'wrappedValue'}}
}

struct Token: ~Copyable {}
typealias Tokens = [Token]  // expected-error {{needs to copy 'Token'}}
struct Callbacks: BitwiseCopyable {
  var plain: @convention(c) () -> Void
  var closure: () -> Void  // expected-error {{is more than its bytes}}
}

struct Blob {}
@available(*, unavailable) extension Blob: Shape {}
func draw(_: some Shape) {}
func drawBlobs() {
  draw(Blob())  // expected-error {{the conformance of 'Blob' to 'Shape' is unavailable}}
}

enum Reading: Encodable {  // expected-error {{does not meet the requirements of 'Encodable'}}
  case value(number: Int)
  case value(text: String)  // expected-note {{something else already has the key 'value'}}
}
func outline(isSquare: Bool) -> some Shape {
  if isSquare { return Square() }
  return "circle"  // expected-error {{the opaque type requires}}
}

// A variable hides the library's functions of its name.
let stride = 2
let evens = stride(from: 0, to: 8, by: 2)  // expected-error {{expected a function to call}}
let odds = Swift.stride(from: 1, to: 8, by: stride)
struct Event {
  var type = 0
  func name() -> String { "\(type(of: self))" }  // expected-error {{here 'type' means a variable; write 'Swift.type(of:)'}}
}
