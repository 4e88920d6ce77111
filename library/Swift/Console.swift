// Standard output, standard input and the command line. Streams are the C library's, so they keep their order.
import Builtin

@_silgen_name("apus_write_output") func _writeOutput(_ low: UInt64, _ high: UInt64)
@_silgen_name("apus_lock_output") func _lockOutput()
@_silgen_name("apus_unlock_output") func _unlockOutput()
@_silgen_name("apus_read_line") func _readLine(_ start: inout UInt) -> Int
@_silgen_name("apus_argc") func _argumentCount() -> Int
@_silgen_name("apus_argv") func _argumentVector() -> UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>

func _output(_ text: String) { _writeOutput(text._low, text._high) }

struct _Printer: _ValueVisitor {
  @_transparent mutating func visit<T>(_ value: T, label: String) { _output(_describe(value)) }
}

public func print(_ items: Any..., separator: String = " ", terminator: String = "\n") {
  _lockOutput()
  var printer = _Printer()
  var index = 0
  while index < items.count {
    if index > 0 { _output(separator) }
    _visitContents(of: Builtin.place(items._address(index), Any.self), with: &printer)
    index = index &+ 1
  }
  _output(terminator)
  _unlockOutput()
}

public func print<Target: TextOutputStream>(
  _ items: Any..., separator: String = " ", terminator: String = "\n", to output: inout Target
) {
  _write(items, separator, terminator, to: &output, describing: { (item: Any) -> String in _describe(item) })
}

public func debugPrint(_ items: Any..., separator: String = " ", terminator: String = "\n") {
  var text = String()
  _write(items, separator, terminator, to: &text, describing: { (item: Any) -> String in _debugDescribe(item) })
  _output(text)
}

public func debugPrint<Target: TextOutputStream>(
  _ items: Any..., separator: String = " ", terminator: String = "\n", to output: inout Target
) {
  _write(items, separator, terminator, to: &output, describing: { (item: Any) -> String in _debugDescribe(item) })
}

func _write<Target: TextOutputStream>(
  _ items: [Any], _ separator: String, _ terminator: String, to output: inout Target, describing describe: (Any) -> String
) {
  var prefix = String()
  for item in items {
    output.write(prefix)
    output.write(describe(item))
    prefix = separator
  }
  output.write(terminator)
}

public func readLine(strippingNewline: Bool = true) -> String? {
  var address: UInt = 0
  var count = _readLine(&address)
  guard let line = UnsafePointer<UInt8>(bitPattern: address) else { return nil }
  defer { line.deallocate() }
  if count <= 0 { return nil }
  if strippingNewline && line[count - 1] == 10 { count -= count > 1 && line[count - 2] == 13 ? 2 : 1 }
  return String(_repairing: line._rawValue, count: count)
}

public enum CommandLine {
  public static var argc: Int32 { Int32(_argumentCount()) }
  public static var unsafeArgv: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?> { _argumentVector() }
  public static var arguments: [String] = _readArguments()

  static func _readArguments() -> [String] {
    var all = Array<String>()
    for index in 0..<_argumentCount() { all.append(String(_cString: UnsafeRawPointer(unsafeArgv[index]!))) }
    return all
  }
}
