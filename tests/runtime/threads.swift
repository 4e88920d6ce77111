// Counts, weak references, lazy globals and the allocator, on several threads that free each other's objects.
typealias Start = @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer?
@_silgen_name("pthread_create")
func startThread(_: UnsafeMutablePointer<UInt>, _: UnsafeRawPointer?, _: Start, _: UnsafeMutableRawPointer?) -> Int32
@_silgen_name("pthread_join") func joinThread(_: UInt, _: UnsafeRawPointer?) -> Int32

final class Item {
  let numbers: [Int]
  init(_ number: Int) { numbers = [number, 1] }
}
enum Shared {
  static var initialisations = 0
  static let item: Item = {
    initialisations += 1
    return Item(7)
  }()
}
final class Job {
  var inherited: [Item]
  weak var watched: Item?
  var sum = 0
  init(watching item: Item) {
    inherited = (0..<5000).map { Item($0) } + [item]
    watched = item
  }

  func run() {
    for round in 0..<20000 {
      let copies = [Shared.item, Item(round), watched!]
      sum += copies.reduce(0) { $0 + $1.numbers[1] }
    }
    inherited = []
    for _ in 0..<2000 { _ = watched?.numbers.count }
  }
}

func makeJobs() -> [Job] {
  let item = Item(0)
  return (0..<4).map { _ in Job(watching: item) }
}

func run() {
  let jobs = makeJobs()
  var threads = [UInt](repeating: 0, count: jobs.count)
  for index in jobs.indices {
    let start: Start = {
      Unmanaged<Job>.fromOpaque($0!).takeRetainedValue().run()
      return nil
    }
    _ = startThread(&threads[index], nil, start, Unmanaged.passRetained(jobs[index]).toOpaque())
  }
  for thread in threads { _ = joinThread(thread, nil) }
  print(jobs.map { $0.sum }, jobs[0].watched == nil, Shared.initialisations)
}
run()
