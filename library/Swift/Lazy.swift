// Sequences whose operations wait until their elements are asked for.

public protocol LazySequenceProtocol: Sequence {
  associatedtype Elements: Sequence = Self where Elements.Element == Element
  var elements: Elements { get }
}

extension LazySequenceProtocol where Elements == Self {
  @inline(__always) public var elements: Self { self }
}

public protocol LazyCollectionProtocol: Collection, LazySequenceProtocol where Elements: Collection {}

extension Sequence {
  @inline(__always) public var lazy: LazySequence<Self> { LazySequence<Self>(_base: self) }
}

extension LazySequenceProtocol {
  public var lazy: LazySequence<Elements> { LazySequence<Elements>(_base: elements) }

  @inline(__always)
  public func map<U>(_ transform: @escaping (Element) -> U) -> LazyMapSequence<Elements, U> {
    LazyMapSequence<Elements, U>(_base: elements, _transform: transform)
  }

  @inline(__always)
  public func filter(_ isIncluded: @escaping (Element) -> Bool) -> LazyFilterSequence<Elements> {
    LazyFilterSequence<Elements>(_base: elements, _predicate: isIncluded)
  }

  @inline(__always)
  public func compactMap<U>(
    _ transform: @escaping (Element) -> U?
  ) -> LazyMapSequence<LazyFilterSequence<LazyMapSequence<Elements, U?>>, U> {
    let mapped = LazyMapSequence<Elements, U?>(_base: elements, _transform: transform)
    let present = LazyFilterSequence<LazyMapSequence<Elements, U?>>(_base: mapped, _predicate: { !$0._isNil })
    return LazyMapSequence<LazyFilterSequence<LazyMapSequence<Elements, U?>>, U>(_base: present, _transform: { $0! })
  }

  public func flatMap<S: Sequence>(
    _ transform: @escaping (Element) -> S
  ) -> LazySequence<FlattenSequence<LazyMapSequence<Elements, S>>> {
    let mapped = LazyMapSequence<Elements, S>(_base: elements, _transform: transform)
    return FlattenSequence<LazyMapSequence<Elements, S>>(_base: mapped).lazy
  }

  public func prefix(while predicate: @escaping (Element) -> Bool) -> LazyPrefixWhileSequence<Elements> {
    LazyPrefixWhileSequence<Elements>(_base: elements, _predicate: predicate)
  }

  public func drop(while predicate: @escaping (Element) -> Bool) -> LazyDropWhileSequence<Elements> {
    LazyDropWhileSequence<Elements>(_base: elements, _predicate: predicate)
  }
}

extension LazySequenceProtocol where Elements: LazySequenceProtocol {
  public var lazy: Elements { elements }
}

extension LazySequenceProtocol where Element: Sequence {
  public func joined() -> LazySequence<FlattenSequence<Elements>> { FlattenSequence<Elements>(_base: elements).lazy }
}

extension Slice: LazySequenceProtocol where Base: LazySequenceProtocol {
  public typealias Elements = Slice<Base>
}

extension ReversedCollection: LazySequenceProtocol where Base: LazySequenceProtocol {
  public typealias Elements = ReversedCollection<Base>
}

public struct LazySequence<Base: Sequence>: LazySequenceProtocol {
  public typealias Element = Base.Element
  public typealias Iterator = Base.Iterator
  public typealias Elements = Base

  let _base: Base

  @inline(__always) public var elements: Base { _base }
  @inline(__always) public func makeIterator() -> Base.Iterator { _base.makeIterator() }
  public func _customContainsEquatableElement(_ element: Element) -> Bool? { _base._customContainsEquatableElement(element) }
}

public struct LazyMapSequence<Base: Sequence, Element>: LazySequenceProtocol {
  public typealias Elements = LazyMapSequence<Base, Element>

  let _base: Base
  let _transform: (Base.Element) -> Element

  public struct Iterator: IteratorProtocol, Sequence {
    var _base: Base.Iterator
    let _transform: (Base.Element) -> Element

    public var base: Base.Iterator { _base }

    @inline(__always)
    public mutating func next() -> Element? {
      guard let element = _base.next() else { return nil }
      return .some(_transform(element))
    }
  }

  @inline(__always) public func makeIterator() -> Iterator { Iterator(_base: _base.makeIterator(), _transform: _transform) }

  @inline(__always)
  public func map<U>(_ transform: @escaping (Element) -> U) -> LazyMapSequence<Base, U> {
    let first = _transform
    return LazyMapSequence<Base, U>(_base: _base, _transform: { transform(first($0)) })
  }
}

public struct LazyFilterSequence<Base: Sequence>: LazySequenceProtocol {
  public typealias Element = Base.Element
  public typealias Elements = LazyFilterSequence<Base>

  let _base: Base
  let _predicate: (Base.Element) -> Bool

  public struct Iterator: IteratorProtocol, Sequence {
    public typealias Element = Base.Element
    var _base: Base.Iterator
    let _predicate: (Base.Element) -> Bool

    public var base: Base.Iterator { _base }

    @inline(__always)
    public mutating func next() -> Base.Element? {
      while let element = _base.next() {
        if _predicate(element) { return .some(element) }
      }
      return nil
    }
  }

  @inline(__always) public func makeIterator() -> Iterator { Iterator(_base: _base.makeIterator(), _predicate: _predicate) }
  public var underestimatedCount: Int { 0 }

  public func _customContainsEquatableElement(_ element: Element) -> Bool? {
    _predicate(element) ? _base._customContainsEquatableElement(element) : false
  }

  @inline(__always)
  public func filter(_ isIncluded: @escaping (Base.Element) -> Bool) -> LazyFilterSequence<Base> {
    let first = _predicate
    return LazyFilterSequence<Base>(_base: _base, _predicate: { first($0) && isIncluded($0) })
  }
}

public struct LazyPrefixWhileSequence<Base: Sequence>: LazySequenceProtocol {
  public typealias Element = Base.Element
  public typealias Elements = LazyPrefixWhileSequence<Base>

  let _base: Base
  let _predicate: (Base.Element) -> Bool

  public struct Iterator: IteratorProtocol, Sequence {
    public typealias Element = Base.Element
    var _base: Base.Iterator
    let _predicate: (Base.Element) -> Bool
    var _isFinished: Bool

    public mutating func next() -> Base.Element? {
      if !_isFinished, let element = _base.next(), _predicate(element) { return .some(element) }
      _isFinished = true
      return nil
    }
  }

  public func makeIterator() -> Iterator { Iterator(_base: _base.makeIterator(), _predicate: _predicate, _isFinished: false) }
}

public struct LazyDropWhileSequence<Base: Sequence>: LazySequenceProtocol {
  public typealias Element = Base.Element
  public typealias Elements = LazyDropWhileSequence<Base>

  let _base: Base
  let _predicate: (Base.Element) -> Bool

  public struct Iterator: IteratorProtocol, Sequence {
    public typealias Element = Base.Element
    var _base: Base.Iterator
    let _predicate: (Base.Element) -> Bool
    var _isDropping: Bool

    public mutating func next() -> Base.Element? {
      while let element = _base.next() {
        _isDropping = _isDropping && _predicate(element)
        if !_isDropping { return .some(element) }
      }
      return nil
    }
  }

  public func makeIterator() -> Iterator { Iterator(_base: _base.makeIterator(), _predicate: _predicate, _isDropping: true) }
}
