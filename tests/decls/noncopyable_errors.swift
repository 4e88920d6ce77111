// RUN: %apus -typecheck -verify %s
struct Token: ~Copyable {
  consuming func spend() {}
}
struct Copied { var token: Token }  // expected-error {{stored property of 'Copyable'-conforming struct 'Copied'}}
class Reference: ~Copyable {}  // expected-error {{classes cannot be '~Copyable'}}
protocol Plain {}
struct Conforming: ~Copyable, Plain {}  // expected-error {{type 'Conforming' does not conform to protocol}}

func unstated(_ token: Token) {}  // expected-error {{'Token' cannot be copied, so mark this parameter 'borrowing', 'consuming' or 'inout'}}
func identity<T>(_ value: T) {}
func generic(_ token: borrowing Token) { identity(token) }  // expected-error {{function 'identity' requires that}}
func erased(_ token: consuming Token) -> Any { token }  // expected-error {{noncopyable type 'Token' cannot be}}
func copied(_ token: borrowing Token) { _ = copy token }  // expected-error {{'copy' cannot be applied to}}
func listed() { _ = [Token()] }  // expected-error {{no array can hold 'Token', which cannot be copied}}
