// Each operation that the quick back end has code for. The debug build uses it, and the optimised one uses LLVM.
// RUN: %apus -Onone %s -o %t.quick
// RUN: llvm-objdump -d --no-show-raw-insn %t.quick | %FileCheck %s
// CHECK: <$s{{.*}}7quickly{{.*}}>:
// CHECK-NEXT: pushq %rbp
// CHECK-NEXT: movq %rsp, %rbp
// CHECK: addq
// CHECK-NEXT: jo
// CHECK: leave

func quickly(_ a: Int, _ b: Int) -> Int { a + b }

struct Sum {
  var value: UInt64 = 0
  mutating func add(_ bits: UInt64) { value = (value ^ bits) &* 0x100_0000_01b3 &+ 1 }
  mutating func add<T: BinaryInteger>(_ number: T) { add(UInt64(truncatingIfNeeded: number)) }
  mutating func add(_ flag: Bool) { add(flag ? 3 : 5) }
  mutating func add(_ number: Double) { add(number.isNaN ? 7 : number.bitPattern) }
  mutating func add<T: BinaryInteger>(_ result: (T, Bool)) {
    add(result.0)
    add(result.1)
  }
}

func integers<T: FixedWidthInteger>(_: T.Type) {
  var sum = Sum()
  let samples: [T] = [0, 1, 2, 7, 100, .max, .max - 1, .max / 3, .min, .min + 1, ~0, ~6]
  for a in samples {
    for part in [a.leadingZeroBitCount, a.trailingZeroBitCount, a.nonzeroBitCount] { sum.add(part) }
    sum.add(Double(a))
    sum.add(Double(Float(a)))
    sum.add(Int16(truncatingIfNeeded: a))
    sum.add(a &>> 3 ^ a &<< 5)
    for b in samples {
      for part in [a &+ b, a &- b, a &* b, a & b, a | b, a ^ b, a &<< b, a &>> b, min(a, b)] { sum.add(part) }
      for flag in [a == b, a != b, a < b, a <= b, a > b, !(a >= b)] { sum.add(flag) }
      sum.add(a.addingReportingOverflow(b))
      sum.add(a.subtractingReportingOverflow(b))
      sum.add(a.multipliedReportingOverflow(by: b))
      sum.add(a.dividedReportingOverflow(by: b))
      sum.add(a.remainderReportingOverflow(dividingBy: b))
    }
  }
  print(T.self, sum.value)
}

func floats<T: BinaryFloatingPoint>(_: T.Type) {
  var sum = Sum()
  let samples: [T] = [0, -0.0, 0.5, -2.5, 3.75, 1e9, .infinity, .nan]
  for a in samples {
    for part in [-a, abs(a), a.squareRoot(), a.rounded(.up), a.rounded(.down), a.rounded(.towardZero), a.rounded(.toNearestOrEven)] {
      sum.add(Double(part))
    }
    if a.isFinite { sum.add(Int32(a) &+ Int32(UInt32(abs(a)))) }
    for b in samples {
      for part in [a + b, a - b, a * b, a / b] { sum.add(Double(part)) }
      for flag in [a == b, a != b, a < b, a <= b, a > b, a >= b] { sum.add(flag) }
      if !(a < b) { sum.add(11) }
    }
  }
  print(T.self, sum.value)
}

integers(Int8.self)
integers(UInt8.self)
integers(Int16.self)
integers(UInt16.self)
integers(Int32.self)
integers(UInt32.self)
integers(Int.self)
integers(UInt.self)
floats(Float.self)
floats(Double.self)

// More arguments than registers, of both kinds, passed on in another order.
func many(
  _ depth: Int, _ a: Int8, _ b: Double, _ c: UInt16, _ d: Float, _ e: Int, _ f: Bool, _ g: Int, _ h: Int, _ i: Int8, _ j: Bool,
  _ k: (Double, Double, Double, Double), _ l: (Double, Double, Double, Float)
) -> String {
  if depth == 0 { return "\(a) \(b) \(c) \(d) \(e) \(f) \(g) \(h) \(i) \(j) \(k.0) \(k.3) \(l.2) \(l.3)" }
  return many(depth - 1, i, l.2, c, l.3, h, j, e, g, a, f, (k.3, k.0, k.1, k.2), (l.1, l.0, b, d))
}
print(many(3, -1, 2, 3, 4, 5, true, 7, 8, -9, false, (10, 11, 12, 13), (14, 15, 16, 17)))

// Loop variables that take each other's values, and more live values than registers.
func rotate(_ turns: Int) -> Int {
  var (a, b, c) = (1, 2, 3)
  for _ in 0..<turns { (a, b, c) = (b, c, a) }
  let (d, e, f, g, h, i, j, k) = (a ^ 1, b ^ 2, c ^ 4, a | 8, b | 16, c | 32, a & b, b & c)
  return (((((((((a &* 3 &+ b) &* 3 &+ c) &* 3 &+ d) &* 3 &+ e) &* 3 &+ f) &* 3 &+ g) &* 3 &+ h) &* 3 &+ i) &* 3 &+ j) &* 3 &+ k
}
print(rotate(0), rotate(1), rotate(5))

// A switch that is searched.
enum Month: CaseIterable { case jan, feb, mar, apr, may, jun, jul, aug, sep, oct, nov, dec }
func days(_ month: Month) -> Int {
  switch month {
  case .jan: 31
  case .feb: 28
  case .mar: 131
  case .apr: 30
  case .may: 231
  case .jun: 130
  case .jul: 331
  case .aug: 431
  case .sep: 230
  case .oct: 531
  case .nov: 330
  case .dec: 631
  }
}
print(Month.allCases.map(days))

// A frame of several pages, and copies both short and long.
struct Four<T> { var a, b, c, d: T }
func four<T>(_ value: T) -> Four<T> { Four(a: value, b: value, c: value, d: value) }
func deep() -> Int {
  var big = four(four(four(four(four((1, Int8(2)))))))
  let before = big
  big.d.c.b.a.d.1 = 40
  return Int(big.d.c.b.a.d.1 + before.d.c.b.a.d.1)
}
print(deep(), quickly(1, 2))
