/// A semantic version. Pre-release and build labels are accepted, and play no part.
public struct Version: Comparable, Hashable, ExpressibleByStringLiteral, CustomStringConvertible {
  public let major: Int
  public let minor: Int
  public let patch: Int

  public init(_ major: Int, _ minor: Int, _ patch: Int) {
    self.major = major
    self.minor = minor
    self.patch = patch
  }

  public init(stringLiteral text: String) {
    let numbers = text.utf8.prefix { $0 != 0x2D && $0 != 0x2B }.split(separator: 0x2E).compactMap { Int(String(decoding: $0, as: UTF8.self)) }
    precondition(numbers.count == 3, "'\(text)' is not a semantic version")
    self.init(numbers[0], numbers[1], numbers[2])
  }

  public var description: String { "\(major).\(minor).\(patch)" }
  var nextPatch: Version { Version(major, minor, patch + 1) }

  public static func < (a: Version, b: Version) -> Bool { (a.major, a.minor, a.patch) < (b.major, b.minor, b.patch) }
}

extension Package {
  public final class Dependency {
    public enum Requirement {
      case range(Range<Version>)
      case revision(String)

      public static func exact(_ version: Version) -> Requirement { .range(version..<version.nextPatch) }
      public static func branch(_ name: String) -> Requirement { .revision(name) }
      public static func upToNextMajor(from version: Version) -> Requirement { .range(version..<Version(version.major + 1, 0, 0)) }
      public static func upToNextMinor(from version: Version) -> Requirement { .range(version..<Version(version.major, version.minor + 1, 0)) }
    }

    let location: String
    /// Nil for a folder.
    let requirement: Requirement?

    init(_ location: String, _ requirement: Requirement?) {
      self.location = location
      self.requirement = requirement
    }

    public static func package(name: String? = nil, path: String) -> Dependency { Dependency(path, nil) }
    public static func package(name: String? = nil, url: String, _ requirement: Requirement) -> Dependency { Dependency(url, requirement) }
    public static func package(name: String? = nil, url: String, from version: Version) -> Dependency { Dependency(url, .upToNextMajor(from: version)) }
    public static func package(name: String? = nil, url: String, exact version: Version) -> Dependency { Dependency(url, .exact(version)) }
    public static func package(name: String? = nil, url: String, branch: String) -> Dependency { Dependency(url, .branch(branch)) }
    public static func package(name: String? = nil, url: String, revision: String) -> Dependency { Dependency(url, .revision(revision)) }
    public static func package(name: String? = nil, url: String, _ range: Range<Version>) -> Dependency { Dependency(url, .range(range)) }

    public static func package(name: String? = nil, url: String, _ range: ClosedRange<Version>) -> Dependency {
      Dependency(url, .range(range.lowerBound..<range.upperBound.nextPatch))
    }

    var described: String {
      var revision: String?
      var versions = Version(0, 0, 0)..<Version(0, 0, 0)
      if case .revision(let name)? = requirement { revision = name }
      if case .range(let range)? = requirement { versions = range }
      return json(fields: [
        ("location", json(location)), ("isLocal", String(requirement == nil)), ("revision", json(revision)),
        ("lowest", json(versions.lowerBound.description)), ("limit", json(versions.upperBound.description)),
      ])
    }
  }
}
