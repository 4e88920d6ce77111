// JSON coding's edges: order, depth, malformed text, and unusual numbers and keys.
// RUN: %apus -suppress-warnings -module-name main %s -o %t && %t | diff -u %S/json.expected -
import Foundation

func text(_ data: Data) -> String { String(decoding: data, as: UTF8.self) }
func reading<T: Decodable>(_ type: T.Type, _ json: String, _ decoder: JSONDecoder = JSONDecoder()) -> String {
  do {
    return "\(try decoder.decode(type, from: Data(json.utf8)))"
  } catch DecodingError.dataCorrupted {
    return "corrupted"
  } catch DecodingError.typeMismatch(_, let context), DecodingError.valueNotFound(_, let context), DecodingError.keyNotFound(_, let context) {
    return context.codingPath.map { $0.stringValue }.joined(separator: "/") + ": " + context.debugDescription
  } catch {
    return "\(error)"
  }
}
print(["", "[", "[1,,2]", "[01]", "[1.]", "[-]", "[1] x", "[1.5]", "[9223372036854775808]", "[1e2, -0, 9223372036854775807, 3.0,]"].map { reading([Int].self, $0) })
print([#""\ud83d\ude00\n\/é""#, #""\ud83d""#, #""\x""#, #""\u12""#, "\"a\nb\"", "\"abc", "\"abc\\"].map { reading(String.self, $0) })
print(reading([Double].self, "[0.1, -0.0, 123456789.12345, 1e308, 0.30000000000000004, 5e-324, 9007199254740993]"), reading([Double].self, "[1e999]"), reading([Decimal].self, "[19.99, 1e2]"))

struct Item: Codable { var name: String, sizes: [Int8], note: String? }
print([#"{"name":"a","name":"b","sizes":[]}"#, #"{"n\u0061me":"é","sizes":[1],"note":null}"#].map { reading(Item.self, $0) })
for json in [#"[{"name":"a","sizes":[1,"2"]}]"#, #"[{"name":null}]"#, #"[{"name":"a"}]"#, #"[{"name":"a","sizes":null}]"#, "[null]", "{}"] { print(reading([Item].self, json)) }
print(try JSONDecoder().decode([String].self, from: #"["é"]"#.data(using: .utf16)!))

final class Chain: Codable { var next: Chain? }
for depth in [500, 600, 100_000] {
  print(reading(Chain.self, String(repeating: #"{"next":"#, count: depth) + "null" + String(repeating: "}", count: depth)) == "corrupted", terminator: " ")
}
var chain = Chain()
for _ in 0..<600 {
  let outer = Chain()
  outer.next = chain
  chain = outer
}
print((try? JSONEncoder().encode(chain)) == nil)

/// Fills its containers out of order, and gives one key twice.
struct Tangle: Encodable {
  enum Keys: CodingKey { case list, inner, a, b }
  func encode(to encoder: any Encoder) throws {
    var top = encoder.container(keyedBy: Keys.self), list = top.nestedUnkeyedContainer(forKey: .list)
    for key in [Keys.b, .a] {
      var inner = top.nestedContainer(keyedBy: Keys.self, forKey: .inner)
      try inner.encode(Double.infinity, forKey: key)
      try top.encode(key.stringValue + "/\u{1}\"", forKey: .a)
      try list.encode(contentsOf: [1e100, 2, 0.5])
    }
    try top.encode([Decimal(string: "0.10")!], forKey: .b)
  }
}
let encoder = JSONEncoder()
encoder.outputFormatting = .sortedKeys
print((try? encoder.encode(Tangle())) == nil)
encoder.nonConformingFloatEncodingStrategy = .convertToString(positiveInfinity: "inf", negativeInfinity: "-inf", nan: "nan")
print(text(try encoder.encode(Tangle())))
let large = Dictionary(uniqueKeysWithValues: (0..<100).map { ("key\($0)", $0) })
print(try JSONDecoder().decode([String: Int].self, from: encoder.encode(large)) == large)

let object = try JSONSerialization.jsonObject(with: Data(#"{"a":[1,2.5,true,null,"x"],"b":{"c":[]}}"#.utf8)) as! [String: Any]
print((object["a"] as! [Any]).map { "\($0 as? Int ?? -1) \($0 as? Double ?? -1) \($0 is NSNull)" }, (try? JSONSerialization.jsonObject(with: Data("1".utf8))) == nil)
print(text(try JSONSerialization.data(withJSONObject: object.merging(["a10": 1.0, "a9": Int?.none as Any]) { $1 }, options: [.sortedKeys])), JSONSerialization.isValidJSONObject([Date()]))
