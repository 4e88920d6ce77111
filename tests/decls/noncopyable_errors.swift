// RUN: %apus -typecheck -verify %s
struct Token: ~Copyable {
  consuming func spend() {}
}
struct Copied { var token: Token }  // expected-error {{stored property of 'Copyable'-conforming struct 'Copied'}}
class Reference: ~Copyable {}  // expected-error {{classes cannot be '~Copyable'}}
protocol Plain {}
struct Conforming: ~Copyable, Plain {}  // expected-error {{type 'Conforming' does not conform to protocol}}

func unstated(_ token: Token) {}  // expected-error {{parameter of noncopyable type 'Token' must specify ownership}}
func identity<T>(_ value: T) {}
func generic(_ token: borrowing Token) { identity(token) }  // expected-error {{function 'identity' requires that}}
func erased(_ token: consuming Token) -> Any { token }  // expected-error {{noncopyable type 'Token' cannot be}}
func copied(_ token: borrowing Token) { _ = copy token }  // expected-error {{'copy' cannot be applied to}}
func listed() { _ = [Token()] }  // expected-error {{array with noncopyable element type 'Token' is not supported}}
