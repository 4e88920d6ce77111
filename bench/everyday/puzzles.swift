// Dynamic programming, a sieve and backtracking, written as a script with global arrays.
let first = Array(String(repeating: "kitten sitting on a mitten ", count: 90))
let second = Array(String(repeating: "sitting kitten in a kitchen ", count: 80))
var table = [[Int]](repeating: [Int](repeating: 0, count: second.count + 1), count: first.count + 1)
for i in 1...first.count {
  for j in 1...second.count {
    table[i][j] = first[i - 1] == second[j - 1] ? table[i - 1][j - 1] + 1 : max(table[i - 1][j], table[i][j - 1])
  }
}

var isPrime = [Bool](repeating: true, count: 10_000_000)
for number in 2..<3163 where isPrime[number] {
  for multiple in stride(from: number * number, to: isPrime.count, by: number) { isPrime[multiple] = false }
}

var best = [Int](repeating: 0, count: 50_001)
for item in 1...500 {
  let (weight, value) = (item * 37 % 211 + 1, item * 91 % 307)
  for capacity in (weight...50_000).reversed() { best[capacity] = max(best[capacity], best[capacity - weight] + value) }
}

var queens: [Int] = []
func place(_ size: Int) -> Int {
  if queens.count == size { return 1 }
  var solutions = 0
  for column in 0..<size {
    let isSafe = queens.enumerated().allSatisfy { $1 != column && abs($1 - column) != queens.count - $0 }
    guard isSafe else { continue }
    queens.append(column)
    solutions += place(size)
    queens.removeLast()
  }
  return solutions
}

print(table[first.count][second.count], isPrime.dropFirst(2).filter { $0 }.count, best.last!, place(11))
