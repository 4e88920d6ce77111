// Computed, observed, lazy and static properties, and when each one's code runs.
class Thermostat {
    var celsius = 20 {
        willSet { print("  base will set \(celsius) -> \(newValue)") }
        didSet { print("  base did set \(oldValue) -> \(celsius)") }
    }
    var fahrenheit: Int {
        get { celsius * 9 / 5 + 32 }
        set { celsius = (newValue - 32) * 5 / 9 }
    }
    lazy var firstReading: String = {
        print("  taking the first reading")
        return "\(celsius) degrees"
    }()
    init() { celsius = 18 }
}

class SmartThermostat: Thermostat {
    override var celsius: Int {
        willSet { print("  sub will set \(newValue)") }
        didSet { print("  sub did set, was \(oldValue)") }
    }
    override init() {
        super.init()
        celsius = 21
    }
}

print("own initialiser")
let plain = Thermostat()
print("through a computed property")
plain.fahrenheit = 212
print("lazy")
print(plain.firstReading)
plain.celsius += 1
print(plain.firstReading, plain.fahrenheit)
print("subclass initialiser")
let smart = SmartThermostat()
smart.firstReading = "preset"
print(smart.firstReading)

final class Boiler {
    static let shared = Boiler()
    static var starts = 0
    var pressure = 1
    private init() {
        Boiler.starts += 1
        print("  boiler installed")
    }
}
print("starts before use: \(Boiler.starts)")
Boiler.shared.pressure += 1
Boiler.shared.pressure += 1
print("starts \(Boiler.starts), pressure \(Boiler.shared.pressure)")

// RUN: %check-leaks
