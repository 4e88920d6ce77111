// Associated types are inferred from witnesses, requirements, defaults and generic parameters.
struct Letters: Collection {
  var startIndex: Int { 0 }
  var endIndex: Int { 2 }
  func index(after i: Int) -> Int { i + 1 }
  subscript(i: Int) -> Character { i == 0 ? "a" : "b" }
  subscript(name: String) -> Double { 0 }
}

struct Squares: RandomAccessCollection {
  let startIndex = 0, endIndex = 4
  subscript(i: Int) -> Int { i * i }
}

struct Forwarding<Base: Collection>: Collection {
  let base: Base
  var startIndex: Base.Index { base.startIndex }
  var endIndex: Base.Index { base.endIndex }
  func index(after i: Base.Index) -> Base.Index { base.index(after: i) }
  subscript(i: Base.Index) -> Base.Element { base[i] }
}

struct Countdown: Sequence, IteratorProtocol {
  var remaining: Int
  mutating func next() -> Int? {
    remaining -= 1
    return remaining < 0 ? nil : remaining
  }
}

struct Hidden: Sequence {
  func makeIterator() -> some IteratorProtocol<Int> { Countdown(remaining: 2) }
}

struct Flags: OptionSet { let rawValue: UInt8 }

struct Tag: ExpressibleByStringLiteral {
  let text: String
  init(stringLiteral value: StringLiteralType) { text = value }
}

protocol Store {
  associatedtype Item
  associatedtype Key = String
  mutating func append(_ item: Item)
}
extension Array: Store {}

protocol Job {
  associatedtype Failure: Error
  func run() throws(Failure)
}
struct Safe: Job { func run() {} }

print(Letters.Element.self, Letters.Index.self, Letters.SubSequence.self, Letters.Indices.self, Array(Letters()))
print(Squares.Indices.self, Squares.Iterator.self, Array(Squares().reversed()))
print(Forwarding<[Bool]>.Element.self, Forwarding<[Bool]>.SubSequence.self, Forwarding(base: [1, 2]).count)
print(Countdown.Iterator.self, Array(Countdown(remaining: 3)), Array(Hidden()))
print(Flags.Element.self, Flags.ArrayLiteralElement.self, ([Flags(rawValue: 1), Flags(rawValue: 4)] as Flags).rawValue)
print(Tag.UnicodeScalarLiteralType.self, ("tag" as Tag).text)
print([Double].Item.self, [Double].Key.self, Safe.Failure.self)
