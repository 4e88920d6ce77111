// Continuations, streams and groups take their types from what their closures do.
import Dispatch
func a() async {
  await withCheckedContinuation { c in
    print(1)
    c.resume()
  }
  await withCheckedContinuation { c in DispatchQueue.global().async { print(2); c.resume() } }
  let x = await withCheckedContinuation { c in print(3); c.resume(returning: 4) }
  print(x)
  await withTaskGroup { g in
    for i in 0..<1 { g.addTask { print(i) } }
  }
  let y = await withTaskGroup { g in
    for i in 0..<3 { g.addTask { i * 2 } }
    var s = 0
    for await v in g { s += v }
    return s
  }
  print(y)
  let st = AsyncStream { c in for i in 0..<3 { c.yield(i) }; c.finish() }
  for await v in st { print(v) }
  try? await Task.sleep(until: .now + .milliseconds(2), clock: .continuous)
  try? await Task.sleep(until: .now + .milliseconds(2))
}
await a()
async let z = { () async -> Int in 1 }()
print(await z)
func b() async throws {
  let v = try await withCheckedThrowingContinuation { c in
    DispatchQueue.global().async {
      let n = CommandLine.arguments.count + 3
      if n > 3 { c.resume(returning: "s") } else { c.resume(throwing: CancellationError()) }
    }
  }
  print(v, [[1, 2], [3]].map { $0.map { x -> Int in let y = x * 2; return y } }, (1...2).map { i in (1...2).map { j in let k = i * j; return k } })
  print([1, 2].reduce(0) { a, b in [a, b].reduce(0) { let s = $0 + $1; return s } })
}
try await b()
