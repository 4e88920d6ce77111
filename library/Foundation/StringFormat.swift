// `String(format:)`. Each conversion but `%@` goes to the C library by itself.
import Glibc

/// A string has no C form: only `%@` can print it.
extension String: CVarArg {
  public var _cVarArgEncoding: [Int] { [0] }
}

extension String {
  public init(format: String, _ arguments: any CVarArg...) { self.init(format: format, arguments: arguments) }

  public init(format: String, arguments: [any CVarArg]) {
    self.init()
    var unused = arguments[...]
    var rest = format.unicodeScalars[...]
    while let scalar = rest.popFirst() {
      guard scalar == "%" else {
        unicodeScalars.append(scalar)
        continue
      }
      var position: Int? = nil
      var specifier: String = "%"
      var values = Array<any CVarArg>()
      while let next = rest.popFirst() {
        if next == "$" {
          position = Int(specifier.dropFirst())
          specifier = "%"
          continue
        }
        specifier.unicodeScalars.append(next)
        if next == "*", let width = unused.popFirst() { values.append(width) }
        if !"-+ #'0123456789.*hlqLztj".unicodeScalars.contains(next) { break }
      }
      if specifier == "%%" {
        append("%")
        continue
      }
      if let number = position { unused = arguments.dropFirst(number - 1) }
      precondition(!unused.isEmpty, "The format needs more arguments than it was given")
      precondition(!specifier.hasSuffix("n"), "The %n format is not supported")
      values.append(unused.removeFirst())
      append(specifier.hasSuffix("@") ? String(describing: values[values.count - 1]) : formatInC(specifier, values))
    }
  }

  public func appendingFormat(_ format: String, _ arguments: any CVarArg...) -> String {
    self + String(format: format, arguments: arguments)
  }
}

private func formatInC(_ specifier: String, _ values: [any CVarArg]) -> String {
  let count = Swift.max(Int(withVaList(values, { vsnprintf(nil, 0, specifier, $0) })), 0)
  let buffer = UnsafeMutablePointer<CChar>.allocate(capacity: count + 1)
  defer { buffer.deallocate() }
  _ = withVaList(values, { vsnprintf(buffer, count + 1, specifier, $0) })
  return String(decoding: UnsafeRawBufferPointer(start: UnsafeRawPointer(buffer), count: count), as: UTF8.self)
}
