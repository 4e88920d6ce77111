// One generic matrix and one polynomial, used with fractions, numbers modulo a prime and complex numbers.
import Glibc

protocol Field: SignedNumeric {
  static func / (a: Self, b: Self) -> Self
}

extension Field {
  static func *= (a: inout Self, b: Self) { a = a * b }
  init?<T: BinaryInteger>(exactly source: T) { nil }
}

func gcd<T: BinaryInteger>(_ a: T, _ b: T) -> T { b == 0 ? a : gcd(b, a % b) }

struct Fraction: Field, CustomStringConvertible {
  let top: Int, bottom: Int

  init(_ top: Int, _ bottom: Int) {
    let common = gcd(abs(top), abs(bottom)) * bottom.signum()
    (self.top, self.bottom) = (top / common, bottom / common)
  }

  init(integerLiteral value: Int) { self.init(value, 1) }
  var magnitude: Double { abs(Double(top) / Double(bottom)) }
  var description: String { "\(top)/\(bottom)" }
  static func + (a: Self, b: Self) -> Self { Self(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom) }
  static func - (a: Self, b: Self) -> Self { a + Self(-b.top, b.bottom) }
  static func * (a: Self, b: Self) -> Self { Self(a.top * b.top, a.bottom * b.bottom) }
  static func / (a: Self, b: Self) -> Self { a * Self(b.bottom, b.top) }
}

struct Modular: Field {
  static let prime = 1_000_000_007
  let magnitude: Int

  init(integerLiteral value: Int) { magnitude = (value % Self.prime + Self.prime) % Self.prime }
  static func + (a: Self, b: Self) -> Self { Self(integerLiteral: a.magnitude + b.magnitude) }
  static func - (a: Self, b: Self) -> Self { Self(integerLiteral: a.magnitude - b.magnitude) }
  static func * (a: Self, b: Self) -> Self { Self(integerLiteral: a.magnitude * b.magnitude) }
  static func / (a: Self, b: Self) -> Self { a * power(b, prime - 2, one: 1, by: *) }
}

struct Complex: Field {
  var real: Double, imaginary: Double

  init(_ real: Double, _ imaginary: Double) { (self.real, self.imaginary) = (real, imaginary) }
  init(integerLiteral value: Int) { self.init(Double(value), 0) }
  var magnitude: Double { (real * real + imaginary * imaginary).squareRoot() }
  static func + (a: Self, b: Self) -> Self { Self(a.real + b.real, a.imaginary + b.imaginary) }
  static func - (a: Self, b: Self) -> Self { Self(a.real - b.real, a.imaginary - b.imaginary) }
  static func * (a: Self, b: Self) -> Self { Self(a.real * b.real - a.imaginary * b.imaginary, a.real * b.imaginary + a.imaginary * b.real) }

  static func / (a: Self, b: Self) -> Self {
    let scale = b.real * b.real + b.imaginary * b.imaginary
    return a * Self(b.real / scale, -b.imaginary / scale)
  }
}

func power<T>(_ base: T, _ exponent: Int, one: T, by times: (T, T) -> T) -> T {
  guard exponent > 0 else { return one }
  let half = power(times(base, base), exponent / 2, one: one, by: times)
  return exponent.isMultiple(of: 2) ? half : times(half, base)
}

struct Matrix<T: Field> {
  var rows: [[T]]

  init(size: Int, _ entry: (Int, Int) -> T) { rows = (0..<size).map { row in (0..<size).map { entry(row, $0) } } }

  static func * (a: Self, b: Self) -> Self {
    let columns = b.rows.indices.map { column in b.rows.map { $0[column] } }
    return Self(size: a.rows.count) { zip(a.rows[$0], columns[$1]).map(*).reduce(0, +) }
  }

  var determinant: T {
    var rows = rows, result: T = 1
    for column in rows.indices {
      guard let pivot = rows[column...].firstIndex(where: { $0[column] != 0 }) else { return 0 }
      if pivot != column {
        rows.swapAt(pivot, column)
        result.negate()
      }
      result *= rows[column][column]
      for row in rows.indices.dropFirst(column + 1) {
        let factor = rows[row][column] / rows[column][column]
        rows[row] = zip(rows[row], rows[column]).map { $0 - factor * $1 }
      }
    }
    return result
  }
}

struct Polynomial<T: Field> {
  let coefficients: [T]
  func callAsFunction(_ x: T) -> T { coefficients.reversed().reduce(0) { $0 * x + $1 } }
}

/// Durand and Kerner's method.
func roots(of polynomial: Polynomial<Complex>) -> [Complex] {
  var guesses = Array(sequence(first: Complex(0.4, 0.9)) { $0 * Complex(0.4, 0.9) }.prefix(polynomial.coefficients.count - 1))
  for _ in 0..<40 {
    guesses = guesses.enumerated().map { index, guess in
      guess - polynomial(guess) / guesses.indices.filter { $0 != index }.map { guess - guesses[$0] }.reduce(1, *)
    }
  }
  return guesses
}

var total: Fraction = 0
for round in 0..<12_000 { total = Fraction(total.top % 1000, 1) + Matrix(size: 4) { Fraction($0 == $1 ? round % 5 + 2 : 1, ($0 + $1) % 3 + 1) }.determinant }
print(total)

var paths: Modular = 0
for round in 1...60 {
  let steps = Matrix(size: 12) { Modular(integerLiteral: ($0 * $1 + round) % 3) }
  let walks = power(steps, 1_000_000_000_000 + round, one: Matrix(size: 12) { $0 == $1 ? 1 : 0 }, by: *)
  paths += walks.rows[0][1] + Matrix(size: 30) { Modular(integerLiteral: $0 * $0 * round + $1 * $1 * $1 * ($0 + 1) + ($0 == $1 ? 5 : 0)) }.determinant
}
print(paths.magnitude)

var sizes = 0.0
for round in 1...1200 { sizes += roots(of: Polynomial(coefficients: [Complex(Double(round % 7 + 1), 1), 3, -2, 0, 1, 2, 1])).map(\.magnitude).reduce(0, +) }
print(sizes.rounded())
