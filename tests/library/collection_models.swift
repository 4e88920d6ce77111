// Seeded operations on each collection, held against a plain model. Copies must never see later changes.
struct Generator {
  var state: UInt64
  mutating func next(below bound: Int) -> Int {
    state = state &* 6364136223846793005 &+ 1442695040888963407
    return Int(state >> 33) % bound
  }
}

func name(_ number: Int) -> String { "a name too long to be small \(number)" }

func dictionaryAndSet(keys: Int, spacing: Int) -> Int {
  var random = Generator(state: UInt64(keys))
  var dictionary: [Int: String] = [:]
  var set = Set<String>()
  var model = [String?](repeating: nil, count: keys)
  var copy = dictionary
  var copiedModel = model
  for step in 0..<4000 {
    let key = random.next(below: keys)
    switch random.next(below: 6) {
    case 0, 1:
      precondition(dictionary.updateValue(name(step), forKey: key * spacing) == model[key])
      precondition(set.insert(name(key)).inserted == (model[key] == nil))
      model[key] = name(step)
    case 2:
      precondition(dictionary.removeValue(forKey: key * spacing) == model[key])
      precondition((set.remove(name(key)) == nil) == (model[key] == nil))
      model[key] = nil
    case 3:
      dictionary[key * spacing]?.append("!")
      model[key]?.append("!")
    case 4:
      dictionary[key * spacing, default: "?"] += "+"
      set.insert(name(key))
      model[key] = (model[key] ?? "?") + "+"
    default:
      precondition(copy[key * spacing] == copiedModel[key])
      copy = dictionary
      copiedModel = model
    }
    precondition(set.count == dictionary.count && set.contains(name(key)) == (model[key] != nil))
  }
  precondition(dictionary.values.sorted() == model.compactMap { $0 }.sorted())
  return dictionary.count
}

for keys in [1, 7, 60, 900] { print(dictionaryAndSet(keys: keys, spacing: 1), dictionaryAndSet(keys: keys, spacing: 1 << 32)) }

/// Edits a collection at random, beside a model that is rebuilt one element at a time.
func edit<C: RangeReplaceableCollection>(_ start: C, element: (Int) -> C.Element) -> Int where C.Element: Equatable {
  var random = Generator(state: 5)
  var subject = start
  var model = start.map { $0 }
  for step in 0..<600 {
    let copy = step % 3 == 0 ? subject : C()
    let before = model
    let lower = random.next(below: model.count + 1)
    let upper = min(lower + random.next(below: 4), model.count)
    let added = (0..<random.next(below: 5)).map { element(step + $0) }
    let first = subject.index(subject.startIndex, offsetBy: lower)
    subject.replaceSubrange(first..<subject.index(first, offsetBy: upper - lower), with: added)
    model = []
    for offset in 0...before.count {
      if offset == lower { for item in added { model.append(item) } }
      if offset < before.count && (offset < lower || offset >= upper) { model.append(before[offset]) }
    }
    if step % 5 == 0 {
      subject.append(element(step))
      model.append(element(step))
      precondition(subject.removeFirst() == model.removeFirst())
    }
    precondition(subject.count == model.count && subject.elementsEqual(model))
    precondition(step % 3 != 0 || copy.elementsEqual(before))
  }
  return subject.count
}

let letters: [Character] = ["a", "é", "e\u{301}", "語", "👩‍👧", "\r\n", "Z"]
print(edit([String](), element: name), edit([1, 2, 3, 4][1..<3]) { $0 }, edit(ContiguousArray<String>(), element: name))
print(edit("") { letters[$0 % 7] }, edit("substring".dropFirst(3).dropLast()) { letters[$0 % 7] })
