// What specialisation cannot do exactly is an error at the user's line.
// RUN: rm -rf %t && split-file %s %t
// RUN: not %apus -emit-mono-sil %t/stored.swift 2>&1 | %FileCheck %s --check-prefix=STORED
// RUN: not %apus -typecheck %t/index.swift 2>&1 | %FileCheck %s --check-prefix=INDEX
// RUN: not %apus -emit-mono-sil %t/pack.swift 2>&1 | %FileCheck %s --check-prefix=PACK
// RUN: not %apus -emit-mono-sil %t/default.swift 2>&1 | %FileCheck %s --check-prefix=DEFAULT

// STORED: stored.swift:1:{{[0-9]+}}: error: a class that stores or inherits from an associated type that grows
//--- stored.swift
final class Cursor<C: Collection> { var last: C.Element? }
func nest<T>(_ value: T, _ depth: Int) -> AnyObject {
  depth == 0 ? Cursor<[T]>() : nest([value], depth - 1)
}
_ = nest(1, 2)

// INDEX: index.swift:2:{{[0-9]+}}: error: a key path's subscript needs 'Hashable' arguments
//--- index.swift
struct Table { subscript(row: (Int, Int)) -> Int { 0 } }
let path = \Table.[(1, 2)]

// PACK: pack.swift:1:{{[0-9]+}}: error: taking a pack out of a tuple that has other elements
//--- pack.swift
func split<each T>(_ all: (Int, repeat each T)) { let (first, rest) = all; print(first) }
split((1, 2, 3))

// DEFAULT: default.swift:4:{{[0-9]+}}: error: a default argument that uses the type of an existential that is changed
//--- default.swift
protocol Table {}
extension Table { subscript(name: String = "\(Self.self)") -> Int { get { 0 } set { print(name) } } }
extension Int: Table {}
func reset(_ table: inout any Table) { table[] = 0 }
var table: any Table = 1
reset(&table)
