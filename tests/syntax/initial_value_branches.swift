// `if` and `switch` as values where no function encloses them.
struct Settings<T> {
  static var level: Int? { 4 }
  var doubled: Int = if let level = Settings.level { [1, 2].map { $0 * level }[1] } else { 0 }
}
enum Names {
  static let size: String =
    switch Settings<Int>.level {
    case let level? where level > 3: "large \(level)"
    default: "small"
    }
}
print(Settings<Int>().doubled, Names.size)
