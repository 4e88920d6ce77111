// Loops whose checks are decided beforehand give the same results, and the same traps, as those that check as they go.
// RUN: %apus -Onone %s -o %t.plain && %apus -O %s -o %t.fast
// RUN: python3 %S/Inputs/compare_loops.py %t.plain %t.fast
// RUN: %apus -O -emit-ir %s | %FileCheck %s
// CHECK-LABEL: define {{.*}}7shifted
// CHECK: fadd <2 x double>
@inline(never) func shifted(_ a: inout [Double], _ b: [Double], _ from: Int, _ to: Int, _ k: Int) {
  for i in from...to { a[i] += b[i + k] }
}

@inline(never) func backwards(_ a: inout [Double], _ from: Int, _ to: Int, _ k: Int) {
  for i in (from..<to).reversed() { a[i] = a[i - k] + 1 }
}

@inline(never) func strided(_ a: [Double], _ from: Int, _ to: Int, _ k: Int) -> Double {
  var sum = 0.0, i = from
  while i < to {
    sum += a[i * k] + a[to - 1 - i]
    i += 1
  }
  return sum
}

// The product wraps round, so both ends can be in range when the middle is not.
@inline(never) func wrapping(_ a: [Double], _ from: Int, _ to: Int, _ k: Int) -> Double {
  var sum = 0.0
  for i in from..<to { sum += a[i &* k] + a[i] }
  return sum
}

@inline(never) func searching(_ a: [Double], _ from: Int, _ to: Int, _ k: Int) -> Double {
  for i in from..<to where a[i] + a[i + 1] > Double(k) { return Double(i) }
  return -1
}

// A divisor can be zero in the middle only.
@inline(never) func dividing(_ a: [Double], _ from: Int, _ to: Int, _ k: Int) -> Double {
  var sum = 0
  for i in from..<to { sum &+= 1000 / (i - k) + Int(a[i]) }
  return Double(sum)
}

@inline(never) func nested(_ rows: inout [[Double]], _ from: Int, _ to: Int, _ k: Int) {
  for i in from..<to { rows[k][i] += rows[0][i] }
}

@inline(never) func grid(_ a: inout [Double], _ from: Int, _ to: Int, _ k: Int) {
  for row in 0...1 {
    for i in from...to where i != 3 { a[row * k + i] += 1 }
  }
}

let numbers = CommandLine.arguments.dropFirst().map { Int($0)! }
let (from, to, k) = (numbers[1], numbers[2], numbers[3])
let original = (0..<40).map { Double($0) }
var a = original, rows = [original, original, []]
switch numbers[0] {
case 0: shifted(&a, original, from, to, k)
case 1: backwards(&a, from, to, k)
case 2: a[0] = strided(a, from, to, k)
case 3: a[0] = wrapping(a, from, to, k)
case 4: a[0] = searching(a, from, to, k)
case 5: a[0] = dividing(a, from, to, k)
case 6: nested(&rows, from, to, k)
default: grid(&a, from, to, k)
}
for (index, value) in (a + original + rows[0] + rows[1]).enumerated() where value != Double(index % 40) { print(index, value) }
