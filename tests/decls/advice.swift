// RUN: not %apus -typecheck -parse-as-library %s 2>&1 | FileCheck %s
// Notes say why a type does not conform, and fix-its correct a declaration's first words.

protocol Shape {
  var name: String { get set }
  func draw()
  func load()
  func reset()
  static func make()
  func copy()
  var size: Int { get }
  func rotate()
}
struct Square: Shape {
  // CHECK: note: candidate cannot be set, and the requirement says 'set'
  let name: String
  // CHECK: note: candidate throws, and the requirement does not
  func draw() throws {}
  // CHECK: note: candidate is 'async', and the requirement is not
  func load() async {}
  // CHECK: note: candidate is mutating, and the requirement is not
  mutating func reset() {}
  // CHECK: note: candidate has to be 'static'
  func make() {}
  // CHECK: note: candidate is 'static', and the requirement is not
  static func copy() {}
  // CHECK: note: candidate is another kind of member than the requirement
  func size() -> Int { 1 }
  // CHECK: note: is 'rotat' a misspelling of 'rotate'?
  func rotat() {}
}

// CHECK: {{^ +}}static func == (lhs: Node, rhs: Node) -> Bool { fatalError() }
// CHECK: note: 'Equatable' is never derived for a class
class Node: Equatable {}
// CHECK: note: 'CaseIterable' is not derived for an enum with payloads
enum Token: CaseIterable { case number(Int) }
struct Record: Decodable {
  // CHECK: note: 'extra' has the type 'Any', which is not 'Decodable'
  var extra: Any
  // CHECK: note: the key 'title' names nothing that is stored
  enum CodingKeys: CodingKey { case extra, title }
  // CHECK: note: 'name' has no key, so it needs a default value
  var name: String
}

class Base {
  required init() {}
  func update() {}
  private func hidden() {}
}
class Derived: Base {
  // CHECK: {{^ +}}required{{$}}
  override init() {}
  // CHECK: note: did you mean 'update'?
  override func updat() {}
  // CHECK: note: 'hidden()' is not visible to this subclass
  override func hidden() {}
}
// CHECK: {{^ +}}convenience{{ $}}
extension Base { init(count: Int) { self.init() } }
// CHECK: {{^}}indirect{{ $}}
enum List { case next(List) }
public struct Point: CustomStringConvertible {
  // CHECK: {{^ +}}public{{ $}}
  var description: String { "" }
}

// A modifier that is out of place has no effect on the uses of its declaration.
protocol Runner { func run() }
// CHECK: error: only a variable or subscript has a setter to make 'private'
struct Job: Runner { private(set) func run() {} }
// CHECK: error: only a requirement of an @objc protocol can be 'optional'
// CHECK-NOT: error:
optional let limit = 1
func next() -> Int { limit + 1 }
