// When objects die: the last reference, subclass before superclass, then stored properties.
class Part {
    let name: String
    init(_ name: String) { self.name = name }
    deinit { print("  free \(name)") }
}

class Machine {
    let frame = Part("frame")
    var motor = Part("motor")
    deinit { print("  Machine.deinit, still has \(motor.name)") }
}

class Crane: Machine {
    let hook = Part("hook")
    deinit { print("  Crane.deinit") }
}

var first: Part? = Part("shared")
var second = first
first = nil
print("one reference left to \(second!.name)")
second = nil

var machine: Machine? = Crane()
print("replacing the motor")
machine!.motor = Part("new motor")
print("scrapping the crane")
machine = nil

class Link {
    let id: Int
    var next: Link?
    weak var previous: Link?
    init(_ id: Int, next: Link?) {
        self.id = id
        self.next = next
        next?.previous = self
    }
    deinit { print("  unlink \(id)") }
}

var tail: Link? = Link(3, next: nil)
var head: Link? = Link(1, next: Link(2, next: tail))
print("before the tail: \(tail?.previous?.id ?? 0)")
head = nil
print("before the tail: \(tail?.previous?.id ?? 0)")
tail = nil
print("done")

// RUN: %check-leaks
