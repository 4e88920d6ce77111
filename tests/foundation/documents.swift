// Property lists, archives, XML, streams, encodings, defaults and requests.
// RUN: %apus -suppress-warnings %s -o %t && env HOME=%t.absent %t | diff -u %S/documents.expected -
import Foundation
import FoundationNetworking
import FoundationXML

struct Record: Codable, Equatable {
  var name = "Zoë & <co>", count = -3, big = UInt64.max, ratio = 0.5, whole = 2.0, flag = true, gaps: [Int?] = [1, nil], empty: [String: Int] = [:]
  var when = Date(timeIntervalSince1970: 1e9), bytes = Data(0..<70)
}
let encoder = PropertyListEncoder(), binary = try encoder.encode([Record(), Record()])
encoder.outputFormat = .xml
let xml = try encoder.encode(Record())
var format = PropertyListSerialization.PropertyListFormat.openStep
print(String(decoding: xml, as: UTF8.self), try PropertyListDecoder().decode(Record.self, from: xml) == Record())
print(try PropertyListDecoder().decode([Record].self, from: binary, format: &format) == [Record(), Record()], format == .binary)
let simple = try PropertyListSerialization.data(fromPropertyList: ["k": [1, "é", 2.5, true] as [Any]], format: .binary, options: 0)
let items = (try PropertyListSerialization.propertyList(from: simple, format: nil) as! [String: Any])["k"] as! [Any]
print(simple.base64EncodedString(), items[0] as! Int, items[1] as! String, items[2] as! Double, items[3] as! Bool)
print((try? encoder.encode(1)) == nil, (try? PropertyListDecoder().decode([Int].self, from: xml)) == nil)
print((8..<simple.count).allSatisfy { (try? PropertyListDecoder().decode([String: [Int]].self, from: simple.prefix($0))) == nil })

final class Events: NSObject, XMLParserDelegate {
  var seen = ""
  func parser(_ parser: XMLParser, didStartElement name: String, namespaceURI: String?, qualifiedName: String?, attributes: [String: String]) {
    seen += "<\(name) \(namespaceURI ?? "-") \(attributes.sorted { $0.key < $1.key }.map { $0.key + "=" + $0.value }) \(parser.lineNumber)>"
  }
  func parser(_ parser: XMLParser, didEndElement name: String, namespaceURI: String?, qualifiedName: String?) { seen += "</\(qualifiedName ?? name)>" }
  func parser(_ parser: XMLParser, foundCharacters text: String) { seen += text }
  func parser(_ parser: XMLParser, foundCDATA block: Data) { seen += "[\(block.count)]" }
  func parser(_ parser: XMLParser, foundComment comment: String) { seen += "(\(comment))" }
}
let page = "<?xml version=\"1.0\"?>\r\n<a xmlns:n='urn:n' t=\"1 &lt; 2\"><!--c-->x&amp;&#233;\r\n<n:b/><![CDATA[<>]]></a>\n"
for (text, namespaces) in [(page, false), (page, true), ("<a>&what;</a>", false)] {
  let parser = XMLParser(data: Data(text.utf8)), events = Events()
  (parser.delegate, parser.shouldProcessNamespaces) = (events, namespaces)
  print(parser.parse() ? events.seen : "\((parser.parserError! as NSError).code)")
}

let path = NSTemporaryDirectory() + UUID().uuidString
defer { unlink(path) }
for output in [OutputStream.toMemory(), OutputStream(toFileAtPath: path, append: false)!, OutputStream(toFileAtPath: path, append: true)!] {
  output.open()
  print(output.write("abc", maxLength: 3), output.hasSpaceAvailable, terminator: " ")
  output.close()
}
for input in [InputStream(data: Data("hello".utf8)), InputStream(fileAtPath: path)!, InputStream(fileAtPath: path + "x")!] {
  var buffer = [UInt8](repeating: 0, count: 4)
  input.open()
  print((0..<3).map { _ in input.read(&buffer, maxLength: 4) }, input.streamStatus.rawValue, buffer)
}

for (text, encoding) in [("日本", String.Encoding.shiftJIS), ("日ж", .iso2022JP), ("€é", .windowsCP1252), ("ő", .isoLatin2), ("日", .isoLatin2), ("é", .ascii)] {
  print(text.data(using: encoding).map { (Array($0), String(data: $0, encoding: encoding)!) } as Any, encoding)
}

let defaults = UserDefaults(suiteName: "documents")!
defaults.register(defaults: ["size": 3])
defaults.set("12", forKey: "text")
defaults.set(true, forKey: "on")
defaults.set(["a"], forKey: "list")
print(defaults.integer(forKey: "size"), defaults.integer(forKey: "text"), defaults.bool(forKey: "on"), defaults.stringArray(forKey: "list")!, defaults.object(forKey: "none") == nil)

final class Node: NSObject, NSSecureCoding {
  static var supportsSecureCoding: Bool { true }
  let name: String, size: Int, children: [Node]
  init(_ name: String, _ size: Int, _ children: [Node] = []) { (self.name, self.size, self.children) = (name, size, children) }
  init?(coder: NSCoder) {
    (name, size) = (coder.decodeObject(of: NSString.self, forKey: "name")! as String, coder.decodeInteger(forKey: "size"))
    children = coder.decodeObject(of: [NSArray.self, Node.self], forKey: "children") as! [Node]
  }
  func encode(with coder: NSCoder) {
    coder.encode(name, forKey: "name")
    coder.encode(size, forKey: "size")
    coder.encode(children, forKey: "children")
  }
}
let leaf = Node("leaf", 2), archive = try NSKeyedArchiver.archivedData(withRootObject: Node("root", 1, [leaf, leaf]), requiringSecureCoding: true)
let tree = try NSKeyedUnarchiver.unarchivedObject(ofClass: Node.self, from: archive)!
print(tree.name, tree.children.map { $0.size }, tree.children[0] === tree.children[1])

var request = URLRequest(url: URL(string: "scheme://name/path")!)
request.httpMethod = "post"
request.setValue("a", forHTTPHeaderField: "content-type")
request.addValue("b", forHTTPHeaderField: "Content-Type")
let response = HTTPURLResponse(url: request.url!, statusCode: 200, httpVersion: nil, headerFields: ["content-type": "text/plain; charset=utf-8"])!
print(request.httpMethod!, request.allHTTPHeaderFields!, response.mimeType!, response.textEncodingName!, response.expectedContentLength, URLError(.timedOut).errorCode)

// Whatever one byte is changed to, reading ends with a value or an error.
var damaged = 0
for place in simple.indices.dropFirst(8) where (try? PropertyListDecoder().decode([String: [Int]].self, from: simple[..<place] + [0xFF] + simple[(place + 1)...])) == nil { damaged += 1 }
print(damaged == simple.count - 8)
