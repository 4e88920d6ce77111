// Protocol requirements reach the conforming type through existentials and generics.
protocol Shape {
    var name: String { get }
    func area() -> Double
    mutating func scale(by factor: Double)
}

struct Square: Shape {
    let name = "square"
    var side: Double
    func area() -> Double { side * side }
    mutating func scale(by factor: Double) { side *= factor }
}

struct Frame: Shape {
    var name: String
    var left, top, right, bottom: Double
    func area() -> Double { (right - left) * (bottom - top) }
    mutating func scale(by factor: Double) { right *= factor; bottom *= factor }
}

class Disc: Shape {
    var radius = 2.0
    var name: String { "disc" }
    func area() -> Double { 3 * radius * radius }
    func scale(by factor: Double) { radius *= factor }
}

class Ring: Disc {
    override var name: String { "ring" }
    override func area() -> Double { super.area() - 3 }
}

let frame = Frame(name: "frame", left: 0, top: 1, right: 4, bottom: 3)
let originals: [any Shape] = [Square(side: 1.5), frame, Disc(), Ring()]
var scaled = originals
for index in 0..<scaled.count {
    scaled[index].scale(by: 2)
    print(scaled[index].name, originals[index].area(), scaled[index].area())
}

func larger<A: Shape, B: Shape>(_ a: A, _ b: B) -> String {
    a.area() >= b.area() ? a.name : b.name
}
print(larger(Square(side: 3), frame), larger(frame, Ring() as Disc))

for shape in originals {
    if let square = shape as? Square { print("side", square.side) }
    if shape is Disc { print(shape.name, "is round") }
}

// RUN: %check-leaks
