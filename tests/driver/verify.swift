// RUN: not %apus -parse -verify %s 2> %t
// RUN: grep -c 'error: expected error not produced' %t | grep -x 1
// RUN: grep -c 'error: unexpected error: .final. is written twice' %t | grep -x 1
let fine = 1  // expected-error {{something}}
final final class Twice {}
