// A stable merge sort. Runs that are already in order, or strictly reversed, cost one pass.
// Whatever the predicate does, even if it throws or is inconsistent, each element ends up present exactly once.
import Builtin

extension Sequence {
  @inline(__always)
  public func sorted(by areInIncreasingOrder: (Element, Element) throws -> Bool) rethrows -> [Element] {
    var result = Array<Element>(self)
    try _sort(UnsafeMutablePointer<Element>(_rawValue: result._uniqueFirstAddress()), result.count, areInIncreasingOrder)
    return result
  }
}

extension Sequence where Element: Comparable {
  public func sorted() -> [Element] { sorted(by: { $0 < $1 }) }
}

extension MutableCollection where Self: RandomAccessCollection {
  @inline(__always)
  public mutating func sort(by areInIncreasingOrder: (Element, Element) throws -> Bool) rethrows {
    let inPlace: Void? = try withContiguousMutableStorageIfAvailable {
      (buffer: inout UnsafeMutableBufferPointer<Element>) throws -> Void in
      if let start = buffer.baseAddress { try _sort(start, buffer.count, areInIncreasingOrder) }
    }
    if inPlace._isNil { _overwrite(startIndex..<endIndex, with: try sorted(by: areInIncreasingOrder)) }
  }
}

extension MutableCollection where Self: RandomAccessCollection, Element: Comparable {
  public mutating func sort() { sort(by: { $0 < $1 }) }
}

func _sort<T>(_ start: UnsafeMutablePointer<T>, _ count: Int, _ isLess: (T, T) throws -> Bool) rethrows {
  if count <= 20 { return try _insert(start, from: 1, to: count, isLess) }
  var runEnd = try _nextRun(start, from: 0, count, isLess)
  if runEnd == count { return }

  let scratch = UnsafeMutablePointer<T>.allocate(capacity: count)
  defer { scratch.deallocate() }
  // The runs that wait to be merged, as starts and powers. The powers rise, so there are at most 64.
  let waiting = UnsafeMutablePointer<(start: Int, power: Int)>.allocate(capacity: 65)
  defer { waiting.deallocate() }
  var depth = 0
  var runStart = 0
  while true {
    let nextEnd = runEnd < count ? try _nextRun(start, from: runEnd, count, isLess) : count
    let power = runEnd < count ? _mergePower(runStart, runEnd, nextEnd, count) : -1
    while depth > 0 && waiting[depth &- 1].power >= power {
      depth &-= 1
      let earlier = waiting[depth].start
      try _merge(start + earlier, start + runStart, start + runEnd, scratch, isLess)
      runStart = earlier
    }
    if runEnd == count { return }
    waiting[depth] = (start: runStart, power: power)
    depth &+= 1
    runStart = runEnd
    runEnd = nextEnd
  }
}

/// How deep in a balanced tree over all elements the boundary between two runs lies (Munro and Wild's powersort).
@inline(__always)
func _mergePower(_ start: Int, _ middle: Int, _ end: Int, _ count: Int) -> Int {
  let scale = (0x4000_0000_0000_0000 &+ count &- 1) / count
  return (((start &+ middle) &* scale) ^ ((middle &+ end) &* scale)).leadingZeroBitCount
}

/// Puts a run of at least a few elements in order, and returns where it ends.
@inline(__always)
func _nextRun<T>(
  _ start: UnsafeMutablePointer<T>, from first: Int, _ count: Int, _ isLess: (T, T) throws -> Bool
) rethrows -> Int {
  var end = first &+ 1
  if end == count { return end }
  let descends = try isLess(start[end], start[first])
  end &+= 1
  if !descends {
    while end < count, try !isLess(start[end], start[end &- 1]) { end &+= 1 }
  } else {
    while end < count, try isLess(start[end], start[end &- 1]) { end &+= 1 }
    for step in 0..<(end &- first) / 2 {
      _swapPlaces((start + (first &+ step))._rawValue, (start + (end &- 1 &- step))._rawValue, of: T.self)
    }
  }
  let wanted = count &- first <= 16 ? count : first &+ 8
  try _insert(start + first, from: end &- first, to: wanted &- first, isLess)
  return max(end, wanted)
}

/// Extends a run of `ordered` elements to `count`, one element at a time.
@inline(__always)
func _insert<T>(_ start: UnsafeMutablePointer<T>, from ordered: Int, to count: Int, _ isLess: (T, T) throws -> Bool) rethrows {
  var next = ordered
  while next < count {
    let element = (start + next).move()
    var hole = start + next
    defer { hole.initialize(to: element) }
    while hole > start, try isLess(element, hole[-1]) {
      _copyBits(hole - 1, to: hole)
      hole -= 1
    }
    next &+= 1
  }
}

/// Merges two adjacent runs into `scratch` by copying bits, and copies back only on success, so the originals
/// own their values throughout. It works from both ends at once and without branches, to keep the processor busy.
@inline(__always)
func _merge<T>(
  _ start: UnsafeMutablePointer<T>, _ middle: UnsafeMutablePointer<T>, _ end: UnsafeMutablePointer<T>,
  _ scratch: UnsafeMutablePointer<T>, _ isLess: (T, T) throws -> Bool
) rethrows {
  guard try isLess(middle.pointee, middle[-1]) else { return }
  var left = start
  var right = middle
  var leftLast = middle - 1
  var rightLast = end - 1
  var front = scratch
  var back = scratch + ((end - start) &- 1)
  // With two or more in each run, the ends cannot claim the same element.
  while _both(left < leftLast, right < rightLast) {
    let rightFirst = try isLess(right.pointee, left.pointee)
    _copyBits(rightFirst ? right : left, to: front)
    right += rightFirst._asInt
    left += 1 &- rightFirst._asInt
    front += 1

    let leftLater = try isLess(rightLast.pointee, leftLast.pointee)
    _copyBits(leftLater ? leftLast : rightLast, to: back)
    leftLast -= leftLater._asInt
    rightLast -= 1 &- leftLater._asInt
    back -= 1
  }
  while _both(left <= leftLast, right <= rightLast) {
    let rightFirst = try isLess(right.pointee, left.pointee)
    _copyBits(rightFirst ? right : left, to: front)
    right += rightFirst._asInt
    left += 1 &- rightFirst._asInt
    front += 1
  }
  var rest = left <= leftLast ? left : right
  while front <= back {
    _copyBits(rest, to: front)
    rest += 1
    front += 1
  }
  _move(scratch._rawValue, to: start._rawValue, count: end - start, of: T.self)
}

@_transparent
func _copyBits<T>(_ source: UnsafeMutablePointer<T>, to target: UnsafeMutablePointer<T>) {
  Builtin.memcpy(target._rawValue, source._rawValue, Builtin.sizeOf(T.self))
}
