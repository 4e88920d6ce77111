// RUN: %apus -typecheck -verify %s
// Inheritance clauses, raw values and nesting.
final class Sealed {}
class First {}
class Second {}
struct Plain {}
protocol Marked {}

class FromSealed: Sealed {}  // expected-error {{inheritance from a final class 'Sealed'}}
class FromBoth: First, Second {}  // expected-error {{no class inherits from both 'First' and 'Second'}}
class Late: Marked, First {}  // expected-error {{put the superclass 'First' before the class's protocols}}
class FromStruct: Plain {}  // expected-error {{inheritance from non-protocol, non-class type 'Plain'}}
struct FromClass: First {}  // expected-error {{inheritance from non-protocol type 'First'}}
class Itself: Itself {}  // expected-error {{'Itself' inherits from itself}}
protocol Loop: Loop {}  // expected-error {{protocol 'Loop' refines itself}}
struct Object: AnyObject {}  // expected-error {{'AnyObject' can be listed only by a protocol or a class}}

protocol Other {}
extension Marked: Other {}  // expected-error {{an extension cannot make protocol 'Marked' inherit from anything}}
extension Missing {}  // expected-error {{cannot find type 'Missing' in scope}}

protocol Outer {
  struct Inner {}  // expected-error {{'Inner' cannot be declared inside the protocol 'Outer'}}
}

func generic<T>(_ x: T) {
  struct Local {}  // expected-error {{'Local' cannot be declared inside 'generic(_:)', which is generic}}
}

enum Repeated: Int {
  case a = 1
  case b = 0
  case c  // expected-error {{two cases have this raw value}}
}

enum Payload: Int {
  case a(Int)  // expected-error {{a case cannot have a payload when its enum has a raw type}}
}

enum Mistyped: Int {
  case a = "x"  // expected-error {{cannot convert this literal to raw type 'Int'}}
}

enum Letters: Character {
  case a = "a"
  case b = "bb"  // expected-error {{cannot convert this literal to raw type 'Character'}}
}

enum Fractions: Double {
  case a = 0.5
  case b  // expected-error {{this case needs a raw value, since there is no integer to count on from}}
}

enum NoRawType {
  case a = 1  // expected-error {{this case has a raw value, but its enum names no raw type}}
}

enum Unwritable: Plain {  // expected-error {{'Plain' cannot be a raw type, since no number or string literal makes one}}
  case a
}
