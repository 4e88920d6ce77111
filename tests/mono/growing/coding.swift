// The containers of a coder are subclasses, whose type arguments grow with the type of the keys.
import Foundation

indirect enum Nest<Item: Codable & Equatable>: Codable, Equatable {
  case end
  case more(Item, Nest<[Item]>)
}
struct Envelope<Content: Encodable>: Encodable { let content: Content }
func encode(_ value: some Encodable, wrapping count: Int) throws -> Data {
  try count == 0 ? JSONEncoder().encode(value) : encode(Envelope(content: value), wrapping: count - 1)
}
print(String(decoding: try encode(1, wrapping: 5), as: UTF8.self))

let nest = Nest.more(1, .more([2], .more([[3]], .more([[[4]]], .more([[[[5]]]], .end)))))
print(try JSONDecoder().decode(Nest<Int>.self, from: JSONEncoder().encode(nest)) == nest)
