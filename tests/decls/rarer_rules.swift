// RUN: %apus -typecheck -verify %s
func recursive() -> some Equatable { recursive() }

final class Sealed {
  open func opened() {}
  var counted: Int { mutating get { 1 } }
  lazy weak var later: Sealed? = nil
}

protocol Source {
  associatedtype Item
  weak var delegate: AnyObject? { get }
  func numbers() where Item == Int
}

struct Twice: Equatable, Equatable {
  var _: Int = 1
  mutating nonmutating func torn() {}
  consuming static func take() {}
}

enum Payloads {
  case repeated(x: Int, x: Int)
  case many(Int...)
  case place(inout Int)
}

func locals() {
  struct Local {}
  struct Local {}
}

precedencegroup Up { higherThan: Up }

public class Closed {}
open class Opened: Closed {}
public extension Sealed {}

@available(*, unavailable) struct Gone {}
func uses(_ x: Gone) {}
class Base { @available(*, unavailable) func old() {} }
class Derived: Base { override func old() {} }

@inline(sometimes) func hinted() {}
@frozen func cold() {}
@propertyWrapper struct Plain { var wrappedValue: Int }
struct Both { @Plain lazy var value = 1 }
