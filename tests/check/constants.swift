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
  print(top + 1)  // expected-error {{'255 + 1' always overflows 'UInt8'}}
  print(n / 0)  // expected-error {{division by zero}}
  var low = Int8.min
  low -= 1  // expected-error {{arithmetic operation '-128 - 1' (on type 'Int8')}}
  print(low)
}

func dead() {
  if 1 > 2 {  // expected-note {{the condition always has the same value}}
    print(1)  // expected-warning {{will never be executed}}
  }
}
