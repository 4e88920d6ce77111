// `String(format:)`. Each conversion but `%@` goes to the C library by itself.
import Glibc

/// A string has no C form: only `%@` can print it.
extension String: CVarArg {
  public var _cVarArgEncoding: [Int] { [0] }
}

extension String {
  public init(format: String, _ arguments: any CVarArg...) { self.init(format: format, arguments: arguments) }

  public init(format: String, locale: Locale?, _ arguments: any CVarArg...) { self.init(format: format, locale: locale, arguments: arguments) }
  public init(format: String, arguments: [any CVarArg]) { self.init(format: format, arguments) { $0 } }

  public init(format: String, locale: Locale?, arguments: [any CVarArg]) {
    self.init(format: format, arguments) { text in
      guard let locale, !locale.isPOSIX else { return text }
      let start = text.prefix { !$0.isNumber }, whole = text[start.endIndex...].prefix { $0.isNumber }
      let digits = whole.first == "0" ? String(whole) : changed(NumberFormatter()) { $0.locale = locale }.grouped(String(whole))
      return start + digits + text[whole.endIndex...].replacingOccurrences(of: ".", with: locale.numberMarks.decimal)
    }
  }

  /// `localise` is given each decimal number.
  init(format: String, _ arguments: [any CVarArg], localise: (String) -> String) {
    self.init()
    var unused = arguments[...]
    var rest = format.unicodeScalars[...]
    while let scalar = rest.popFirst() {
      guard scalar == "%" else {
        unicodeScalars.append(scalar)
        continue
      }
      var position: Int?, conversion: Unicode.Scalar?
      var specifier: String = "%"
      var values = Array<any CVarArg>()
      while conversion == nil, let next = rest.popFirst() {
        if next == "$" {
          position = Int(specifier.dropFirst())
          specifier = "%"
          continue
        }
        specifier.unicodeScalars.append(next)
        if next == "*", let width = unused.popFirst() { values.append(width) }
        if !"-+ #'0123456789.*hlqLztj".unicodeScalars.contains(next) { conversion = next }
      }
      // A stray percent sign is dropped, with its flags.
      guard let kind = conversion, "@aAcCdDeEfFgGinoOpsSuUxX".unicodeScalars.contains(kind) else {
        if let conversion { unicodeScalars.append(conversion) }
        continue
      }
      if let number = position { unused = arguments.dropFirst(number - 1) }
      precondition(!unused.isEmpty, "The format needs more arguments than it was given")
      precondition(kind != "n", "The %n format is not supported")
      values.append(unused.removeFirst())
      switch kind {
      case "@": append(String(describing: values.last!))
      case "C": append(String(decoding: [UInt16(truncatingIfNeeded: values.last!._cVarArgEncoding[0])], as: UTF16.self))
      case "d", "i", "u", "f", "e", "g": append(localise(formatInC(specifier, values)))
      default: append(formatInC(specifier, values))
      }
    }
  }

  public static func localizedStringWithFormat(_ format: String, _ arguments: any CVarArg...) -> String { String(format: format, arguments: arguments) }

  public func appendingFormat(_ format: String, _ arguments: any CVarArg...) -> String {
    self + String(format: format, arguments: arguments)
  }
}

private func formatInC(_ specifier: String, _ values: [any CVarArg]) -> String {
  var capacity = 64
  while true {
    let buffer = UnsafeMutablePointer<CChar>.allocate(capacity: capacity), room = capacity
    defer { buffer.deallocate() }
    let count = Swift.max(Int(withVaList(values, { vsnprintf(buffer, room, specifier, $0) })), 0)
    if count < capacity { return String(decoding: UnsafeRawBufferPointer(start: UnsafeRawPointer(buffer), count: count), as: UTF8.self) }
    capacity = count + 1
  }
}
