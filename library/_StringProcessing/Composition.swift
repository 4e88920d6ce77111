// What RegexBuilder makes its expressions from: the text of a pattern, and how to read each of its captures.
import _PCRE

public struct _RegexPiece {
  public struct Capture {
    public var group: Int
    public var reference: ObjectIdentifier?
    /// A nil result rejects the text, and the match backtracks.
    public var transform: (Substring) throws -> Any? = { $0 }
    public var canReject = false

    public init(group: Int, reference: ObjectIdentifier? = nil) { (self.group, self.reference) = (group, reference) }
  }

  public var text: String
  public var groupCount = 0
  public var captures: [Capture] = []

  public init(_ text: String) { self.text = text }

  public init(joining pieces: [_RegexPiece], separator: String = "") {
    text = pieces.map { $0.text }.joined(separator: separator)
    for piece in pieces {
      for var capture in piece.captures {
        capture.group += groupCount
        captures.append(capture)
      }
      groupCount += piece.groupCount
    }
  }

  /// `opener` starts a group that does not capture.
  public func enclosed(_ opener: String = "(?:", then suffix: String = "") -> _RegexPiece {
    var copy = self
    copy.text = opener + text + ")" + suffix
    return copy
  }

  public func capturing(_ capture: Capture) -> _RegexPiece {
    var opener = _RegexPiece("(")
    (opener.groupCount, opener.captures) = (1, [capture])
    return _RegexPiece(joining: [opener, self, _RegexPiece(capture.canReject ? ")(?C1)" : ")")])
  }
}

extension Regex {
  /// `assemble` is given the whole match, and then each capture's value or nil.
  public init(_piece piece: _RegexPiece, assemble: @escaping (Substring, [Any?]) -> Output) {
    self.init(_literal: piece.text)
    composition = (piece, assemble)
  }

  /// As one atom, with its options.
  public var _piece: _RegexPiece {
    var piece = composition?.piece ?? _RegexPiece(source.text)
    if composition == nil && source.text.contains("(" as Character) {
      piece.groupCount = pattern(for: "").groupCount
      piece.captures = (0..<piece.groupCount).map { _RegexPiece.Capture(group: $0 + 1) }
    }
    return piece.enclosed("(?" + source.inlineOptions + ":")
  }
}

extension Regex.Match {
  public func _value(of reference: ObjectIdentifier) -> Any? {
    guard let (captures, values, _) = composed, let index = captures.lastIndex(where: { $0.reference == reference }) else { fatalError("The expression does not capture this reference") }
    return values[index]
  }
}
