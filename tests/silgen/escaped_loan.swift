// A function may be copied during `withoutActuallyEscaping`, but it traps if one copy is left afterwards.
struct Failure: Error {}
var kept: ((inout Int) throws -> Void)?

func lend(_ change: (inout Int) throws -> Void, keeps: Bool) rethrows {
  try withoutActuallyEscaping(change) { change in
    kept = change
    defer { if !keeps { kept = nil } }
    var number = 1
    try change(&number)
    print(number)
  }
}

let step = CommandLine.arguments.count
lend({ $0 += step }, keeps: false)
print((try? lend({ _ in throw Failure() }, keeps: false)) == nil)
lend({ $0 += 2 }, keeps: true)
print("not reached")
