// Everyday uses of the library. This is never run: building Apus compiles the instances that it reaches, and
// programs link those instead of making them again. See docs/internals/specialisation.md.

public func everything(_ text: String, _ number: Int) {
  useInteger(number)
  useInteger(UInt8(number))
  useInteger(UInt32(number))
  useInteger(UInt64(number))
  useInteger(Int64(number))
  useDouble(Double(number))
  useText(text)
  useText(text[...])
  useString(text, text[...])
  useCharacter(text.first!)

  useOrdered(number)
  useOrdered(text)
  useOrdered(Double(number))
  useOrdered(text.first!)
  useOrdered(UInt8(number))
  useArray(text[...])
  useArray(true)
  useArray([number])
  useArray([text])
  useArray([Double(number)])
  useArray(Array(text))
  useArray((number, number))
  useArray(Optional(number))

  useSet(number)
  useSet(text)
  useSet(text.first!)
  useDictionary(number, number)
  useDictionary(number, text)
  useDictionary(number, [number])
  useDictionary(text, number)
  useDictionary(text, text)
  useDictionary(text, Double(number))
  useDictionary(text, [text])
  useDictionary(text.first!, number)
  _ = ([text: number].keys.sorted(), Set([text]).sorted(), Set([number]).sorted())
  print(text, number)
  debugPrint(text)
  _ = (readLine(), "\(text) \(number) \(Double(number)) \(true) \(text.first!) \(text[...])")
  precondition(number > 0, text)
}

func useInteger<T: FixedWidthInteger>(_ value: T) {
  _ = (value.description, String(value), String(value, radix: 2), T(value.description), T("1"[...], radix: 2))
  _ = (value.hashValue, value.isMultiple(of: 2), min(value, 1), max(value, 1), value.magnitude, value.signum())
  _ = (value.quotientAndRemainder(dividingBy: 2), T(1.5), Double(value), T.random(in: 0..<value))
}

func useDouble(_ value: Double) {
  _ = (value.description, value.debugDescription, Double("1"), value.hashValue, value.rounded(), value.rounded(.up))
  _ = (abs(value), min(value, 1), max(value, 1), Float(value).description, Double.random(in: 0..<value))
  for _ in stride(from: 0, to: value, by: 1) {}
  for _ in stride(from: 0, through: value, by: 1) {}
  let count = abs(Int(value))
  for _ in 0..<count {}
  for _ in 0...count {}
  for _ in (0..<count).reversed() {}
  for _ in (0...count).reversed() {}
  for _ in stride(from: 0, to: count, by: 1) {}
  for _ in stride(from: 0, through: count, by: 1) {}
  _ = (Array(0..<count), Array(0...count), (0..<count).contains(1), (0...count).contains(1), (0..<count).count)
}

func useText<Text: StringProtocol & RangeReplaceableCollection>(_ text: Text) {
  _ = (text.count, text.first, text.last, text.lowercased(), text.uppercased(), text.hashValue, Array(text))
  _ = (text.hasPrefix("a"), text.hasSuffix("a"), text.contains("a" as Character), text.firstIndex(of: "a"))
  _ = (text.prefix(1), text.suffix(1), text.dropFirst(), text.dropLast(), text.split(separator: " " as Character))
  _ = (text.index(text.startIndex, offsetBy: 1), text.distance(from: text.startIndex, to: text.endIndex))
  _ = (text == text, text < text, String(text), Int(text), Double(text), Array(text.utf8), text.lastIndex(of: "a"))
  _ = (text[text.startIndex...], text[..<text.endIndex], String(text.reversed()), Array(text.unicodeScalars))
  _ = ([text].joined(separator: ""), [text].joined())
  for _ in text {}
  for _ in text.enumerated() {}
}

func useString(_ text: String, _ part: Substring) {
  var copy = text + String(repeating: text, count: 2) + String(repeating: "a" as Character, count: 2)
  copy += text
  copy += part
  copy.append("a" as Character)
  copy.append(contentsOf: part)
  copy.insert("a", at: copy.startIndex)
  copy.reserveCapacity(1)
  _ = (copy.removeFirst(), copy.removeLast(), copy.popLast(), copy.remove(at: copy.startIndex), copy.contains(text))
  _ = (String(Array(text)), String(decoding: Array(text.utf8), as: UTF8.self), part == text, text.debugDescription)
  copy.removeAll()
}

func useCharacter(_ character: Character) {
  _ = (character.isLetter, character.isNumber, character.isWhitespace, character.isNewline, character.isPunctuation)
  _ = (character.isUppercase, character.isLowercase, character.isHexDigit, character.isASCII, character.asciiValue)
  _ = (character.wholeNumberValue, character.hexDigitValue, character.uppercased(), character.lowercased())
  _ = (String(character), character.debugDescription, Character(Unicode.Scalar(65 as UInt8)), Character("a" as String))
}

func useArray<Element>(_ element: Element) {
  var array = [element] + Array(repeating: element, count: 2)
  array.append(element)
  array += array
  array.append(contentsOf: array[1...])
  array.insert(element, at: 0)
  array.reserveCapacity(1)
  array.swapAt(0, 1)
  array.reverse()
  array[0] = element
  _ = (array.first, array.last, array.removeFirst(), array.removeLast(), array.popLast(), array.remove(at: 0))
  _ = (array.prefix(1), array.suffix(1), Array(array.dropFirst()), array.dropLast(), array[0..<1], array[..<1])
  _ = Array(array.reversed())
  for _ in array {}
  for _ in array[1...] {}
  for _ in array.enumerated() {}
  array.removeAll()
}

func useOrdered<Element: Comparable>(_ element: Element) {
  useArray(element)
  var array = [element].sorted()
  array.sort()
  _ = (array == array, array.contains(element), array.firstIndex(of: element), array.min(), array.max())
}

func useSet<Element: Hashable>(_ element: Element) {
  var set: Set = [element]
  _ = (set.insert(element), set.remove(element), set.contains(element), set == Set([element]))
  _ = (set.union(set), set.intersection(set), set.subtracting(set), set.isSubset(of: set), Array(set))
  for _ in set {}
}

func useDictionary<Key: Hashable, Value>(_ key: Key, _ value: Value) {
  var dictionary = [key: value]
  dictionary[key] = dictionary[key]
  dictionary[key, default: value] = dictionary[key, default: value]
  withUnsafeMutablePointer(to: &dictionary[key]) { _ in }
  withUnsafeMutablePointer(to: &dictionary[key, default: value]) { _ in }
  _ = (dictionary.updateValue(value, forKey: key), dictionary.removeValue(forKey: key))
  _ = (Array(dictionary.keys), Array(dictionary.values), Array(dictionary))
  for _ in dictionary {}
  dictionary.removeAll()
}
