// RUN: %apus -typecheck -verify %s
// Valid Swift that is refused at its own line.
actor Counter {}  // expected-error {{an actor is not supported yet}}
func fetch() async {}  // expected-error {{an 'async' function is not supported yet}}
func run(_ work: () async -> Void) {}  // expected-error {{an 'async' function type is not supported yet}}
