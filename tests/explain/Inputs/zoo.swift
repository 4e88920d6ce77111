protocol Speaker { func speak() -> String; func greet() -> String }
extension Speaker {
  func greet() -> String { "hello" }
  func wave() -> String { "waves" }
}

class Animal: Speaker {
  let legs: Int
  var age = 0
  init(legs: Int) { self.legs = legs }
  func speak() -> String { "..." }
  final func sleep() {}
  @inline(never) func count() -> Int { legs }
}

class Dog: Animal {
  override func speak() -> String { super.speak() + "woof" }
  func greet() -> String { "wags" }
}

struct Robot: Speaker {
  var serial = (1, 2, 3, 4)
  func speak() -> String { "beep </script><img src=x onerror=alert(1)>" }
  func wave() -> String { "whirs" }
}

var kept: [Animal] = []

@inline(never) func chorus(_ animal: Animal, _ speaker: any Speaker) -> String {
  animal.sleep()
  animal.age += animal.legs
  return animal.speak() + speaker.speak() + speaker.wave()
}

@inline(never) func shortLived() -> Int {
  let brief = Animal(legs: 2)
  let lasting = Dog(legs: 4)
  kept.append(lasting)
  return brief.count()
}

@inline(never) func counter() -> () -> Int {
  var count = 0
  return { count += 1; return count }
}

func unused(_ animal: Animal) { _ = animal.speak() }

for _ in 0..<2 {
  print(shortLived(), chorus(kept[0], Robot()), chorus(Animal(legs: 6), kept[0]), counter()())
}
