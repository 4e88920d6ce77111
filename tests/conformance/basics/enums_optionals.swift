// Enums with raw values and payloads, switch patterns, and the ways to unwrap an Optional.
enum Weekday: Int {
    case monday = 1, tuesday, wednesday, saturday = 6, sunday
    var isWeekend: Bool { self == .saturday || self == .sunday }
}
print(Weekday.wednesday.rawValue, Weekday(rawValue: 7)!.isWeekend, Weekday(rawValue: 4) == nil)

enum Payment {
    case cash
    case card(number: String, cents: Int)
    case voucher(Double)
}

func describe(_ payment: Payment) -> String {
    switch payment {
    case .cash: return "cash"
    case .card(_, 0): return "card check"
    case let .card(number, cents) where cents > 5000: return "\(number) needs a PIN"
    case .card(let number, let cents): return "\(cents) from \(number)"
    case .voucher(let value): return "voucher for \(value)"
    }
}
let payments: [Payment] = [
    .cash, .card(number: "4242", cents: 0), .card(number: "1881", cents: 9900),
    .card(number: "7007", cents: 350), .voucher(12.5),
]
for payment in payments { print(describe(payment)) }

func firstVoucher(in payments: [Payment]) -> Double? {
    for payment in payments {
        if case .voucher(let value) = payment { return value }
    }
    return nil
}
if let value = firstVoucher(in: payments) { print("found \(value)") }
print(firstVoucher(in: [.cash]) ?? -1)

struct Address { var flat: Int? }
struct Customer { var address: Address? }

func flatLabel(_ customer: Customer?) -> String {
    guard let flat = customer?.address?.flat else { return "no flat" }
    return "flat \(flat)"
}
var customer = Customer()
customer.address?.flat = 4
print(flatLabel(nil), flatLabel(customer))
customer.address = Address()
customer.address?.flat = 4
print(flatLabel(customer), customer.address!.flat! + 1, customer.address?.flat == 4)

// RUN: %check-leaks
