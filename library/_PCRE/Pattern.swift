// Compiles and runs regular expressions with PCRE2, for `Regex` and for Foundation.
import Glibc

typealias Handle = UnsafeMutableRawPointer
typealias Bytes = UnsafePointer<UInt8>

@_silgen_name("pcre2_compile_8")
func compile(_ text: _CString, _ count: Int, _ options: UInt32, _ error: inout Int32, _ offset: inout Int, _ context: Handle?) -> Handle?
@_silgen_name("pcre2_match_8")
func run(_ code: Handle, _ text: Bytes, _ count: Int, _ start: Int, _ options: UInt32, _ data: Handle, _ context: Handle) -> Int32
@_silgen_name("pcre2_jit_compile_8") func compileToMachineCode(_ code: Handle, _ options: UInt32) -> Int32
@_silgen_name("pcre2_code_free_8") func freeCode(_ code: Handle)
@_silgen_name("pcre2_pattern_info_8") func readInfo(_ code: Handle, _ what: UInt32, _ result: inout Int) -> Int32
@_silgen_name("pcre2_get_error_message_8") func writeMessage(_ error: Int32, _ buffer: UnsafeMutablePointer<UInt8>?, _ size: Int) -> Int32
@_silgen_name("pcre2_match_data_create_from_pattern_8") func makeMatchData(_ code: Handle, _ context: Handle?) -> Handle
@_silgen_name("pcre2_match_data_free_8") func freeMatchData(_ data: Handle)
@_silgen_name("pcre2_get_ovector_pointer_8") func offsets(in data: Handle) -> UnsafePointer<Int>
@_silgen_name("pcre2_match_context_create_8") func makeMatchContext(_ context: Handle?) -> Handle
@_silgen_name("pcre2_match_context_copy_8") func copyMatchContext(_ context: Handle) -> Handle
@_silgen_name("pcre2_match_context_free_8") func freeMatchContext(_ context: Handle)
@_silgen_name("pcre2_set_callout_8") func setCallout(_ context: Handle, _ callout: @convention(c) (UnsafeRawPointer, Handle) -> Int32, _ data: Handle) -> Int32
@_silgen_name("pcre2_set_match_limit_8") func setMatchLimit(_ context: Handle, _ limit: UInt32) -> Int32

public struct _PatternError: Error, CustomStringConvertible {
  public let description: String

  public init(_ description: String) { self.description = description }

  init(code: Int32) {
    description = String(unsafeUninitializedCapacity: 256) { max(Int(writeMessage(code, $0.baseAddress, 256)), 0) }
  }
}

/// What a pattern is made from.
public struct _PatternSource: Hashable {
  /// The values are those of <pcre2.h>.
  public enum Option: UInt32 {
    case ignoresCase = 0x8, dollarIsEndOnly = 0x10, dotMatchesNewlines = 0x20, allowsComments = 0x80, isMultiline = 0x400
    case hasUnicodeClasses = 0x20000, isReluctant = 0x40000, isAnchoredAtEnd = 0x2000_0000, isAnchoredAtStart = 0x8000_0000
  }

  public var text: String
  /// Whether a class such as `.` takes a whole character, rather than a scalar.
  public var matchesCharacters = false
  var options = Option.hasUnicodeClasses.rawValue

  public init(_ text: String) { self.text = text }

  public func with(_ option: Option, _ isOn: Bool = true) -> _PatternSource {
    var copy = self
    copy.options = isOn ? options | option.rawValue : options & ~option.rawValue
    return copy
  }

  /// The letters that turn its options on within another pattern.
  public var inlineOptions: String {
    [(Option.ignoresCase, "i"), (.dotMatchesNewlines, "s"), (.isMultiline, "m"), (.isReluctant, "U")].filter { options & $0.0.rawValue != 0 }.map { $0.1 }.joined()
  }

  /// Literals and search options name the same few patterns again and again, so recent ones are kept.
  public func compiled() throws -> _Pattern {
    pthread_mutex_lock(Shared.lock)
    defer { pthread_mutex_unlock(Shared.lock) }
    if let known = Shared.patterns[self] { return known }
    if Shared.patterns.count == 256 { Shared.patterns = [:] }
    let pattern = try _Pattern(self)
    Shared.patterns[self] = pattern
    return pattern
  }
}

enum Shared {
  static var patterns: [_PatternSource: _Pattern] = [:]
  static let lock = calloc(1, MemoryLayout<pthread_mutex_t>.size).assumingMemoryBound(to: pthread_mutex_t.self)

  /// Lifts PCRE2's limit on backtracking, which would turn a slow match into a failure.
  static let matchContext: Handle = {
    let context = makeMatchContext(nil)
    _ = setMatchLimit(context, .max)
    return context
  }()
}

final class Callout {
  /// How `pcre2_callout_block` starts.
  struct Block { let version: UInt32, number: UInt32, groupCount: UInt32, lastGroup: UInt32, offsets: UnsafePointer<Int> }

  let context = copyMatchContext(Shared.matchContext)
  let base: Int, check: (Int, Range<String.Index>) -> Bool

  init(base: Int, check: @escaping (Int, Range<String.Index>) -> Bool) {
    (self.base, self.check) = (base, check)
    _ = setCallout(context, { Unmanaged<Callout>.fromOpaque($1).takeUnretainedValue().accepts($0.load(as: Block.self)) ? 0 : 1 }, Unmanaged.passUnretained(self).toOpaque())
  }

  deinit { freeMatchContext(context) }

  func accepts(_ block: Block) -> Bool {
    let group = Int(block.lastGroup)
    return check(group, String.Index(_offset: base + block.offsets[2 * group])..<String.Index(_offset: base + block.offsets[2 * group + 1]))
  }
}

/// The whole match and then each group, as positions in the searched text.
public typealias _Captures = [Range<String.Index>?]

public final class _Pattern {
  let code: Handle

  init(_ source: _PatternSource) throws {
    let isUTF8: UInt32 = 0x80000, refusesSingleBytes: UInt32 = 0x100000
    var translator = Translator(source)
    let text = "(*ANY)" + translator.translated()
    var error: Int32 = 0, offset = 0
    guard let code = compile(text, text.utf8.count, source.options | isUTF8 | refusesSingleBytes, &error, &offset, nil) else {
      throw _PatternError(code: error)
    }
    self.code = code
    // Without machine code, PCRE2 interprets the pattern.
    _ = compileToMachineCode(code, 1)
  }

  deinit { freeCode(code) }

  enum Info: UInt32 { case groupCount = 4, nameCount = 17, nameSize, nameTable }

  func info(_ what: Info) -> Int {
    var value = 0
    _ = readInfo(code, what.rawValue, &value)
    return value
  }

  public var groupCount: Int { info(.groupCount) }

  /// Each entry of the table is a group's number, high byte first, and then its name.
  public var names: [(name: String, group: Int)] {
    (0..<info(.nameCount)).map { index in
      let entry = Bytes(bitPattern: info(.nameTable) + index * info(.nameSize))!
      return (String(cString: entry + 2), Int(entry[0]) << 8 | Int(entry[1]))
    }
  }

  public func group(named name: String) -> Int? { names.first { $0.name == name }?.group }

  /// Passes on each match that starts at or after `start`, until `receive` returns false. Anchors and looking around
  /// stop at the ends of `text`. At each `(?C1)`, `check` says whether the group that has just ended may stand.
  public func forEachMatch(
    in text: Substring, from start: String.Index? = nil, check: ((Int, Range<String.Index>) -> Bool)? = nil, _ receive: (_Captures) throws -> Bool
  ) rethrows {
    let isValidUTF8: UInt32 = 0x4000_0000, avoidsMachineCode: UInt32 = 0x2000, noMatch: Int32 = -1, stackIsFull: Int32 = -46
    let data = makeMatchData(code, nil), count = groupCount + 1, base = text._startOffset
    let callout = check.map { Callout(base: base, check: $0) }
    defer { withExtendedLifetime(callout) { freeMatchData(data) } }
    try text.base._withBytes(base, text._endOffset) { bytes in
      var position = (start ?? text.startIndex)._offset - base, options = isValidUTF8
      while position <= bytes.count {
        let status = run(code, bytes.baseAddress!, bytes.count, position, options, data, callout?.context ?? Shared.matchContext)
        if status == noMatch { return }
        if status == stackIsFull {
          options |= avoidsMachineCode
          continue
        }
        if status < 0 { fatalError("A regular expression failed: " + _PatternError(code: status).description) }
        let found = offsets(in: data)
        var captures = _Captures(repeating: nil, count: count)
        for group in 0..<Int(status) where found[2 * group] >= 0 {
          captures[group] = String.Index(_offset: base + found[2 * group])..<String.Index(_offset: base + found[2 * group + 1])
        }
        guard try receive(captures) else { return }
        position = found[1]
        if found[0] < found[1] { continue }
        repeat { position += 1 } while position < bytes.count && UTF8.isContinuation(bytes[position])
      }
    }
  }
}
