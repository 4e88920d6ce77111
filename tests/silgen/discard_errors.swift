// RUN: %apus -typecheck -suppress-warnings -verify %s
struct Plain: ~Copyable {
  // expected-error@+1 {{'discard' needs a noncopyable type that has a deinitializer}}
  consuming func drop() { discard self }
}
struct File: ~Copyable {
  // expected-error@+1 {{'discard' can only appear in a 'consuming' method}}
  func drop() { discard self }
  consuming func close() { discard self }
  deinit {}
}
