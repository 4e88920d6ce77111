// RUN: %check-leaks
protocol Named: AnyObject { var name: String { get } }

final class Person: Named {
  let name: String
  weak var friend: Person?
  unowned var boss: Person?
  init(_ name: String) { self.name = name }
  deinit { print("bye", name, friend?.name ?? "alone") }
}

struct Watcher {
  weak var named: (any Named)?
  var copies = 0
}

func run() {
  var ann: Person? = Person("a name too long to be stored inline")
  let bob = Person("Bob")
  bob.friend = ann
  ann!.friend = ann
  ann!.boss = bob
  let watchers = [Watcher(named: ann), Watcher(named: bob), Watcher()]
  var copy = watchers
  copy[0].copies += 1
  print(bob.friend!.boss!.name, isKnownUniquelyReferenced(&ann))
  ann = nil
  for watcher in watchers + copy { print(watcher.named?.name ?? "gone") }
  print(bob.friend == nil, bob.boss == nil)
  withExtendedLifetime(bob) {}
}
run()
