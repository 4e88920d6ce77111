// A case that only returns what it has bound makes its `switch` consume the subject.
struct File: ~Copyable {
  let number: Int
  deinit { print("closed", number) }
}
enum Slot: ~Copyable {
  case empty, open(File), locked(Int, File)

  consuming func take() -> File? {
    switch self {
    case .open(let file): return file
    case .locked(_, let file): print("locked", file.number)
    case .empty: break
    }
    print("nothing")
    return nil
  }
}
func unwrap(_ file: consuming File?) -> File {
  switch file {
  case .some(let file): return file
  case .none: fatalError()
  }
}
print(unwrap(Slot.open(File(number: 1)).take()).number)
_ = Slot.locked(0, File(number: 2)).take()
