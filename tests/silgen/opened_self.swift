// A class's `Self` is the dynamic class wherever a type is needed.
struct Box<Value> { var value: Value? = nil }
struct Failure: Error {}
func name<T>(_: T.Type) -> String { "\(T.self)" }
func touch<T>(_ value: inout T) -> String { "\(T.self)" }

protocol Named {}
extension Named {
  static var typeName: String { "\(Self.self)" }
  var ownName: String { "\(Self.self)" }
}

class Base: Named {
  lazy var label = name(Self.self)
  var count = 0 { didSet { print("didSet", Self.typeName) } }
  var lent: Int { _read { print("read", Self.typeName); yield count } }

  required init() { print("init", name(Self.self)) }
  init?(fails: Bool) { if fails { print("fails", Box<Self>.self); return nil } }
  convenience init(count: Int) throws {
    print("before", Box<Self>.self)
    self.init()
    self.count = count
    if count < 0 { throw Failure() }
    print("after", ownName)
  }
  deinit { print("deinit", Self.typeName) }

  static func describe() {
    var fresh = Self()
    print(Box<Self>.self, [Self].self, Self.typeName, typeName, touch(&fresh))
  }
  func boxed() -> Self {
    print(type(of: Box(value: self)), type(of: [self]), ownName)
    return self
  }
  func visit(_ body: (Self) -> Void) -> Self? {
    body(self)
    return count == 0 ? self : nil
  }
  func sift(_ values: [Any]) {
    print(values.compactMap { $0 as? Self }.count, values is [Self], ownName)
    for case is Self in values { print("match") }
  }
}
class Derived: Base {}

class Holder<Element> { func show<Other>(_: Other) { print(Box<(Self, Element, Other)>.self) } }
final class IntHolder: Holder<Int> {}

func main() {
  Derived.describe()
  let object: Base = Derived()
  _ = object.boxed().visit { print(type(of: $0)) }
  object.sift([Base(), object])
  print(object.label, object.lent)
  print(Derived(fails: true) == nil, (try? Derived(count: 1)) == nil)
  IntHolder().show("")
  withExtendedLifetime(object) {}
}
main()
