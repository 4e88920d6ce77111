// Collections of no element, one element, one element many times, and literal pairs.

public struct EmptyCollection<Element>: RandomAccessCollection, MutableCollection, Equatable {
  public typealias Index = Int
  public typealias Indices = Range<Int>
  public typealias SubSequence = EmptyCollection<Element>

  public struct Iterator: IteratorProtocol, Sequence {
    public init() {}
    public mutating func next() -> Element? { nil }
  }

  public init() {}
  public func makeIterator() -> Iterator { Iterator() }
  public var startIndex: Int { 0 }
  public var endIndex: Int { 0 }

  public subscript(position: Int) -> Element {
    get { _trap("Index out of range") }
    set { _trap("Index out of range") }
  }

  public subscript(bounds: Range<Int>) -> EmptyCollection<Element> {
    get {
      _check(bounds._isWithin(0, 0), "Index out of range")
      return self
    }
    set { _check(bounds._isWithin(0, 0), "Index out of range") }
  }

  public static func == (lhs: EmptyCollection<Element>, rhs: EmptyCollection<Element>) -> Bool { true }
}

public struct CollectionOfOne<Element>: RandomAccessCollection, MutableCollection, CustomDebugStringConvertible {
  public typealias Index = Int
  public typealias Indices = Range<Int>
  public typealias SubSequence = Slice<CollectionOfOne<Element>>

  var _element: Element

  public struct Iterator: IteratorProtocol {
    var _pending: Element?
    public mutating func next() -> Element? { _pending.take() }
  }

  public init(_ element: Element) { _element = element }
  public func makeIterator() -> Iterator { Iterator(_pending: .some(_element)) }
  public var startIndex: Int { 0 }
  public var endIndex: Int { 1 }

  public subscript(position: Int) -> Element {
    _read {
      _check(position == 0, "Index out of range")
      yield _element
    }
    _modify {
      _check(position == 0, "Index out of range")
      yield &_element
    }
  }

  public var debugDescription: String { "CollectionOfOne(\(String(reflecting: _element)))" }
}

public struct Repeated<Element>: RandomAccessCollection {
  public typealias Index = Int
  public typealias Indices = Range<Int>
  public typealias SubSequence = Slice<Repeated<Element>>
  public typealias Iterator = IndexingIterator<Repeated<Element>>

  public let count: Int
  public let repeatedValue: Element

  init(_repeating value: Element, count: Int) {
    _check(count >= 0, "Repetition count should be non-negative")
    self.count = count
    repeatedValue = value
  }

  public var startIndex: Int { 0 }
  public var endIndex: Int { count }

  public subscript(position: Int) -> Element {
    _check(position._isBelow(count), "Index out of range")
    return repeatedValue
  }
}

public func repeatElement<T>(_ element: T, count n: Int) -> Repeated<T> { Repeated<T>(_repeating: element, count: n) }

public struct KeyValuePairs<Key, Value>: ExpressibleByDictionaryLiteral, RandomAccessCollection {
  public typealias Element = (key: Key, value: Value)
  public typealias Index = Int
  public typealias Indices = Range<Int>
  public typealias SubSequence = Slice<KeyValuePairs<Key, Value>>
  public typealias Iterator = IndexingIterator<KeyValuePairs<Key, Value>>

  let _elements: [(Key, Value)]

  public init(dictionaryLiteral elements: (Key, Value)...) { _elements = elements }
  public var startIndex: Int { 0 }
  public var endIndex: Int { _elements.count }

  public subscript(position: Int) -> (key: Key, value: Value) {
    let pair = _elements[position]
    return (key: pair.0, value: pair.1)
  }
}

extension KeyValuePairs: CustomStringConvertible, CustomDebugStringConvertible {
  public var description: String { _describePairs(self) }
  public var debugDescription: String { description }
}
