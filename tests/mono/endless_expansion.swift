// What growing types cannot do exactly is an error. tests/mono/growing has what they can.
// RUN: rm -rf %t && split-file %s %t
// RUN: not %apus -emit-mono-sil %t/metatypes.swift 2>&1 | %FileCheck %s --check-prefix=METATYPES
// RUN: not %apus -emit-mono-sil %t/layout.swift 2>&1 | %FileCheck %s --check-prefix=LAYOUT
// RUN: %apus -emit-mono-sil %t/bounded.swift | %FileCheck %s --check-prefix=BOUNDED

// METATYPES: metatypes.swift:2:{{[0-9]+}}: error: generic code whose types grow without end
// METATYPES: note: this needs 'nest(_:_:) <Int>'
// METATYPES: note: which needs 'nest(_:_:) <Int.Type>'
//--- metatypes.swift
func nest<T>(_ value: T, _ depth: Int) -> Int {
  depth == 0 ? 0 : 1 + nest(T.self, depth - 1)
}
print(nest(1, 2))

// LAYOUT: layout.swift:2:{{[0-9]+}}: error: using the bytes of a type that grows without end
//--- layout.swift
func size<T>(_ value: T, _ depth: Int) -> Int {
  depth == 0 ? withUnsafeBytes(of: value) { $0.count } : size((value, value), depth - 1)
}
print(size(1, 2))

// Growth that a fact about types cuts off is finite, and so is specialised in full.
// BOUNDED-NOT: _Deep
//--- bounded.swift
func widen<T>(_ value: T) -> Int {
  MemoryLayout<T>.size > 1000 ? MemoryLayout<T>.size : widen((value, value))
}
print(widen(1))
