// Memberwise, designated, convenience, failable and required initialisers, and their order.
func initial(_ label: String, _ value: Int) -> Int {
    print("  default for \(label)")
    return value
}

struct Size {
    var width: Int
    var height = 10
}
extension Size {
    init(side: Int) { self.init(width: side, height: side) }
}
print(Size(width: 3).height, Size(width: 3, height: 4).height, Size(side: 7).height)

class Room {
    var doors = initial("doors", 1)
    let name: String
    required init(name: String) {
        self.name = name
        print("  Room.init sees \(describe())")
    }
    convenience init() {
        print("  convenience begins")
        self.init(name: "spare")
        doors += 1
    }
    convenience init?(number: Int) {
        if number <= 0 { return nil }
        self.init(name: "no. \(number)")
    }
    func describe() -> String { name }
}

class Suite: Room {
    var beds = initial("beds", 2)
    let floor: Int
    required init(name: String) {
        floor = 9
        print("  Suite.init before super")
        super.init(name: name)
        print("  Suite.init after super")
    }
    override func describe() -> String { "\(name) on floor \(floor) with \(beds) beds" }
}

print("doors:", Room().doors)
print("inherited convenience:", Suite().describe())
print("failed:", Suite(number: 0) == nil)
print("succeeded:", Room(number: 12)?.name ?? "none")

let kinds: [Room.Type] = [Room.self, Suite.self]
for kind in kinds { print("required:", kind.init(name: "attic").describe()) }

// RUN: %check-leaks
