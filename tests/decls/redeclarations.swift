// RUN: %apus -typecheck -verify %s
// Declarations that no use could tell apart, and their nearest legal neighbours.
func load() {}
func load() throws {}  // expected-error {{invalid redeclaration of 'load()'}}
func load() -> Int { 1 }
func load(from: Int) {}

func first<T: Equatable>(_ x: T) {}
func first<U>(_ y: U) where U: Equatable {}  // expected-error {{invalid redeclaration of 'first(_:)'}}
func first<T: Hashable>(_ x: T) {}

struct Shape {}
class Shape {}  // expected-error {{invalid redeclaration of 'Shape'}}

struct Point {
  var x: Int
  var x: Double { 2 }  // expected-error {{invalid redeclaration of 'x'}}
  static var x: Int { 1 }
  func x(scaled: Int) {}
  subscript(i: Int) -> Int { 1 }
  subscript(j: Int) -> Int { 2 }  // expected-error {{invalid redeclaration of 'subscript(_:)'}}
}

struct Size { var width: Int }
extension Size {
  init(width: Int) { self.width = width }  // expected-error {{invalid redeclaration of synthesized initializer}}
}

enum Light {
  case on
  case on  // expected-error {{invalid redeclaration of 'on'}}
  var off: Bool { false }
  case off
}

struct Box<T> {}
extension Box where T == Int { var label: String { "" } }
extension Box where T == Bool { var label: String { "" } }

protocol Named { var name: String { get } }
extension Named { var name: String { "" } }

struct Pair<A, A> {}  // expected-error {{invalid redeclaration of 'A'}}
