// Top-level code that never awaits runs on the main thread, and may use the main actor.
@MainActor func title(_ number: Int) -> String {
  MainActor.preconditionIsolated()
  return "page \(number)"
}
print(title(0), [1, 2].map { title($0) })
