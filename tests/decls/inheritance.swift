// RUN: %apus -typecheck -verify %s
// Inheritance clauses, raw values and nesting.
final class Sealed {}
class First {}
class Second {}
struct Plain {}
protocol Marked {}

class FromSealed: Sealed {}  // expected-error {{inheritance from a final class 'Sealed'}}
class FromBoth: First, Second {}  // expected-error {{multiple inheritance from classes 'First' and 'Second'}}
class Late: Marked, First {}  // expected-error {{superclass 'First' must appear first in the inheritance clause}}
class FromStruct: Plain {}  // expected-error {{inheritance from non-protocol, non-class type 'Plain'}}
struct FromClass: First {}  // expected-error {{inheritance from non-protocol type 'First'}}
class Itself: Itself {}  // expected-error {{'Itself' inherits from itself}}
protocol Loop: Loop {}  // expected-error {{protocol 'Loop' refines itself}}
struct Object: AnyObject {}  // expected-error {{only protocols can inherit from 'AnyObject'}}

protocol Other {}
extension Marked: Other {}  // expected-error {{extension of protocol 'Marked' cannot have an inheritance clause}}
extension Missing {}  // expected-error {{cannot find type 'Missing' in scope}}

protocol Outer {
  struct Inner {}  // expected-error {{type 'Inner' cannot be nested in protocol 'Outer'}}
}

func generic<T>(_ x: T) {
  struct Local {}  // expected-error {{type 'Local' cannot be nested in generic function 'generic(_:)'}}
}

enum Repeated: Int {
  case a = 1
  case b = 0
  case c  // expected-error {{raw value for enum case is not unique}}
}

enum Payload: Int {  // expected-error {{'Payload' declares raw type 'Int', but does not conform to}}
  case a(Int)  // expected-error {{enum with raw type cannot have cases with arguments}}
}

enum Mistyped: Int {  // expected-error {{'Mistyped' declares raw type 'Int', but does not conform to}}
  case a = "x"  // expected-error {{cannot convert this literal to raw type 'Int'}}
}

enum Letters: Character {  // expected-error {{'Letters' declares raw type 'Character', but does not conform to}}
  case a = "a"
  case b = "bb"  // expected-error {{cannot convert this literal to raw type 'Character'}}
}

enum Fractions: Double {  // expected-error {{'Fractions' declares raw type 'Double', but does not conform to}}
  case a = 0.5
  case b  // expected-error {{enum case must declare a raw value when the preceding raw value is not an integer}}
}

enum NoRawType {
  case a = 1  // expected-error {{enum case cannot have a raw value if the enum does not have a raw type}}
}

enum Unwritable: Plain {  // expected-error {{raw type 'Plain' is not expressible by a string, integer, or}}
  case a
}
