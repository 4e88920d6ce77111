// A stable merge sort. Runs that are already in order, or strictly reversed, cost one pass.
// Whatever the predicate does, even if it throws or is inconsistent, each element ends up present exactly once.
import Builtin

extension Sequence {
  @inline(__always)
  public consuming func sorted(by areInIncreasingOrder: (Element, Element) throws -> Bool) rethrows -> [Element] {
    var result = _array(from: consume self)
    try _sort(UnsafeMutablePointer<Element>(_rawValue: result._uniqueFirstAddress()), result.count, areInIncreasingOrder)
    return result
  }
}

extension Sequence where Element: Comparable {
  public consuming func sorted() -> [Element] { (consume self).sorted(by: { $0 < $1 }) }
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

/// An array that nothing else holds comes back unique, and so is sorted where it is.
@inline(__always) func _array<S: Sequence>(from elements: __owned S) -> [S.Element] { Array(elements) }

func _sort<T>(_ start: UnsafeMutablePointer<T>, _ count: Int, _ isLess: (T, T) throws -> Bool) rethrows {
  if count <= 20 { return try _insert(start, from: 1, to: count, isLess) }
  var runEnd = try _nextRun(start, from: 0, count, isLess)
  if runEnd == count { return }

  let room = count <= 4096 ? count : count &- count / 2
  let scratch = UnsafeMutablePointer<T>.allocate(capacity: room)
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
      var (first, middle) = (earlier, runStart)
      // A merge that is too long for the scratch space is made into two.
      repeat {
        let end = Swift.min(first &+ room, runEnd)
        let (ownMiddle, nextMiddle) = end == runEnd ? (middle, end) : try _gather(start, first, middle, runEnd, before: end, scratch, isLess)
        if first < ownMiddle && ownMiddle < end { try _merge(start + first, start + ownMiddle, start + end, scratch, isLess) }
        (first, middle) = (end, nextMiddle)
      } while first < runEnd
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

/// Rearranges two adjacent runs into two such pairs, so that what belongs before `cut` is there. Returns where the
/// second run of each pair starts. `scratch` must hold what lies before the cut.
@inline(never)
func _gather<T>(
  _ start: UnsafeMutablePointer<T>, _ first: Int, _ middle: Int, _ end: Int, before cut: Int,
  _ scratch: UnsafeMutablePointer<T>, _ isLess: (T, T) throws -> Bool
) rethrows -> (Int, Int) {
  // The first run keeps its elements before `low`, and the second gives the rest.
  var low = Swift.max(first, cut &- (end &- middle)), high = Swift.min(middle, cut)
  while low < high {
    let probe = (low &+ high) / 2
    if try isLess(start[middle &+ cut &- probe &- 1], start[probe]) { high = probe } else { low = probe &+ 1 }
  }
  let given = cut &- low
  _move((start + middle)._rawValue, to: scratch._rawValue, count: given, of: T.self)
  _move((start + low)._rawValue, to: (start + cut)._rawValue, count: middle &- low, of: T.self)
  _move(scratch._rawValue, to: (start + low)._rawValue, count: given, of: T.self)
  return (low, middle &+ given)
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
