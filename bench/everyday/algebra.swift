// Parses, differentiates and simplifies formulas, as indirect enums.
enum Token: Equatable {
  case number(Int)
  case name(String)
  case symbol(Character)
}

indirect enum Formula: Equatable {
  case constant(Int)
  case variable(String)
  case sum(Formula, Formula)
  case product(Formula, Formula)

  func derivative(_ name: String) -> Formula {
    switch self {
    case .constant: .constant(0)
    case .variable(let own): .constant(own == name ? 1 : 0)
    case .sum(let a, let b): .sum(a.derivative(name), b.derivative(name))
    case .product(let a, let b): .sum(.product(a.derivative(name), b), .product(a, b.derivative(name)))
    }
  }

  var simplified: Formula {
    switch self {
    case .sum(let a, let b):
      switch (a.simplified, b.simplified) {
      case (.constant(0), let other), (let other, .constant(0)): return other
      case (.constant(let x), .constant(let y)): return .constant(x + y)
      case (let x, let y): return x == y ? .product(.constant(2), x) : .sum(x, y)
      }
    case .product(let a, let b):
      switch (a.simplified, b.simplified) {
      case (.constant(0), _), (_, .constant(0)): return .constant(0)
      case (.constant(1), let other), (let other, .constant(1)): return other
      case (let x, let y): return .product(x, y)
      }
    default: return self
    }
  }

  func value(_ bindings: [String: Int]) -> Int {
    switch self {
    case .constant(let number): number
    case .variable(let name): bindings[name] ?? 0
    case .sum(let a, let b): a.value(bindings) &+ b.value(bindings)
    case .product(let a, let b): a.value(bindings) &* b.value(bindings)
    }
  }
}

func tokens(of text: String) -> [Token] {
  text.split(separator: " ").map { word in
    if let number = Int(word) { return .number(number) }
    return word.first!.isLetter ? .name(String(word)) : .symbol(word.first!)
  }
}

struct Parser {
  var rest: ArraySlice<Token>

  mutating func take(_ symbol: Character) -> Bool {
    guard rest.first == .symbol(symbol) else { return false }
    rest = rest.dropFirst()
    return true
  }

  mutating func atom() -> Formula {
    switch rest.popFirst() {
    case .number(let number): return .constant(number)
    case .name(let name): return .variable(name)
    default:
      defer { _ = take(")") }
      return expression()
    }
  }

  mutating func term() -> Formula {
    var result = atom()
    while take("*") { result = .product(result, atom()) }
    return result
  }

  mutating func expression() -> Formula {
    var result = term()
    while take("+") { result = .sum(result, term()) }
    return result
  }
}

var total = 0
for round in 0..<3000 {
  var parser = Parser(rest: tokens(of: "( x + \(round) ) * ( x * y + 3 ) * x * ( y + x * x + 7 ) + \(round % 9) * x * x")[...])
  var formula = parser.expression()
  for name in ["x", "y", "x"] {
    formula = formula.derivative(name).simplified
    total &+= formula.value(["x": round % 5, "y": 3])
  }
}
print(total)
