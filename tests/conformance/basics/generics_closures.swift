// Generic functions and types, and closures that capture variables.
struct Stack<Element> {
    private var items: [Element] = []
    var count: Int { items.count }
    mutating func push(_ item: Element) { items.append(item) }
    mutating func pop() -> Element? { items.isEmpty ? nil : items.removeLast() }
    func transformed<Output>(_ transform: (Element) -> Output) -> Stack<Output> {
        var result = Stack<Output>()
        for item in items { result.push(transform(item)) }
        return result
    }
}

var numbers = Stack<Int>()
for n in 1...3 { numbers.push(n * n) }
var labels = numbers.transformed { "#\($0)" }
while let label = labels.pop() { print(label) }
print(numbers.count, labels.count)

func largest<T: Comparable>(_ values: [T]) -> T {
    var best = values[0]
    for value in values where value > best { best = value }
    return best
}
print(largest([3, 9, 2]), largest([0.5, -1.5]), largest(["pear", "plum", "apple"]))

func makeCounter(step: Int) -> () -> Int {
    var total = 0
    return {
        total += step
        return total
    }
}
let byTwo = makeCounter(step: 2), byTen = makeCounter(step: 10)
let sameByTwo = byTwo
print(byTwo(), byTwo(), byTen(), sameByTwo())

func compose<A, B, C>(_ f: @escaping (A) -> B, _ g: @escaping (B) -> C) -> (A) -> C {
    { g(f($0)) }
}
func half(_ n: Int) -> Double { Double(n) / 2 }
print(compose(half) { value in "half is \(value)" }(7))

func compareCaptures() {
    var level = 1
    let live = { level }
    let frozen = { [level] in level }
    level = 5
    print("live \(live()), frozen \(frozen())")
}
compareCaptures()

// RUN: %check-leaks
