// RUN: %apus -emit-sil -verify %s -o %t
// A variable of top-level code needs a value before a function or closure mentions it.

var early: Int
func readsEarly() -> Int { early }  // expected-error {{'early' captured by a closure before being initialized}}
early = 1
func readsLater() -> Int { early }

let name: String
let greet = { print(name) }  // expected-error {{'name' captured by a closure before being initialized}}
name = "Ada"
let greetAgain = { print(name) }
