// RUN: %apus -emit-sil -verify %s -o /dev/null
func looping() -> Int { while true {} }
func stopping(_ n: Int) -> Int { if n > 0 { return n }; fatalError() }
func constant() -> Int { if 1 < 2 { return 1 } }

func partial(_ n: Int) -> Int {
  if n > 0 { return 1 }
// expected-error@+1 {{control can reach the end of this global function without returning 'Int'}}
}

func escaping(_ n: Int) -> Int {
  while true { if n > 0 { break } }
// expected-error@+1 {{control can reach the end of this global function without returning 'Int'}}
}

func returning() -> Never {
  print(1)
  print(2)
// expected-error@+1 {{this global function returns 'Never', so control must not reach its end}}
}

func guarded(_ n: Int) {
  guard n > 0 else { fatalError() }
  guard n > 1 else {
    print(n)
  // expected-error@+1 {{control can reach the end of this 'guard' body; leave it with 'return', 'throw', 'break' or 'continue'}}
  }
}

struct Cell {
  var stored = 0
  var sign: Int {
    if stored > 0 { return 1 }
  // expected-error@+1 {{control can reach the end of this getter without returning 'Int'}}
  }
}

func absurd<T>(_: Never) -> T {}
let unreachable: (Never) -> Int = { _ in }
