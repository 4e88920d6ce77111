// RUN: %check-leaks
// Values too big for registers live in memory, and must still behave as values.
struct Wide {
  var a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7
  var text = "a text that needs the heap, " + String(7)
}
struct Plain { var a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, flag = false }
enum Either {
  case wide(Wide)
  case plain(Plain)
  case small(Int8)
  case neither, unknown
}
struct Failure: Error { var wide: Wide }
protocol Bumpable { mutating func bump() -> Int }
extension Wide: Bumpable {
  mutating func bump() -> Int {
    g += 1
    return g
  }
}

func describe(_ value: Either?) -> String {
  switch value {
  case .wide(let wide)?: return "wide \(wide.g) \(wide.text)"
  case .plain(let plain)?: return "plain \(plain.g) \(plain.flag)"
  case .small(let small)?: return "small \(small)"
  case .neither?: return "neither"
  case .unknown?: return "unknown"
  case nil: return "nil"
  }
}

func checked(_ wide: Wide) throws -> Wide {
  if wide.a > 1 { throw Failure(wide: wide) }
  return wide
}

func run() {
  var left = Wide(), right = Wide(a: 10)
  for round in 0..<3 {
    (left, right) = (right, left)
    left.b += round
  }
  print(left.a, left.b, right.a, right.b)

  let values: [Either?] = [.wide(left), .plain(Plain(g: -1, flag: true)), .small(-3), .neither, .unknown, nil]
  for value in values { print(describe(value)) }

  var first: any Bumpable = left
  var second = first
  print(first.bump(), first.bump(), second.bump(), left.g)

  let captured = { [left] (step: Int) in left.a + step }
  left.a = 0
  print(captured(1))
  for wide in [left, right, Wide(a: 2)] {
    do { print(try checked(wide).a) } catch let failure as Failure { print("failed", failure.wide.a) } catch {}
  }
}
run()
