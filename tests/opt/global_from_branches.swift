// A global that is stored once is not a constant just because one path to that store passes a constant.
@inline(never) func truth(_ value: Bool) -> Bool { value }
@inline(never) func report() { print(first, second) }

let first = truth(true) ? true : false
if first { print("first") }
let second = truth(false) ? true : false
if second { print("second") }
print(first, second)
report()
