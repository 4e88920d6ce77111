// A small tour: a protocol, value and reference types, generics, closures and errors.

protocol Shape {
    var name: String { get }
    var area: Double { get }
}

extension Shape {
    func describe() -> String { "\(name) of area \(area)" }
}

struct Rectangle: Shape {
    var width, height: Double
    var name: String { width == height ? "square" : "rectangle" }
    var area: Double { width * height }
}

class Circle: Shape {
    let radius: Double
    init(radius: Double) { self.radius = radius }
    var name: String { "circle" }
    var area: Double { Double.pi * radius * radius }
}

final class Ring: Circle {
    let hole: Circle
    init(radius: Double, holeRadius: Double) throws {
        guard holeRadius < radius else { throw ShapeError.holeTooLarge(by: holeRadius - radius) }
        hole = Circle(radius: holeRadius)
        super.init(radius: radius)
    }
    override var name: String { "ring" }
    override var area: Double { super.area - hole.area }
}

enum ShapeError: Error {
    case holeTooLarge(by: Double)
}

func largest<Item, Size: Comparable>(in items: [Item], by size: (Item) -> Size) -> Item? {
    var best: Item?
    for item in items {
        if let current = best, size(current) >= size(item) { continue }
        best = item
    }
    return best
}

var shapes: [any Shape] = [Rectangle(width: 3, height: 4), Rectangle(width: 2, height: 2), Circle(radius: 1)]
for holeRadius in [1.0, 3.5] {
    do {
        shapes.append(try Ring(radius: 3, holeRadius: holeRadius))
    } catch ShapeError.holeTooLarge(let excess) {
        print("skipped a ring whose hole is too large by \(excess)")
    }
}

for shape in shapes {
    print(shape.describe())
}
if let winner = largest(in: shapes, by: { $0.area }) {
    print("the largest is the \(winner.name)")
}
