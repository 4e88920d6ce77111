// Requests and responses as values. Nothing here opens a connection: there is no `URLSession`.
@_exported import Foundation

public struct URLRequest: Hashable, CustomStringConvertible {
  public enum CachePolicy: UInt {
    case useProtocolCachePolicy, reloadIgnoringLocalCacheData, returnCacheDataElseLoad, returnCacheDataDontLoad, reloadIgnoringLocalAndRemoteCacheData
    case reloadRevalidatingCacheData
  }

  public var url: URL?
  public var cachePolicy: CachePolicy
  public var timeoutInterval: TimeInterval
  public var httpMethod: String? = "GET" { didSet { httpMethod = ["GET", "HEAD", "POST", "PUT", "DELETE", "CONNECT"].first { $0 == httpMethod?.uppercased() } ?? httpMethod ?? "GET" } }
  public var httpBody: Data?
  public var httpBodyStream: InputStream?
  public var httpShouldHandleCookies = true, allowsCellularAccess = true
  public var allHTTPHeaderFields: [String: String]?

  public init(url: URL, cachePolicy: CachePolicy = .useProtocolCachePolicy, timeoutInterval: TimeInterval = 60) {
    (self.url, self.cachePolicy, self.timeoutInterval) = (url, cachePolicy, timeoutInterval)
  }

  public var description: String { url?.description ?? "url: nil" }
  public func value(forHTTPHeaderField field: String) -> String? { allHTTPHeaderFields?.header(field)?.value }
  public mutating func addValue(_ added: String, forHTTPHeaderField field: String) { setValue((value(forHTTPHeaderField: field).map { $0 + "," } ?? "") + added, forHTTPHeaderField: field) }

  public mutating func setValue(_ value: String?, forHTTPHeaderField field: String) {
    var fields = allHTTPHeaderFields ?? [:]
    fields[fields.header(field)?.key ?? field.capitalized] = value
    allHTTPHeaderFields = fields
  }
}

extension Dictionary where Key == String, Value == String {
  func header(_ field: String) -> Element? { first { $0.key.caseInsensitiveCompare(field) == .orderedSame } }
}

open class URLResponse: _ComparedByIdentity, @unchecked Sendable {
  public let url: URL?, mimeType: String?, expectedContentLength: Int64, textEncodingName: String?

  public init(url: URL, mimeType: String?, expectedContentLength length: Int, textEncodingName: String?) {
    (self.url, self.mimeType, expectedContentLength, self.textEncodingName) = (url, mimeType, Int64(length), textEncodingName)
  }
}

open class HTTPURLResponse: URLResponse, @unchecked Sendable {
  public let statusCode: Int
  let fields: [String: String]

  public init?(url: URL, statusCode: Int, httpVersion: String?, headerFields: [String: String]?) {
    self.statusCode = statusCode
    fields = Dictionary((headerFields ?? [:]).map { ($0.key.lowercased().hasPrefix("x-") ? $0.key : $0.key.capitalized, $0.value) }) { $1 }
    let type = fields.header("Content-Type")?.value.lowercased().components(separatedBy: ";").map { $0.trimmingCharacters(in: .whitespaces) }
    let charset = type?.first { $0.hasPrefix("charset=") }.map { String($0.dropFirst(8)) }
    super.init(url: url, mimeType: type?.first, expectedContentLength: fields.header("Content-Length").flatMap { Int($0.value) } ?? -1, textEncodingName: charset)
  }

  public var allHeaderFields: [AnyHashable: Any] { fields }
  open func value(forHTTPHeaderField field: String) -> String? { fields.header(field)?.value }
}
