/// A folder of resources.
public final class Bundle: Hashable, @unchecked Sendable {
  /// The folder that the program is in.
  public static let main = Bundle(url: URL(fileURLWithPath: "/proc/self/exe").resolvingSymlinksInPath().deletingLastPathComponent())!

  public let bundleURL: URL
  public var bundlePath: String { bundleURL.path }
  public var resourceURL: URL? { bundleURL }
  public var resourcePath: String? { bundlePath }
  public var sharedFrameworksPath: String? { bundlePath + "/SharedFrameworks" }
  public var privateFrameworksPath: String? { bundlePath + "/Frameworks" }
  public var bundleIdentifier: String? { nil }
  public var infoDictionary: [String: Any]? { [:] }
  public func object(forInfoDictionaryKey key: String) -> Any? { nil }
  public var executableURL: URL? { bundleURL == Bundle.main.bundleURL ? URL(filePath: "/proc/self/exe").resolvingSymlinksInPath() : nil }
  public var executablePath: String? { executableURL?.path }

  public static var allBundles: [Bundle] { [main] }
  public static func == (a: Bundle, b: Bundle) -> Bool { a.bundlePath == b.bundlePath }
  public func hash(into hasher: inout Hasher) { hasher.combine(bundlePath) }

  /// No bundle has an identifier here.
  public init?(identifier: String) { return nil }

  public init?(url: URL) {
    guard FileManager.default.fileExists(atPath: url.path) else { return nil }
    bundleURL = url
  }

  public convenience init?(path: String) { self.init(url: URL(fileURLWithPath: path)) }
  /// The bundle of a target's resources, whose name is given in UTF-8.
  public convenience init(_beside name: [UInt8]) { self.init(path: Bundle.main.bundlePath + "/" + String(decoding: name, as: UTF8.self))! }
  public init(for aClass: AnyClass) { bundleURL = Bundle.main.bundleURL }

  public func url(forResource name: String?, withExtension suffix: String?, subdirectory: String?) -> URL? {
    let suffix = String((suffix ?? "").drop { $0 == "." })
    guard let name, !name.isEmpty else { return urls(forResourcesWithExtension: suffix, subdirectory: subdirectory)?.first }
    let places = ["", "Base.lproj", "en.lproj"].map { bundleURL.appendingPathComponent($0).appendingPathComponent(subdirectory ?? "").appendingPathComponent(name).appendingPathExtension(suffix) }
    return places.first { FileManager.default.fileExists(atPath: $0.path) }
  }

  public func urls(forResourcesWithExtension suffix: String?, subdirectory: String?) -> [URL]? {
    let urls = try? FileManager.default.contentsOfDirectory(at: bundleURL.appendingPathComponent(subdirectory ?? ""), includingPropertiesForKeys: nil)
    return urls?.filter { suffix == nil || $0.pathExtension == suffix }
  }

  public func paths(forResourcesOfType suffix: String?, inDirectory subdirectory: String?) -> [String] {
    urls(forResourcesWithExtension: suffix, subdirectory: subdirectory)?.map { $0.path } ?? []
  }

  public func url(forResource name: String?, withExtension suffix: String?) -> URL? { url(forResource: name, withExtension: suffix, subdirectory: nil) }
  public func path(forResource name: String?, ofType suffix: String?) -> String? { path(forResource: name, ofType: suffix, inDirectory: nil) }

  public func path(forResource name: String?, ofType suffix: String?, inDirectory subdirectory: String?) -> String? {
    url(forResource: name, withExtension: suffix, subdirectory: subdirectory)?.path
  }
}
