// Sends orders through JSON and back.
import Foundation

enum Shipping: String, Codable { case standard, express, collect }

struct Item: Codable, Equatable {
  var sku: String
  var quantity: Int
  var price: Double
}

struct Order: Codable, Equatable {
  var id: Int
  var customer: String
  var note: String?
  var shipping: Shipping
  var items: [Item]
  var labels: [String: Int]
}

let orders = (0..<300).map { id in
  Order(
    id: id, customer: "Customer \(id % 57)", note: id % 3 == 0 ? "leave at \"door\" \(id)" : nil,
    shipping: [.standard, .express, .collect][id % 3],
    items: (0...id % 5).map { Item(sku: "SKU-\(id * 7 + $0)", quantity: $0 + 1, price: Double(id % 90) + 0.25) },
    labels: ["priority": id % 4, "zone": id % 9])
}
var bytes = 0
var matches = 0
for _ in 0..<25 {
  let data = try JSONEncoder().encode(orders)
  bytes += data.count
  if try JSONDecoder().decode([Order].self, from: data) == orders { matches += 1 }
}
print(bytes, matches)
