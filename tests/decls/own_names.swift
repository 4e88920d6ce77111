// A global can name itself in its closure, and a non-escaping function can be renamed through a tuple.
let factorial = { (n: Int) -> Int in n < 2 ? 1 : n * factorial(n - 1) }
var remaining = 2
let countDown = {
  remaining -= 1
  if remaining > 0 { countDown() }
}
countDown()
print(factorial(5), remaining)

func both(_ first: () -> Int, _ second: () -> Int) -> Int {
  let (a, b) = (second, first)
  let pair = (run: first, weight: 100)
  return a() * 10 + b() + pair.run() * pair.weight
}
print(both({ remaining + 1 }, { 2 }))

func image(_ start: UnsafeRawPointer = #dsohandle) -> UnsafeRawPointer { start }
print(image() == #dsohandle, type(of: #dsohandle))
