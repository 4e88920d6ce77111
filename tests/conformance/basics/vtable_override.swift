// Class methods follow the dynamic type: overrides, super, final, class and static methods.
class Vehicle {
    var wheels: Int { 4 }
    func name() -> String { "vehicle" }
    func sound() -> String { "rumble" }
    final func summary() -> String { "\(name()) on \(wheels) wheels: \(sound())" }
    class func licence() -> String { "B" }
    static func registry() -> String { "register under " + licence() }
}

class Bicycle: Vehicle {
    override var wheels: Int { 2 }
    override func name() -> String { "bicycle" }
    func riders() -> Int { 1 }
    override class func licence() -> String { "none" }
}

final class Tandem: Bicycle {
    override func name() -> String { "long " + super.name() }
    override func sound() -> String { super.sound() + " and chatter" }
    override func riders() -> Int { super.riders() + 1 }
}

let garage: [Vehicle] = [Vehicle(), Bicycle(), Tandem()]
for vehicle in garage {
    print(vehicle.summary())
    if let bicycle = vehicle as? Bicycle {
        print("  riders \(bicycle.riders()), tandem \(bicycle is Tandem)")
    }
}
print(Vehicle.registry(), "|", Tandem.registry())
print(type(of: garage[1]).licence())

// Overloads, unlike overrides, are chosen from the static type.
func park(_ vehicle: Vehicle) { print("bay for", vehicle.name()) }
func park(_ bicycle: Bicycle) { print("rack for", bicycle.name()) }
park(garage[2])
park(Tandem())

// RUN: %check-leaks
