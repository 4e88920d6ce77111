// Compares and describes values through `Mirror`, as test and logging helpers do.
enum Status { case draft, published(year: Int) }

struct Author {
  var name: String
  var age: Int?
}

final class Book {
  var title: String
  var author: Author
  var tags: [String]
  var status: Status

  init(_ number: Int) {
    title = "Volume \(number)"
    author = Author(name: "Writer \(number % 13)", age: number % 3 == 0 ? nil : 30 + number % 40)
    tags = ["fiction", "tag \(number % 5)"]
    status = number % 2 == 0 ? .draft : .published(year: 1990 + number % 30)
  }
}

func flatten(_ value: Any, path: String, into fields: inout [String: String]) {
  let mirror = Mirror(reflecting: value)
  if mirror.children.isEmpty { fields[path] = String(describing: value) }
  for (index, child) in mirror.children.enumerated() {
    flatten(child.value, path: path + "." + (child.label ?? String(index)), into: &fields)
  }
}

var differences = 0
var length = 0
var previous: [String: String] = [:]
for number in 0..<8000 {
  let book = Book(number)
  var fields: [String: String] = [:]
  flatten(book, path: "book", into: &fields)
  differences += fields.filter { previous[$0.key] != $0.value }.count
  length += "\(book.status) \(type(of: book.author))".count
  previous = fields
}
print(differences, length)
