// A closure that is lent to other threads has its context on the lender's stack. None of them may touch it once
// the lender has been told that they are done.
import Dispatch

/// Lays known words over the frames that have just ended, and counts those that a late release changes.
@inline(never) func damagedWords(_ depth: Int) -> Int {
  var words = (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
  var below = 0
  if depth > 0 { below = damagedWords(depth - 1) } else { _ = DispatchSemaphore(value: 0).wait(timeout: .now() + 0.0001) }
  return below + withUnsafeMutableBytes(of: &words) { $0.filter { $0 != 0 }.count }
}

@inline(never) func sumInParallel(_ step: Int) -> Int {
  var parts = [0, 0]
  parts.withUnsafeMutableBufferPointer { parts in
    let parts = parts
    DispatchQueue.concurrentPerform(iterations: 2) { parts[$0] = step + $0 }
  }
  return parts[0] + parts[1]
}

@inline(never) func runElsewhere(_ body: () -> Void) {
  withoutActuallyEscaping(body) { body in
    let group = DispatchGroup()
    DispatchQueue.global().async(group: group, execute: body)
    group.wait()
  }
}

@inline(never) func doubleElsewhere(_ step: Int) -> Int {
  var result = 0
  runElsewhere { result = step * 2 }
  return result
}

var total = 0, damage = 0
for step in 0..<300 {
  total += sumInParallel(step)
  damage += damagedWords(2)
  total += doubleElsewhere(step)
  damage += damagedWords(2)
}
print(total, damage)
