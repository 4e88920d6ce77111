// The access that a dispatched accessor begins is still in progress while its caller uses what it yields.
protocol Holder: AnyObject { var value: Int { get set } }
final class First: Holder { var value = 1 }
final class Second: Holder { var value = 2 }

func add(_ total: inout Int, from other: Holder) { total += other.value }

let holders: [Holder] = [First(), Second()]
add(&holders[0].value, from: holders[1])
print(holders[0].value)
add(&holders[1].value, from: holders[1])
print("unreached")
