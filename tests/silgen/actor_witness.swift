// A synchronous witness of an async requirement runs on its actor.
protocol Store { func next() async throws -> Int }
struct Full: Error {}
actor Counter: Store {
  var count = 0
  func next() throws -> Int {
    assertIsolated()
    if count == 100 { throw Full() }
    count += 1
    return count
  }
}
func drain(_ store: any Store) async -> Int {
  await withTaskGroup(of: Int.self) { group in
    for _ in 0..<120 { group.addTask { (try? await store.next()) ?? 0 } }
    return await group.reduce(0, +)
  }
}
print(await drain(Counter()))
