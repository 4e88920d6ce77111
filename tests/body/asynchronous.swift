// What `await` changes about inference, and `async let`.
func load() -> String { "sync" }
func load() async -> String { "async" }
func perform(_ work: () -> Void) -> String { "sync" }
func perform(_ work: () async -> Void) async -> String { "async" }
func plain() -> String { load() }
func choose() async -> [String] { [await load(), perform {}, await perform { _ = await load() }] }
print(plain(), await choose())

struct Refused: Error {}
func pair(failing: Bool) async throws -> (Int, String) {
  if failing { throw Refused() }
  return (1, "one")
}
async let sorted = [3, 1, 2].sorted { $0 < $1 }
async let (number, name) = pair(failing: false)
print(await sorted, try await number, try await name)
do {
  async let failed = pair(failing: true)
  print(try await failed)
} catch { print(error) }

let widened: (Int) async -> Int? = { (n: Int) -> Int in n + 1 } as (Int) -> Int
print(await widened(1) as Any)

let stream = AsyncStream { continuation in
  for step in 1...3 { continuation.yield(step) }
  continuation.finish()
}
for await step in stream where step != 2 { print(step) }

func drain(_ events: any AsyncSequence) async throws { for try await event in events { print(event) } }
try await drain(AsyncThrowingStream<Int, any Error> { $0.yield(1); $0.finish() })
