// Reads comma-separated sales, and sums them up with chains of grouping, mapping and reducing.
struct Day: Hashable, Comparable, CustomStringConvertible {
  let year: Int, month: Int, day: Int

  init?(_ text: Substring) {
    let parts = text.split(separator: "-").compactMap { Int($0) }
    guard parts.count == 3 else { return nil }
    (year, month, day) = (parts[0], parts[1], parts[2])
  }

  static func < (a: Day, b: Day) -> Bool { (a.year, a.month, a.day) < (b.year, b.month, b.day) }
  var description: String { "\(year)-\(month)-\(day)" }
}

enum Region: String, CaseIterable { case north, south, east, west, overseas }

struct Sale {
  let day: Day, region: Region, customer: String, tags: [String], quantity: Int, price: Double
  var total: Double { Double(quantity) * price }

  init?(row: [String: Substring]) {
    guard let day = row["date"].flatMap(Day.init), let region = row["region"].flatMap({ Region(rawValue: String($0)) }),
      let customer = row["customer"], let quantity = row["quantity"].flatMap({ Int($0) }), let price = row["price"].flatMap({ Double($0) })
    else { return nil }
    (self.day, self.region, self.customer, self.quantity, self.price) = (day, region, String(customer), quantity, price)
    tags = row["tags", default: ""].split(separator: ";").map(String.init)
  }
}

extension Sequence {
  func sum<T: AdditiveArithmetic>(_ value: (Element) -> T) -> T { map(value).reduce(.zero, +) }
}

let allTags = ["gift", "bulk", "online", "returning customer", "discounted"]
var csv = "date,region,customer,tags,quantity,price\n"
for row in 0..<40_000 {
  let tags = allTags.indices.filter { row >> $0 & 1 == 1 }.map { allTags[$0] }.joined(separator: ";")
  let region = row % 97 == 0 ? "nowhere" : Region.allCases[row * 7 % 5].rawValue
  csv += "\(2020 + row % 3)-\(row * 5 % 12 + 1)-\(row % 28 + 1),\(region),Customer number \(row * 31 % 1500),\(tags),\(row % 9 + 1),\(Double(row % 400) / 4 + 1)\n"
}

let table = csv.split(separator: "\n").map { $0.split(separator: ",", omittingEmptySubsequences: false) }
let header = table[0].map(String.init)
let sales = table.dropFirst().compactMap { Sale(row: Dictionary(uniqueKeysWithValues: zip(header, $0))) }
print(sales.count, "of", table.count - 1)

for region in Region.allCases {
  let own = sales.filter { $0.region == region }
  let byCustomer = Dictionary(grouping: own, by: \.customer).mapValues { $0.sum(\.total) }
  let best = byCustomer.sorted { ($0.value, $0.key) > ($1.value, $1.key) }.prefix(2)
  let daily = Dictionary(grouping: own, by: \.day).sorted { $0.key < $1.key }.map { $0.value.sum(\.total) }
  let running = daily.reduce([Double]()) { $0 + [($0.last ?? 0) + $1] }
  let tags = own.map(\.tags).reduce([], +)
  let tagCounts = tags.reduce([String: Int]()) { $0.merging([$1: 1], uniquingKeysWith: +) }
  let customers = own.reduce(Set<String>()) { $0.union([$1.customer]) }
  let median = own.map(\.total).sorted()[own.count / 2]
  print(region, best.map { "\($0.key): \($0.value)" }, running.last!, tagCounts["gift"]!, customers.count, median, own.map(\.day).max()!)
}
