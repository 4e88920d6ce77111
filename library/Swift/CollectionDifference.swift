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
  public typealias Index = Int
  public typealias Indices = DefaultIndices<CollectionDifference<ChangeElement>>
  public typealias SubSequence = Slice<CollectionDifference<ChangeElement>>
  public typealias Iterator = IndexingIterator<CollectionDifference<ChangeElement>>

  public var startIndex: Int { 0 }
  public var endIndex: Int { removals.count + insertions.count }
  public func index(after i: Int) -> Int { i + 1 }
  public func index(before i: Int) -> Int { i - 1 }

  public subscript(position: Int) -> Change {
    position < removals.count ? removals[removals.count - 1 - position] : insertions[position - removals.count]
  }
}

extension CollectionDifference.Change: Equatable where ChangeElement: Equatable {}
extension CollectionDifference.Change: Hashable where ChangeElement: Hashable {}
extension CollectionDifference: Equatable where ChangeElement: Equatable {}
extension CollectionDifference: Hashable where ChangeElement: Hashable {}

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
  /// Myers's algorithm. `furthest[d][i]` is how far into `other` a path with `i` removals of `d` edits reaches.
  public func difference<C: BidirectionalCollection>(
    from other: C, by areEquivalent: (C.Element, Element) -> Bool
  ) -> CollectionDifference<Element> where C.Element == Element {
    let old = Array<Element>(other)
    let new = Array<Element>(self)
    var furthest = Array<[Int]>()
    var removed = -1
    while removed < 0 {
      let edits = furthest.count
      var row = Array<Int>()
      for i in 0...edits {
        var x = 0
        if let previous = furthest.last { x = _endsInRemoval(previous, i) ? previous[i - 1] + 1 : previous[i] }
        var y = x - i + (edits - i)
        while x < old.count && y < new.count && areEquivalent(old[x], new[y]) {
          x += 1
          y += 1
        }
        row.append(x)
        if x >= old.count && y >= new.count {
          removed = i
          break
        }
      }
      if removed < 0 { furthest.append(row) }
    }

    var changes = Array<CollectionDifference<Element>.Change>()
    while let previous = furthest.popLast() {
      let isRemoval = _endsInRemoval(previous, removed)
      removed -= isRemoval._asInt
      let x = previous[removed]
      let offset = isRemoval ? x : x - removed + (furthest.count - removed)
      changes.append(CollectionDifference<Element>.Change(_isRemoval: isRemoval, offset, isRemoval ? old[offset] : new[offset], nil))
    }
    return CollectionDifference<Element>(_changes: changes)
  }
}

func _endsInRemoval(_ previous: [Int], _ removed: Int) -> Bool {
  removed == previous.count || (removed > 0 && previous[removed - 1] >= previous[removed])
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
