// A collection lasts for as long as pointers into it are in use, however they travel. Under valgrind, one that ends
// too soon is an error.
// RUN: %apus -O -suppress-warnings %s -o %t && %valgrind %t | diff - %S/lent_pointers.expected
// RUN: %valgrind --leak-check=no %t left | tail -1 | grep -x 8
import Glibc

@inline(never) func numbers(_ count: Int) -> [Int] { Array(1...count) }
@inline(never) func text(_ count: Int) -> String { String(repeating: "long text ", count: count) }

@inline(never) func spoil(_ given: consuming [Int]) -> Int {
  var own = consume given
  own[0] = 99
  own += 0..<1000
  return own.count
}

final class Reader {
  var position: UnsafePointer<Int>
  @inline(never) init(_ start: UnsafePointer<Int>) { position = start }
  @inline(never) func next() -> Int {
    defer { position += 1 }
    return position.pointee
  }
}

struct Window {
  let start: UnsafePointer<Int>
  @inline(never) func sum(_ count: Int) -> Int { (0..<count).reduce(0) { $0 + start[$1] } }
}

final class Holder { var rows = [numbers(3), numbers(4)] }
indirect enum Tree { case leaf([Int]), pair(Tree, Tree) }

class Source {
  var first: Int {
    _read {
      let own = numbers(4)
      yield own[0]
      own.withUnsafeBufferPointer { print($0[3]) }
    }
  }
}

@inline(never) func run(_ isLeft: Bool) {
  let direct = numbers(5)
  print(direct.withUnsafeBufferPointer { spoil(direct) + $0[0] + $0[4] })
  print(numbers(5).withUnsafeBufferPointer { Reader($0.baseAddress!).next() + Window(start: $0.baseAddress!).sum(5) })

  let left = numbers(3), right = numbers(7)
  print(left.withUnsafeBufferPointer { a in right.withUnsafeBufferPointer { b in (isLeft ? a : b).reduce(spoil(left) + spoil(right), +) } })
  print((isLeft ? numbers(2) : numbers(6))[1...].withUnsafeBufferPointer { $0.last! + spoil(numbers(2)) + $0[0] })
  print(numbers(4).withUnsafeBytes { UnsafePointer<Int>(bitPattern: (UInt(bitPattern: $0.baseAddress) >> 3 + 1) << 3)!.pointee })

  print(strlen(text(3) + "!"), text(4).withCString { Int($0[30]) + strlen($0) }, text(5).utf8.withContiguousStorageIfAvailable { $0[49] }!)
  var copied = [0, 0, 0]
  memcpy(&copied, numbers(3), 24)
  print(copied)

  let holder = Holder()
  print(holder.rows[1].withUnsafeMutableBufferPointer { $0[0] + spoil(numbers(4)) + $0[3] })
  let grid = [numbers(2), numbers(9)]
  print(grid[1].withUnsafeBufferPointer { spoil(grid[0]) + $0[8] })
  if case .pair(_, .leaf(let inner)) = Tree.pair(.leaf([]), .leaf(numbers(6))) { print(inner.withUnsafeBufferPointer { spoil(inner) + $0[5] }) }

  var total = 0
  for (key, value) in [1: text(2), 2: text(3)] { total += key * value.count }
  for word in text(6).split(separator: " ").reversed() { total += word.count }
  print(total, Source().first)
  print((0..<40).reduce([Int]()) { all, next in all.withUnsafeBufferPointer { (all + [next]) + $0.prefix(1) } }.count)

  // No marker follows on a path that never returns.
  numbers(8).withUnsafeBufferPointer {
    if isLeft && spoil(numbers(8)) > 0 {
      print($0[7])
      exit(0)
    }
  }
}
run(CommandLine.arguments.count > 1)
