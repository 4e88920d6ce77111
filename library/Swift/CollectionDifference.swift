// The fewest removals and insertions that turn one collection into another.

public struct CollectionDifference<ChangeElement> {
  public enum Change {
    case insert(offset: Int, element: ChangeElement, associatedWith: Int?)
    case remove(offset: Int, element: ChangeElement, associatedWith: Int?)

    var _parts: (offset: Int, element: ChangeElement, partner: Int?) {
      switch self {
      case .insert(let offset, let element, let partner), .remove(let offset, let element, let partner):
        return (offset: offset, element: element, partner: partner)
      }
    }

    var _isRemoval: Bool {
      if case .remove = self { return true }
      return false
    }

    init(_isRemoval isRemoval: Bool, _ offset: Int, _ element: ChangeElement, _ partner: Int?) {
      if isRemoval {
        self = .remove(offset: offset, element: element, associatedWith: partner)
      } else {
        self = .insert(offset: offset, element: element, associatedWith: partner)
      }
    }
  }

  /// Both are in order of offset.
  public let insertions: [Change]
  public let removals: [Change]

  init(insertions: [Change], removals: [Change]) {
    self.insertions = insertions
    self.removals = removals
  }

  init(_changes changes: [Change]) {
    let ordered = changes.sorted(by: { $0._parts.offset < $1._parts.offset })
    insertions = ordered.filter({ !$0._isRemoval })
    removals = ordered.filter({ $0._isRemoval })
  }

  /// Fails unless offsets are unique and not negative, and every association is mutual.
  public init?<Changes: Collection>(_ changes: Changes) where Changes.Element == Change {
    var partners = Dictionary<Int, Int?>()
    for change in changes {
      let parts = change._parts
      guard parts.offset >= 0 else { return nil }
      guard partners.updateValue(parts.partner, forKey: parts.offset * 2 + change._isRemoval._asInt)._isNil else { return nil }
    }
    for change in changes {
      guard let partner = change._parts.partner else { continue }
      guard let back = partners[partner * 2 + 1 - change._isRemoval._asInt], back == change._parts.offset else { return nil }
    }
    self.init(_changes: Array<Change>(changes))
  }

  public func inverse() -> CollectionDifference<ChangeElement> {
    CollectionDifference<ChangeElement>(
      _changes: map({ Change(_isRemoval: !$0._isRemoval, $0._parts.offset, $0._parts.element, $0._parts.partner) }))
  }
}

/// Removals from last to first, then insertions from first to last: an order in which they can be applied.
extension CollectionDifference: Collection {
  public typealias Element = Change
  public typealias Indices = DefaultIndices<CollectionDifference<ChangeElement>>
  public typealias SubSequence = Slice<CollectionDifference<ChangeElement>>
  public typealias Iterator = IndexingIterator<CollectionDifference<ChangeElement>>

  public struct Index: Hashable, Comparable {
    let _offset: Int
    public static func < (lhs: Index, rhs: Index) -> Bool { lhs._offset < rhs._offset }
  }

  public var startIndex: Index { Index(_offset: 0) }
  public var endIndex: Index { Index(_offset: removals.count + insertions.count) }
  public func index(after i: Index) -> Index { Index(_offset: i._offset + 1) }
  public func index(before i: Index) -> Index { Index(_offset: i._offset - 1) }
  public func index(_ i: Index, offsetBy distance: Int) -> Index { Index(_offset: i._offset + distance) }
  public func distance(from start: Index, to end: Index) -> Int { end._offset - start._offset }

  public subscript(position: Index) -> Change {
    let offset = position._offset - removals.count
    return offset < 0 ? removals[-1 - offset] : insertions[offset]
  }
}

extension CollectionDifference.Change: Equatable where ChangeElement: Equatable {}
extension CollectionDifference.Change: Hashable where ChangeElement: Hashable {}
extension CollectionDifference: Equatable where ChangeElement: Equatable {}
extension CollectionDifference: Hashable where ChangeElement: Hashable {}

extension CollectionDifference.Change: Codable where ChangeElement: Codable {
  enum _CodingKeys: String, CodingKey { case offset, element, associatedOffset, isRemove }

  public init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: _CodingKeys.self)
    let offset = try container.decode(Int.self, forKey: .offset)
    let element = try container.decode(ChangeElement.self, forKey: .element)
    let partner = try container.decode(Int?.self, forKey: .associatedOffset)
    self.init(_isRemoval: try container.decode(Bool.self, forKey: .isRemove), offset, element, partner)
  }

  public func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: _CodingKeys.self)
    try container.encode(_isRemoval, forKey: .isRemove)
    try container.encode(_parts.offset, forKey: .offset)
    try container.encode(_parts.element, forKey: .element)
    try container.encode(_parts.partner, forKey: .associatedOffset)
  }
}

extension CollectionDifference: Codable where ChangeElement: Codable {
  enum _CodingKeys: String, CodingKey { case insertions, removals }

  public init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: _CodingKeys.self)
    let changes = try container.decode([Change].self, forKey: .removals) + container.decode([Change].self, forKey: .insertions)
    guard let difference = CollectionDifference<ChangeElement>(changes) else {
      throw DecodingError._corrupted(at: decoder.codingPath, "Cannot decode an invalid collection difference")
    }
    self = difference
  }

  public func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: _CodingKeys.self)
    try container.encode(insertions, forKey: .insertions)
    try container.encode(removals, forKey: .removals)
  }
}

extension CollectionDifference where ChangeElement: Hashable {
  /// Associates each element that is removed once and inserted once.
  public func inferringMoves() -> CollectionDifference<ChangeElement> {
    let groups = Dictionary<ChangeElement, [Change]>(grouping: self, by: { $0._parts.element })
    var changes = Array<Change>()
    for group in groups.values {
      guard group.count == 2, group[0]._isRemoval != group[1]._isRemoval else {
        changes.append(contentsOf: group)
        continue
      }
      for side in 0..<2 {
        let parts = group[side]._parts
        changes.append(Change(_isRemoval: group[side]._isRemoval, parts.offset, parts.element, group[1 - side]._parts.offset))
      }
    }
    return CollectionDifference<ChangeElement>(_changes: changes)
  }
}

extension BidirectionalCollection {
  public func difference<C: BidirectionalCollection>(
    from other: C, by areEquivalent: (C.Element, Element) -> Bool
  ) -> CollectionDifference<Element> where C.Element == Element {
    let old = Array<Element>(other)
    let new = Array<Element>(self)
    var script = _EditScript(oldCount: old.count, newCount: new.count)
    script.compare(_EditScript.Point(x: 0, y: 0), _EditScript.Point(x: old.count, y: new.count)) { areEquivalent(old[$0], new[$1]) }
    return CollectionDifference<Element>(
      insertions: script.insertions.map { .insert(offset: $0, element: new[$0], associatedWith: nil) },
      removals: script.removals.map { .remove(offset: $0, element: old[$0], associatedWith: nil) })
  }
}

extension BidirectionalCollection where Element: Equatable {
  public func difference<C: BidirectionalCollection>(from other: C) -> CollectionDifference<Element>
  where C.Element == Element {
    difference(from: other, by: { $0 == $1 })
  }
}

extension RangeReplaceableCollection {
  public func applying(_ difference: CollectionDifference<Element>) -> Self? {
    var kept = Array<Element>()
    var removed = 0
    for (offset, element) in enumerated() {
      if removed < difference.removals.count && difference.removals[removed]._parts.offset == offset {
        removed += 1
      } else {
        kept.append(element)
      }
    }
    if removed < difference.removals.count { return nil }

    var result = Self()
    var copied = 0
    for (inserted, change) in difference.insertions.enumerated() {
      let end = change._parts.offset - inserted
      if end > kept.count { return nil }
      result.append(contentsOf: kept._slice(copied, end))
      result.append(change._parts.element)
      copied = end
    }
    result.append(contentsOf: kept._slice(copied, kept.count))
    return result
  }
}
