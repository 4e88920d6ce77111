// A trap in an assignment through a subscript names the line of the assignment.
var numbers = [1]
numbers[0] = 2
print(numbers[0])
let end = numbers.count
numbers[end] = 3
