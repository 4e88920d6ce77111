// Objects are released at the same points, in the same order, however their variables are optimised.
final class Noisy {
  let name: String
  var next: Noisy?
  init(_ name: String) { self.name = name }
  deinit { print("deinit", name) }
}

struct Pair {
  var first: Noisy
  var second: Noisy
  var count = 0
}

func scopes() {
  let a = Noisy("a")
  do {
    let b = Noisy("b")
    print("inner", b.name)
  }
  print("outer", a.name)
}

func reassign(_ flag: Bool) {
  var held = Noisy("old")
  if flag { held = Noisy("new") }
  print("holding", held.name)
}

func keptWhileUnlinked(_ owner: Noisy) {
  let child = owner.next
  owner.next = nil
  print("unlinked", child!.name)
}

func fields() {
  var pair = Pair(first: Noisy("first"), second: Noisy("second"))
  pair.first = Noisy("third")
  pair.count += 1
  print("pair", pair.count, pair.first.name, pair.second.name)
}

func loop() {
  var last: Noisy?
  for index in 0..<3 {
    let fresh = Noisy("n\(index)")
    if index != 1 { last = fresh }
    print("round", fresh.name)
  }
  print("last", last!.name)
}

func captured() {
  var held = Noisy("captured")
  let swap = { held = Noisy("replacement") }
  let before = held
  swap()
  print("swapped", before.name, held.name)
}

func weakly() {
  var strong: Noisy? = Noisy("weak")
  weak var observer = strong
  print("before", observer?.name ?? "nil", strong!.name)
  strong = nil
  print("after", observer?.name ?? "nil")
}

func conditionallyInitialised(_ flag: Bool) {
  let maybe: Noisy
  if flag {
    maybe = Noisy("maybe")
    print("made", maybe.name)
  }
  print("leaving")
}

func walk() {
  var node: Noisy? = Noisy("head")
  node!.next = Noisy("middle")
  node!.next!.next = Noisy("tail")
  while let current = node {
    node = current.next
    print("visit", current.name)
  }
}

scopes()
reassign(true)
reassign(false)
let owner = Noisy("owner")
owner.next = Noisy("child")
keptWhileUnlinked(owner)
fields()
loop()
captured()
weakly()
conditionallyInitialised(true)
conditionallyInitialised(false)
walk()
