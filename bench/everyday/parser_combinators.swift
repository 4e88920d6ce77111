// Parses configuration text with combinators over `Substring`, and renders it with a result builder.
struct Parser<Value> {
  let run: (inout Substring) -> Value?

  func map<New>(_ transform: @escaping (Value) -> New) -> Parser<New> { Parser<New> { run(&$0).map(transform) } }

  func then<Next>(_ next: @autoclosure @escaping () -> Parser<Next>) -> Parser<(Value, Next)> {
    Parser<(Value, Next)> { input in
      let saved = input
      if let first = run(&input), let second = next().run(&input) { return (first, second) }
      input = saved
      return nil
    }
  }

  func separated(by separator: Parser<Void>) -> Parser<[Value]> {
    Parser<[Value]> { input in
      var values: [Value] = []
      while let value = run(&input) {
        values.append(value)
        if separator.run(&input) == nil { break }
      }
      return values
    }
  }

  static func | (first: Parser, second: Parser) -> Parser { Parser { first.run(&$0) ?? second.run(&$0) } }
}

func literal(_ text: String) -> Parser<Void> {
  Parser { input in
    input = input.drop(while: \.isWhitespace)
    guard input.hasPrefix(text) else { return nil }
    input.removeFirst(text.count)
    return ()
  }
}

func token(_ test: @escaping (Character) -> Bool) -> Parser<Substring> {
  Parser { input in
    input = input.drop(while: \.isWhitespace)
    let match = input.prefix(while: test)
    input = input[match.endIndex...]
    return match.isEmpty ? nil : match
  }
}

enum Setting { case number(Double), word(String), list([Setting]), table([(String, Setting)]) }

enum Grammar {
  static let name = token(\.isLetter).map(String.init)
  static let entry: Parser<(String, Setting)> = name.then(literal("=")).then(setting).map { ($0.0, $1) }
  static let setting: Parser<Setting> =
    token { $0.isNumber || $0 == "." }.map { .number(Double($0)!) } | name.map(Setting.word) | list | table
  static let list: Parser<Setting> = literal("[").then(setting.separated(by: literal(","))).then(literal("]")).map { .list($0.0.1) }
  static let table: Parser<Setting> = literal("{").then(entry.separated(by: literal(";"))).then(literal("}")).map { .table($0.0.1) }
}

@resultBuilder enum Lines {
  static func buildExpression(_ line: String) -> [String] { [line] }
  static func buildExpression(_ lines: [String]) -> [String] { lines }
  static func buildBlock(_ parts: [String]...) -> [String] { parts.flatMap { $0 } }
  static func buildArray(_ parts: [[String]]) -> [String] { Array(parts.joined()) }
  static func buildEither(first: [String]) -> [String] { first }
  static func buildEither(second: [String]) -> [String] { second }
}

func tag(_ name: String, @Lines _ body: () -> [String]) -> [String] { ["<\(name)>"] + body().map { "  " + $0 } + ["</\(name)>"] }

@Lines func render(_ setting: Setting) -> [String] {
  switch setting {
  case .number(let number): "\(number)"
  case .word(let word): word.uppercased()
  case .list(let items): for item in items { tag("item") { render(item) } }
  case .table(let entries): for (name, value) in entries { tag(name) { render(value) } }
  }
}

let source = "[" + (0..<1500).map { "{ host = alpha; ports = [\($0), 8080.5]; limits = { soft = \($0 % 7); modes = [read, write] } }" }.joined(separator: ",\n") + "]"
var total = 0
for _ in 0..<6 {
  var input = source[...]
  total += render(Grammar.setting.run(&input)!).joined(separator: "\n").utf8.count + input.count
}
print(total)
