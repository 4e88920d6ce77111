// Each mistake is reported once, and parsing goes on after it.
// RUN: %apus -parse -verify %s

let a = 0b12  // expected-error {{'2' is not a valid digit in integer literal}}
let b = 1e+  // expected-error {{expected a digit in floating point exponent}}
let c = 0x1.8  // expected-error {{must end with an exponent}}
let d = .5  // expected-error {{must start with a digit}}
let e = 'x'  // expected-error {{single-quoted string literal}}
let f = "\q"  // expected-error {{invalid escape sequence}}
let g = "\u{D800}"  // expected-error {{invalid unicode scalar}}
let h =1  // expected-error {{'=' must have consistent whitespace}}
let i = [1, 2 3]  // expected-error {{expected ',' separator}}
let j = a ? b  // expected-error {{expected ':' after '? ...'}}
let k = - a  // expected-error {{unary operator cannot be separated}}
let l = $0  // expected-error {{not contained in a closure}}
let m = { x in $0 }  // expected-error {{has explicit arguments}}
let n: Int -> Int  // expected-error {{require parentheses}}
let o: [Int = []  // expected-error {{expected ']' in array type}}
let class = 1  // expected-error {{keyword 'class' cannot be used as an identifier}}
let p = """
  short
    """  // expected-error@-1 {{insufficient indentation}}
let q = #/(a+/#  // expected-error {{cannot parse regular expression: expected ')'}}
#warning("look here")  // expected-warning {{look here}}
#error("stop here")  // expected-error {{stop here}}
#endif  // expected-error {{unexpected conditional compilation block terminator}}

func body() {
  for var i = 0; i < 3; i += 1 {}  // expected-error {{C-style for statement}}
  do {} while true  // expected-error {{use 'repeat-while' instead}}
  if {}  // expected-error {{missing condition in an 'if' statement}}
  case 1: break  // expected-error {{can only appear inside a 'switch'}}
  import Glibc  // expected-error {{only valid at file scope}}
  switch a {
  default: break
  case 1: break  // expected-error {{cannot appear after the 'default'}}
  }
}

struct Members {
  print("no")  // expected-error {{expected declaration}}
  case one  // expected-error {{not allowed outside of an enum}}
  static static var twice = 0  // expected-error {{duplicate modifier}}
  let constant: Int { 1 }  // expected-error {{'let' declarations cannot be computed}}
  var untyped { 1 }  // expected-error {{must have an explicit type}}
  var lonely: Int { set {} }  // expected-error {{must also have a getter}}
  var both: Int { get { 1 } didSet {} }  // expected-error {{observer cannot be provided together}}
  func late() -> Int throws {}  // expected-error {{'throws' may only occur before '->'}}
  func bare(x) {}  // expected-error {{expected ':' following argument label}}
}

protocol Requirements {
  func method() {}  // expected-error {{protocol methods must not have bodies}}
  var property: Int { didSet }  // expected-error {{expected get or set}}
}

let labelled: (a: Int) -> Void  // expected-error {{function types cannot have argument labels}}
var $reserved = 1  // expected-error {{the '$' prefix is reserved}}

enum Raw: Int {
  case empty()  // expected-error {{at least one associated value}}
  struct Type {}  // expected-error {{must not be named 'Type'}}
  case sum = 1 + 1  // expected-error {{must be a literal}}
}
