// Conversions, shifts and double-width arithmetic at the edges of every width.
func edges<T: FixedWidthInteger>(_: T.Type) -> [T] { [.min, .min + 1, .min / 2, 0, 1, 100, .max / 2 + 1, .max] }

func convert<T: FixedWidthInteger, U: FixedWidthInteger>(_ source: T.Type, _: U.Type) {
  for value in edges(source) {
    print(U(exactly: value)?.description ?? "-", U(clamping: value), U(truncatingIfNeeded: value), value < U.max, terminator: "; ")
  }
  print()
}

func survey<T: FixedWidthInteger>(_ type: T.Type) {
  convert(type, Int8.self)
  convert(type, UInt64.self)
  convert(type, Int128.self)
  print([-200, -3, 0, 5, 64, 127, 200].map { (T.max / 3) << $0 }, [-200, -3, 5, 64, 200].map { T.min >> $0 })
  print(edges(type).map { Double($0) }, edges(type).map { T(String($0, radix: 7), radix: 7) == $0 })
  for value in edges(type) {
    let product = value.multipliedFullWidth(by: 101)
    precondition(T(101).dividingFullWidth(product) == (value, 0))
    print(product.high, product.low, value.leadingZeroBitCount, terminator: "; ")
  }
  print(T(exactly: 127.0) as Any, T(exactly: -128.0) as Any, T(exactly: 0x1p100) as Any, T(exactly: 0.5) as Any)
}

survey(Int8.self)
survey(UInt32.self)
survey(Int.self)
survey(Int128.self)
survey(UInt128.self)
print(99_999_999_999_999, -100_000_000_000_000, 1_000_000_000_000_007, Int.min, UInt.max)
