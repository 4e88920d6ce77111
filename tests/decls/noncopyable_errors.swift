// RUN: %apus -typecheck -verify %s
struct Token: ~Copyable {
  consuming func spend() {}
}
// expected-error@+1 {{stored property of 'Copyable'-conforming struct 'Copied' has non-Copyable type 'Token'}}
struct Copied { var token: Token }
// expected-error@+1 {{classes cannot be '~Copyable'}}
class Reference: ~Copyable {}
protocol Plain {}
// expected-error@+1 {{'Conforming' cannot be copied, which this protocol requires}}
struct Conforming: ~Copyable, Plain {}

// expected-error@+1 {{'Token' cannot be copied, so mark this parameter 'borrowing', 'consuming' or 'inout'}}
func unstated(_ token: Token) {}
func identity<T>(_ value: T) {}
// expected-error@+1 {{function 'identity' requires that 'Token' conform to 'Copyable'}}
func generic(_ token: borrowing Token) { identity(token) }
// expected-error@+1 {{'Token' cannot be copied, so 'Any' cannot hold it}}
func erased(_ token: consuming Token) -> Any { token }
// expected-error@+1 {{this value cannot be copied, even with 'copy'}}
func copied(_ token: borrowing Token) { _ = copy token }
// expected-error@+1 {{no array can hold 'Token', which cannot be copied}}
func listed() { _ = [Token()] }
// expected-error@+2 {{'Token' cannot be copied, so it cannot be cast}}
// expected-warning@+1 {{this cast always fails, since 'Token' and 'Int' are unrelated}}
func cast(_ token: consuming Token) { _ = token as? Int }
