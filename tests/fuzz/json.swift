// Both of Foundation's ways to read JSON. What one reads it must write, and then read again as the same.
import Foundation

enum Value: Codable, Equatable {
  case null, flag(Bool), integer(Int), number(Double), text(String), list([Value]), object([String: Value])

  init(from decoder: any Decoder) throws {
    let single = try decoder.singleValueContainer()
    // The other widths have paths of their own.
    _ = (try? single.decode(UInt8.self), try? single.decode(UInt128.self), try? single.decode(Float.self))
    _ = try? single.decode(Decimal.self)
    if single.decodeNil() {
      self = .null
    } else if let flag = try? single.decode(Bool.self) {
      self = .flag(flag)
    } else if let integer = try? single.decode(Int.self) {
      self = .integer(integer)
    } else if let number = try? single.decode(Double.self) {
      self = Int(exactly: number).map(Value.integer) ?? .number(number)
    } else if let text = try? single.decode(String.self) {
      self = .text(text)
    } else if (try? decoder.unkeyedContainer()) != nil {
      self = .list(try single.decode([Value].self))
    } else {
      self = .object(try single.decode([String: Value].self))
    }
  }

  func encode(to encoder: any Encoder) throws {
    var single = encoder.singleValueContainer()
    switch self {
    case .null: try single.encodeNil()
    case .flag(let flag): try single.encode(flag)
    case .integer(let integer): try single.encode(integer)
    case .number(let number): try single.encode(number)
    case .text(let text): try single.encode(text)
    case .list(let list): try single.encode(list)
    case .object(let object): try single.encode(object)
    }
  }
}

struct Item: Decodable { var name: String, sizes: [Int8], note: String?, inner: [Item]? }

@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ bytes: UnsafePointer<UInt8>, _ count: Int) -> Int32 {
  let data = Data(bytes: bytes, count: count), decoder = JSONDecoder()
  if let value = try? decoder.decode(Value.self, from: data) {
    precondition(try! decoder.decode(Value.self, from: JSONEncoder().encode(value)) == value)
  }
  if let object = try? JSONSerialization.jsonObject(with: data, options: .fragmentsAllowed) {
    let written = try! JSONSerialization.data(withJSONObject: object, options: .fragmentsAllowed)
    _ = try! JSONSerialization.jsonObject(with: written, options: .fragmentsAllowed)
  }
  _ = try? decoder.decode(Item.self, from: data)
  decoder.keyDecodingStrategy = .convertFromSnakeCase
  _ = try? decoder.decode(Item.self, from: data)
  return 0
}
