// What specialisation cannot do exactly is an error at the user's line.
// RUN: rm -rf %t && split-file %s %t
// RUN: not %apus -emit-mono-sil %t/stored.swift 2>&1 | %FileCheck %s --check-prefix=STORED
// RUN: not %apus -typecheck %t/index.swift 2>&1 | %FileCheck %s --check-prefix=INDEX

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
