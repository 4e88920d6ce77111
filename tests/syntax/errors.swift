// Each mistake is reported once, and parsing goes on after it.
// RUN: %apus -parse -verify %s

let a = 0b12  // expected-error {{'2' does not belong in this integer literal}}
let b = 1e+  // expected-error {{expected a digit in floating point exponent}}
let c = 0x1.8  // expected-error {{a hexadecimal fraction needs an exponent, such as 'p0'}}
let d = .5  // expected-error {{must start with a digit}}
let e = 'x'  // expected-error {{single-quoted string literal}}
let f = "\q"  // expected-error {{invalid escape sequence}}
let g = "\u{D800}"  // expected-error {{invalid unicode scalar}}
let h =1  // expected-error {{put a space on both sides of '=', or on neither}}
let i = [1, 2 3]  // expected-error {{expected ',' separator}}
let j = a ? b  // expected-error {{expected ':' after '? ...'}}
let operators = [+]  // expected-error {{an operator is a value here only in parentheses}}
let k = - a  // expected-error {{this operator has no left operand; if it is a prefix, remove the space after it}}
let l = $0  // expected-error {{'$0' and its like mean nothing outside a closure}}
let m = { x in $0 }  // expected-error {{this closure names its parameters, so it cannot use '$0' and its like}}
let n: Int -> Int  // expected-error {{put parentheses around a function type's parameter}}
let o: [Int = []  // expected-error {{expected ']' in array type}}
func project($value: Int) {}  // expected-error {{only a closure's parameter can have a name that starts with '$'}}
let class = 1  // expected-error {{keyword 'class' is reserved, so it cannot be a name}}
let p = """
  short
    """  // expected-error@-1 {{this line is indented less than the string's closing quotes}}
let q = #/(a+/#  // expected-error {{cannot parse regular expression: expected ')'}}
#warning("look here")  // expected-warning {{look here}}
#error("stop here")  // expected-error {{stop here}}
#endif  // expected-error {{this '#endif' has no '#if'}}

func body() {
  for var i = 0; i < 3; i += 1 {}  // expected-error {{Swift has no C-style 'for'; write 'for name in sequence'}}
  do {} while true  // expected-error {{use 'repeat-while' instead}}
    do throws(Never) {}  // expected-error {{a 'do' that says what it throws needs a 'catch'}}
  if {}  // expected-error {{missing condition in an 'if' statement}}
  case 1: break  // expected-error {{'case' is outside any 'switch'}}
  import Glibc  // expected-error {{this cannot be declared inside anything else}}
  switch a {
  default: break
  case 1: break  // expected-error {{'default' has to be the last case}}
  }
}

struct Members {
  print("no")  // expected-error {{expected a declaration, such as 'func' or 'var'}}
  case one  // expected-error {{'case' belongs in an enum or a 'switch'}}
  static static var twice = 0  // expected-error {{'static' is written twice}}
  let constant: Int { 1 }  // expected-error {{a computed property needs 'var'}}
  var untyped { 1 }  // expected-error {{a computed property needs its type written}}
  var lonely: Int { set {} }  // expected-error {{a setter needs a getter beside it}}
  var both: Int { get { 1 } didSet {} }  // expected-error {{observer cannot be provided together}}
  func late() -> Int throws {}  // expected-error {{'throws' may only occur before '->'}}
  func bare(x) {}  // expected-error {{expected ':' and a type after the parameter's name}}
}

protocol Requirements {
  func method() {}  // expected-error {{a required method has no body; put a default in an extension}}
  var property: Int { didSet }  // expected-error {{a requirement's accessors are 'get' and 'set'}}
}

let labelled: (a: Int) -> Void  // expected-error {{a function type has no labels; write '_' before 'a'}}
var $reserved = 1  // expected-error {{cannot declare entity named '$reserved': only the compiler makes names that start with '$'}}

enum Raw: Int {
  case empty()  // expected-error {{remove the empty parentheses from this case}}
  struct Type {}  // expected-error {{a member called 'Type' needs backticks, to tell it from the metatype}}
  case sum = 1 + 1  // expected-error {{a raw value has to be a plain literal}}
}
