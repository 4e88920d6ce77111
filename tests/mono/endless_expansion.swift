// RUN: rm -rf %t && split-file %s %t
// RUN: not %apus -emit-mono-sil %t/recursion.swift 2>&1 | %FileCheck %s --check-prefix=RECURSION
// RUN: not %apus -emit-mono-sil %t/existential.swift 2>&1 | %FileCheck %s --check-prefix=EXISTENTIAL
// RUN: not %apus -emit-mono-sil %t/listeners.swift 2>&1 | %FileCheck %s --check-prefix=LISTENERS
// RUN: %apus -emit-mono-sil %t/bounded.swift -o /dev/null

// RECURSION: recursion.swift:2:{{[0-9]+}}: error: generic code whose types grow without end
// RECURSION: note: this needs 'nest(_:_:) <Int>'
// RECURSION: note: which needs 'nest(_:_:) <(Int, Int)>'
//--- recursion.swift
func nest<T>(_ value: T, _ depth: Int) -> Int {
  depth == 0 ? 0 : 1 + nest((value, value), depth - 1)
}
print(nest(1, 2))

// EXISTENTIAL: existential.swift:3:{{[0-9]+}}: error: generic code whose types grow without end
// EXISTENTIAL: note: which needs 'Shape.padded() <Padded<Dot>>'
//--- existential.swift
protocol Shape {}
struct Padded<Inner: Shape>: Shape { let inner: Inner }
extension Shape { func padded() -> any Shape { Padded(inner: self) } }
struct Dot: Shape {}
var shape: any Shape = Dot()
for _ in 0..<3 { shape = shape.padded() }

// With several wrappers the instances also multiply, which must not delay the error.
// LISTENERS: error: generic code whose types grow without end
//--- listeners.swift
struct Gate<Next> { let next: Next }
struct Tap<Next> { let next: Next }
struct Delay<Next> { let next: Next }
class Stream { func attach<Listener>(_ listener: Listener) {} }
final class Stage: Stream {
  let upstream = Stream()
  override func attach<Listener>(_ listener: Listener) {
    upstream.attach(Gate(next: listener))
    upstream.attach(Tap(next: listener))
    upstream.attach(Delay(next: listener))
  }
}
Stage().attach(1)

// Growth that a fact about types cuts off is finite.
//--- bounded.swift
func widen<T>(_ value: T) -> Int {
  MemoryLayout<T>.size > 1000 ? MemoryLayout<T>.size : widen((value, value))
}
print(widen(1))
