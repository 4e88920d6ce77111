// Top-level code that never awaits runs on the main thread, but has to say so to use the main actor.
@MainActor func title(_ number: Int) -> String {
  MainActor.preconditionIsolated()
  return "page \(number)"
}
MainActor.assumeIsolated { print(title(0), [1, 2].map { title($0) }) }
