// A discrete-event simulation of a warehouse: a generic heap, enums with payloads, and dictionaries of structs.
struct Heap<Element> {
  private var items: [Element] = []
  let precedes: (Element, Element) -> Bool

  init(by precedes: @escaping (Element, Element) -> Bool) { self.precedes = precedes }

  mutating func push(_ item: Element) {
    items.append(item)
    var child = items.count - 1
    while child > 0, precedes(items[child], items[(child - 1) / 2]) {
      items.swapAt(child, (child - 1) / 2)
      child = (child - 1) / 2
    }
  }

  mutating func pop() -> Element? {
    guard !items.isEmpty else { return nil }
    items.swapAt(0, items.count - 1)
    let top = items.removeLast()
    var parent = 0
    while true {
      let best = [parent, 2 * parent + 1, 2 * parent + 2].filter { $0 < items.count }.min { precedes(items[$0], items[$1]) }
      guard let best, best != parent else { return top }
      items.swapAt(parent, best)
      parent = best
    }
  }
}

enum Event {
  case order(product: String, quantity: Int)
  case delivery(product: String, quantity: Int)
  case audit
}

struct Stock {
  var quantity = 50
  var isOrdered = false
  var history: [Int] = []
}

var seed: UInt64 = 11
func random(_ range: ClosedRange<Int>) -> Int {
  seed = seed &* 6364136223846793005 &+ 1442695040888963407
  return range.lowerBound + Int(seed >> 33) % range.count
}

let products = (1...200).map { "warehouse-product-\($0)" }
var stock = Dictionary(uniqueKeysWithValues: products.map { ($0, Stock()) })
var events = Heap<(time: Double, event: Event)> { $0.time < $1.time }
for product in products { events.push((Double(random(0...9999)) / 1000, .order(product: product, quantity: 1))) }
events.push((100, .audit))

var missed = 0, audited = 0
while let (time, event) = events.pop(), time < 8000 {
  switch event {
  case .order(let product, let quantity):
    if stock[product]!.quantity >= quantity {
      stock[product]?.quantity -= quantity
      stock[product]?.history.append(quantity)
    } else {
      missed += 1
    }
    if let item = stock[product], item.quantity < 10, !item.isOrdered {
      stock[product]!.isOrdered = true
      events.push((time + 25, .delivery(product: product, quantity: 60)))
    }
    events.push((time + Double(random(1...9999)) / 1000, .order(product: product, quantity: random(1...5))))
  case .delivery(let product, let quantity):
    stock[product, default: Stock()].quantity += quantity
    stock[product]!.isOrdered = false
  case .audit:
    audited += stock.values.reduce(0) { $0 + $1.history.suffix(20).reduce(0, +) }
    events.push((time + 100, .audit))
  }
}
print(missed, audited)
