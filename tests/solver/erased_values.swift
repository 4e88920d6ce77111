// Values that meet on their way into an existential, and names that are both a property and a method.
struct Box { var width = 2.5 }
let missing: Box? = nil, present: Box? = Box()
let doubles = [1.5], words = ["a"], flag = true
let empty: Double? = nil

print(doubles.first ?? 0, words.last ?? "q", "text".last ?? "q")
print(missing?.width ?? 0, present?.width ?? 0, empty ?? 0)
print(flag ? 1 : 2.5, flag ? 1 : doubles[0], !flag ? doubles[0] : 1)
let width = missing?.width ?? 0
print(width)
