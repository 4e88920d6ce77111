// Nothing is known of a global until the program runs, so none of this is rejected.
let zero = 0
var largest = Int16.max
func isWanted() -> Bool { CommandLine.arguments.count > 9 }
if isWanted() { largest += 1 }
print(largest)
print(1 / zero)
