// Declarations that differ only in their effects.
struct Feed {
  var items = [1]
  func items() async -> [Int] { items + [2] }
}
print(await Feed().items(), Feed().items as [Int])

class Job { func run() -> Int { 1 } }
final class SafeJob: Job { override func run() throws(Never) -> Int { 2 } }
print((SafeJob() as Job).run())
