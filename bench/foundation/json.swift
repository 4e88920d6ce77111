// Times JSON coding. Build it with `apus -O` and with `swiftc -O`. Each line is an operation, the least CPU time of
// five runs in microseconds, and a checksum that the two builds must agree on.
import Foundation

struct Address: Codable { var street: String, city: String, latitude: Double, longitude: Double }
enum Role: String, Codable { case reader, writer, owner }

struct Person: Codable {
  var id: Int, name: String, email: String?, isActive: Bool, balance: Double, role: Role, tags: [String], scores: [Int], address: Address
}

let people = (0..<5000).map { (n: Int) -> Person in
  let address = Address(street: "\(n) Rue de l'Église", city: "Town \"\(n % 50)\"", latitude: Double(n) / 97, longitude: Double(n % 360) - 179.25)
  return Person(
    id: n * 7919, name: "Person number \(n)", email: n % 3 == 0 ? nil : "person\(n)@example.test", isActive: n % 2 == 0, balance: Double(n * 37) / 100,
    role: n % 5 == 0 ? .owner : .reader, tags: ["alpha", "beta", "tag\(n % 10)"], scores: (0..<8).map { $0 * n % 101 }, address: address)
}
let matrix = (0..<300).map { row in (0..<300).map { Double(row * $0) / 8 } }
let table = Dictionary(uniqueKeysWithValues: (0..<50000).map { ("key \($0)", $0) })

func measure(_ name: String, _ body: () throws -> Int) rethrows {
  var least = Int.max, checksum = 0
  for _ in 0..<5 {
    let start = clock()
    checksum = try body()
    least = min(least, clock() - start)
  }
  print(name, least, checksum)
}

func measureCoding<T: Codable & Collection>(_ name: String, _ value: T) throws {
  let data = try JSONEncoder().encode(value)
  try measure("encode/" + name) { try JSONEncoder().encode(value).count }
  try measure("decode/" + name) { try JSONDecoder().decode(T.self, from: data).count }
}

try measureCoding("records", people)
try measureCoding("numbers", matrix)
try measureCoding("dictionary", table)
