// A type that holds bigger instances of itself is printed as deeply as the program can build it.
indirect enum Perfect<T> { case leaf(T), deeper(Perfect<(T, T)>) }
final class Chain<T> {
  let value: T
  var next: Chain<[T]>?
  init(_ value: T) { self.value = value }
}

print(Perfect.deeper(.deeper(.leaf(((1, 2), (3, 4))))), Perfect.leaf("a"))
dump(Perfect.deeper(.leaf((true, false))))
let chain = Chain(1)
chain.next = Chain([2])
dump(chain)
