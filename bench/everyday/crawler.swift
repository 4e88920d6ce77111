// A crawler of made-up pages: a bounded task group, actors for the shared state, and a stream of progress.
struct Page: Sendable { let address: String, words: [String], links: [String] }

func fetch(_ address: String) async throws -> Page {
  try Task.checkCancellation()
  await Task.yield()
  let number = Int(address.split(separator: "/").last!)!
  return Page(address: address, words: (1...8).map { "word\(number * $0 % 997)" }, links: (1...3).map { "https://site.example/\((number * 3 + $0) % 30_000)" })
}

actor Frontier {
  private var seen: Set<String> = []
  func claim(_ address: String) -> Bool { seen.insert(address).inserted }
}

actor Index {
  private(set) var counts: [String: Int] = [:]
  func add(_ page: Page) { for word in page.words { counts[word, default: 0] += 1 } }
}

let frontier = Frontier(), index = Index()
let (progress, report) = AsyncStream.makeStream(of: Int.self)
let watcher = Task.detached { await progress.reduce(0, +) }
try await withThrowingTaskGroup(of: [String].self) { group in
  var waiting = ["https://site.example/0"], running = 0
  while running > 0 || !waiting.isEmpty {
    while running < 16, let address = waiting.popLast() {
      guard await frontier.claim(address) else { continue }
      running += 1
      group.addTask {
        let page = try await fetch(address)
        await index.add(page)
        report.yield(page.words.count)
        return page.links
      }
    }
    guard let links = try await group.next() else { break }
    waiting += links
    running -= 1
  }
}
report.finish()
print(await watcher.value, await index.counts.count)
