// Sends race with swizzling, and always reach one of the two implementations.
import Foundation

class Coin: NSObject {
  @objc dynamic func heads() -> Int { 1 }
  @objc dynamic func tails() -> Int { 2 }
}
class Other { @objc dynamic func value() -> Int { 3 } }

var threads = [pthread_t](repeating: 0, count: 3)
for index in threads.indices {
  pthread_create(&threads[index], nil, { _ in
    let coin = Coin(), other = Other()
    for round in 0..<20_000 {
      precondition((1...2).contains(coin.heads()) && other.value() == 3)
      if round % 500 == 0 { _ = Selector("made\(round)") }
    }
    return nil
  }, nil)
}
for _ in 0..<2_000 {
  method_exchangeImplementations(
    class_getInstanceMethod(Coin.self, #selector(Coin.heads))!, class_getInstanceMethod(Coin.self, #selector(Coin.tails))!)
}
for thread in threads { pthread_join(thread, nil) }
print(Coin().heads(), Coin().tails())
