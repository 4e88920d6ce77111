// Turns Markdown into HTML: prefixes, searches and replacements on lines of text.
enum Block {
  case heading(level: Int, String)
  case paragraph([Substring])
  case list([Substring])
  case code([Substring])
}

extension StringProtocol {
  var trimmed: SubSequence {
    guard let first = firstIndex(where: { !$0.isWhitespace }), let last = lastIndex(where: { !$0.isWhitespace }) else { return prefix(0) }
    return self[first...last]
  }

  var escaped: String { String(self).replacing("&", with: "&amp;").replacing("<", with: "&lt;").replacing(">", with: "&gt;") }
}

func parse(_ text: String) -> [Block] {
  var lines = text.split(separator: "\n", omittingEmptySubsequences: false)[...]
  var blocks: [Block] = []
  func take(while test: (Substring) -> Bool) -> [Substring] {
    let taken = lines.prefix(while: test)
    lines.removeFirst(taken.count)
    return Array(taken)
  }
  while let line = lines.first {
    if line.trimmed.isEmpty {
      lines.removeFirst()
    } else if line.hasPrefix("#") {
      let level = line.prefix { $0 == "#" }.count
      blocks.append(.heading(level: level, String(lines.removeFirst().dropFirst(level).trimmed)))
    } else if line.hasPrefix("- ") {
      blocks.append(.list(take { $0.hasPrefix("- ") }.map { $0.dropFirst(2) }))
    } else if line == "```" {
      lines.removeFirst()
      blocks.append(.code(take { $0 != "```" }))
      _ = lines.popFirst()
    } else {
      blocks.append(.paragraph(take { !$0.trimmed.isEmpty }))
    }
  }
  return blocks
}

func inline(_ text: Substring) -> String {
  let tags: [Character: String] = ["*": "em", "`": "code"]
  var rest = text, html = ""
  while let start = rest.firstIndex(where: { "*`[".contains($0) }) {
    html += rest[..<start].escaped
    let mark = rest[start]
    rest = rest[rest.index(after: start)...]
    if let tag = tags[mark], let end = rest.firstIndex(of: mark) {
      html += "<\(tag)>\(rest[..<end].escaped)</\(tag)>"
      rest = rest[end...].dropFirst()
    } else if let middle = rest.firstRange(of: "]("), let end = rest[middle.upperBound...].firstIndex(of: ")") {
      html += "<a href=\"\(rest[middle.upperBound..<end])\">\(inline(rest[..<middle.lowerBound]))</a>"
      rest = rest[end...].dropFirst()
    } else {
      html.append(mark)
    }
  }
  return html + rest.escaped
}

func render(_ block: Block) -> String {
  switch block {
  case .heading(let level, let title):
    let anchor = title.lowercased().split { !$0.isLetter && !$0.isNumber }.joined(separator: "-")
    return "<h\(level) id=\"\(anchor)\">\(inline(title[...]))</h\(level)>"
  case .paragraph(let lines): return "<p>" + lines.map { inline($0.trimmed) }.joined(separator: " ") + "</p>"
  case .list(let items): return items.reduce("<ul>") { $0 + "<li>" + inline($1) + "</li>" } + "</ul>"
  case .code(let lines): return "<pre>" + lines.map { $0 + "\n" }.joined().escaped + "</pre>"
  }
}

var source = ""
for section in 1...2500 {
  source += """
    ## Step \(section): Mixing & Baking

    Warm the oven to *\(150 + section % 60) degrees*, and read [the notes on `flour`](notes/\(section).html) first.
      If the dough is < \(section % 9) cm thick, fold it again — it should feel like a crêpe.

    - \(section % 5 + 1) cups of *sifted* flour
    - a pinch of salt & pepper

    ```
    if weight > \(section) && isWarm { bake() }
    ```


    """
}
let html = parse(source).map(render).joined(separator: "\n")
print(html.utf8.count, html.count, html.ranges(of: "<em>").count)
print(html.suffix(420))
