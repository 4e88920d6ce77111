// RUN: %apus -emit-sil -verify %s -o /dev/null
func looping() -> Int { while true {} }
func stopping(_ n: Int) -> Int { if n > 0 { return n }; fatalError() }
func constant() -> Int { if 1 < 2 { return 1 } }

func partial(_ n: Int) -> Int {
  if n > 0 { return 1 }
}  // expected-error {{control can reach the end of this global function without returning 'Int'}}

func escaping(_ n: Int) -> Int {
  while true { if n > 0 { break } }
}  // expected-error {{missing return in global function}}

func returning() -> Never {
  print(1)
  print(2)
}  // expected-error {{uninhabited return type 'Never'}}

func guarded(_ n: Int) {
  guard n > 0 else { fatalError() }
  guard n > 1 else {
    print(n)
  }  // expected-error {{'guard' body must not fall through}}
}

struct Cell {
  var stored = 0
  var sign: Int {
    if stored > 0 { return 1 }
  }  // expected-error {{missing return in getter}}
}
