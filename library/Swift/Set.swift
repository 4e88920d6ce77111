import Builtin

public struct Set<Element: Hashable>: SetAlgebra, Hashable {
  public typealias ArrayLiteralElement = Element

  var _table: _HashTable<Element, Void>

  @_transparent public init() { _table = _HashTable<Element, Void>() }
  @_transparent init(_table: _HashTable<Element, Void>) { self._table = _table }
  public init(minimumCapacity: Int) { _table = _HashTable<Element, Void>(capacity: minimumCapacity) }
  public init(arrayLiteral elements: Element...) { self.init(elements) }

  public init<S: Sequence>(_ elements: S) where S.Element == Element {
    if _isSameType(S.self, Set<Element>.self) {
      self = unsafeBitCast(elements, to: Set<Element>.self)
      return
    }
    self.init(minimumCapacity: elements.underestimatedCount)
    formUnion(elements)
  }

  public var capacity: Int { _table.capacity }
  public mutating func reserveCapacity(_ minimumCapacity: Int) { _table.reserve(minimumCapacity) }

  // MARK: Single members

  @discardableResult
  public mutating func insert(_ newMember: Element) -> (inserted: Bool, memberAfterInsert: Element) {
    let hash = _table.hash(newMember)
    let bucket = _table.find(newMember, hash: hash)
    if bucket >= 0 { return (inserted: false, memberAfterInsert: _table.key(at: bucket)) }
    _ = _table.insertNew(newMember, (), hash: hash)
    return (inserted: true, memberAfterInsert: newMember)
  }

  @discardableResult
  public mutating func update(with newMember: Element) -> Element? {
    let bucket = _table.find(newMember)
    if bucket < 0 {
      _insertNew(newMember)
      return nil
    }
    _table.makeUnique()
    return .some(exchange(&Builtin.place(_table.keyAddress(bucket), Element.self), with: newMember))
  }

  @discardableResult
  public mutating func remove(_ member: Element) -> Element? {
    let bucket = _table.find(member)
    if bucket < 0 { return nil }
    _table.makeUnique()
    return .some(_table.remove(at: bucket).key)
  }

  @discardableResult
  public mutating func removeFirst() -> Element {
    _check(!isEmpty, "Can't removeFirst from an empty Set")
    return remove(at: startIndex)
  }

  public mutating func removeAll(keepingCapacity keepCapacity: Bool = false) { _table.removeAll(keepingCapacity: keepCapacity) }
  mutating func _insertNew(_ member: Element) { _ = _table.insertNew(member, (), hash: _table.hash(member)) }

  public func filter(_ isIncluded: (Element) throws -> Bool) rethrows -> Set<Element> {
    Set<Element>(_table: try _table.filter { try isIncluded(_table.key(at: $0)) })
  }

  // MARK: Algebra

  public mutating func formUnion<S: Sequence>(_ other: S) where S.Element == Element {
    for member in other { insert(member) }
  }

  public mutating func subtract<S: Sequence>(_ other: S) where S.Element == Element {
    if isEmpty { return }
    for member in other { remove(member) }
  }

  public mutating func formIntersection<S: Sequence>(_ other: S) where S.Element == Element { self = intersection(other) }

  public mutating func formSymmetricDifference<S: Sequence>(_ other: S) where S.Element == Element {
    for member in Set<Element>(other) {
      if remove(member)._isNil { _insertNew(member) }
    }
  }

  public consuming func union<S: Sequence>(_ other: S) -> Set<Element> where S.Element == Element {
    var result = consume self
    result.formUnion(other)
    return result
  }

  public consuming func subtracting<S: Sequence>(_ other: S) -> Set<Element> where S.Element == Element {
    var result = consume self
    result.subtract(other)
    return result
  }

  public consuming func symmetricDifference<S: Sequence>(_ other: S) -> Set<Element> where S.Element == Element {
    var result = consume self
    result.formSymmetricDifference(other)
    return result
  }

  /// The members come from this set.
  public func intersection<S: Sequence>(_ other: S) -> Set<Element> where S.Element == Element { _members(in: other) }

  func _members<S: Sequence>(in other: S) -> Set<Element> where S.Element == Element {
    var result = Set<Element>()
    for member in other {
      let bucket = _table.find(member)
      if bucket >= 0 { result.insert(_table.key(at: bucket)) }
    }
    return result
  }

  /// Walks `other` until `isSettled`, which is told whether every member has come up, and whether anything else has.
  @inline(__always)
  func _survey<S: Sequence>(_ other: S, until isSettled: (Bool, Bool) -> Bool) -> (hasAll: Bool, hasOthers: Bool)
  where S.Element == Element {
    var missing = count
    var hasOthers = false
    if isSettled(missing == 0, false) { return (missing == 0, false) }
    var seen = Array<Bool>(repeating: false, count: isEmpty ? 0 : _table.buffer.bucketCount)
    for member in other {
      let bucket = _table.find(member)
      if bucket < 0 {
        hasOthers = true
      } else if !exchange(&seen[bucket], with: true) {
        missing &-= 1
      }
      if isSettled(missing == 0, hasOthers) { break }
    }
    return (missing == 0, hasOthers)
  }

  public func isSubset<S: Sequence>(of other: S) -> Bool where S.Element == Element {
    _survey(other, until: { hasAll, _ in hasAll }).hasAll
  }

  public func isStrictSubset<S: Sequence>(of other: S) -> Bool where S.Element == Element {
    _survey(other, until: { $0 && $1 }) == (true, true)
  }

  public func isStrictSuperset<S: Sequence>(of other: S) -> Bool where S.Element == Element {
    _survey(other, until: { $0 || $1 }) == (false, false)
  }

  public func isSuperset<S: Sequence>(of other: S) -> Bool where S.Element == Element { other.allSatisfy({ contains($0) }) }

  public func isDisjoint<S: Sequence>(with other: S) -> Bool where S.Element == Element {
    isEmpty || other.allSatisfy({ !contains($0) })
  }

  // With two sets, the smaller one is walked.

  public func intersection(_ other: Set<Element>) -> Set<Element> {
    count <= other.count ? filter({ other.contains($0) }) : _members(in: other)
  }

  public consuming func subtracting(_ other: Set<Element>) -> Set<Element> {
    var result = consume self
    result.subtract(other)
    return result
  }

  public mutating func subtract(_ other: Set<Element>) {
    if count < other.count {
      self = filter({ !other.contains($0) })
    } else {
      for member in other { remove(member) }
    }
  }

  public func isSubset(of other: Set<Element>) -> Bool { count <= other.count && allSatisfy({ other.contains($0) }) }
  public func isSuperset(of other: Set<Element>) -> Bool { other.isSubset(of: self) }
  public func isStrictSubset(of other: Set<Element>) -> Bool { count < other.count && isSubset(of: other) }
  public func isStrictSuperset(of other: Set<Element>) -> Bool { other.isStrictSubset(of: self) }

  public func isDisjoint(with other: Set<Element>) -> Bool {
    count <= other.count ? allSatisfy({ !other.contains($0) }) : other.isDisjoint(with: self)
  }

  public static func == (lhs: Set<Element>, rhs: Set<Element>) -> Bool {
    lhs._table.isSame(as: rhs._table) || (lhs.count == rhs.count && lhs.isSubset(of: rhs))
  }

  /// Adds up the members' hashes, so that their order does not matter.
  public func hash(into hasher: inout Hasher) {
    var sum = 0
    for member in self {
      var entry = hasher
      member.hash(into: &entry)
      sum &+= entry.finalize()
    }
    sum.hash(into: &hasher)
  }
}

extension Set: CustomStringConvertible, CustomDebugStringConvertible {
  public var description: String { _describeElements(self) }
  public var debugDescription: String { "Set(\(description))" }
}

extension Set where Element == AnyHashable {
  @discardableResult
  public mutating func insert<Concrete: Hashable>(_ newMember: Concrete) -> (inserted: Bool, memberAfterInsert: Concrete) {
    let result = insert(AnyHashable(newMember))
    return (inserted: result.inserted, memberAfterInsert: result.memberAfterInsert as! Concrete)
  }

  @discardableResult
  public mutating func update<Concrete: Hashable>(with newMember: Concrete) -> Concrete? {
    update(with: AnyHashable(newMember)).map { $0 as! Concrete }
  }

  @discardableResult
  public mutating func remove<Concrete: Hashable>(_ member: Concrete) -> Concrete? { remove(AnyHashable(member)).map { $0 as! Concrete } }
}

public func _convertSet<A: Hashable, B: Hashable>(_ source: Set<A>, _ convert: (A) -> B) -> Set<B> {
  var result = Set<B>(minimumCapacity: source.count)
  for member in source { result.insert(convert(member)) }
  return result
}
