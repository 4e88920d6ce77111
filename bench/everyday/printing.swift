// A report: interpolation, padding, and default descriptions of collections.
struct Sale {
  let region: String
  let units: Int
  let price: Double
}

func pad(_ text: String, to width: Int) -> String {
  text.count >= width ? text : String(repeating: " ", count: width - text.count) + text
}

let regions = ["north", "south", "east", "west", "central"]
var report = ""
for row in 0..<60_000 {
  let sale = Sale(region: regions[row % 5], units: row * 7 % 113, price: Double(row % 977) / 16)
  print(pad(String(row), to: 6), pad(sale.region, to: 8), sale.units, sale.price, separator: " | ", to: &report)
  print("total \(Double(sale.units) * sale.price) over \([row % 3, row % 5]) in 0x\(String(row, radix: 16))", to: &report)
  if row % 5000 == 0 { print(sale) }
}
print(report.utf8.count, report.split(separator: "\n").last!)
