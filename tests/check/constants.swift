// RUN: %apus -emit-sil -verify %s -o /dev/null
func fitting(_ n: Int) -> Int {
  var total = Int.max
  total -= 1
  total += 1
  total = n
  total += 1
  return total + (Int.max &+ 1) + 0 / n
}

func trapping(_ n: Int) {
  let top: UInt8 = 255
  // expected-error@+1 {{'255 + 1' always overflows 'UInt8'}}
  print(top + 1)
  // expected-error@+1 {{division by zero}}
  print(n / 0)
  var low = Int8.min
  // expected-error@+1 {{'-128 - 1' always overflows 'Int8'}}
  low -= 1
  print(low)
}

func dead() {
  // expected-note@+1 {{the condition always has the same value}}
  if 1 > 2 {
    // expected-warning@+1 {{will never be executed}}
    print(1)
  }
}

func skippedOperand() -> Bool { 1 < 2 || 3 > 4 }
