// RUN: %apus -typecheck -verify %s
func fine() -> some Any { [leaf()] }
func leaf() -> some Any { 1 }
func even() -> some Any { odd() }  // expected-error {{this function has a 'some' type, but no value that says what it hides}}
func odd() -> some Any { [even()] }  // expected-error {{this function has a 'some' type, but no value that says what it hides}}
