// A mistake is reported where it is, and in terms of what was meant.
// RUN: %apus -typecheck -verify -suppress-warnings %s
struct User { var name: String; let age: Int; var tags: [String] = [] }
protocol Named {}
enum Shape { case dot, line(Int) }

func chains(numbers: [Int]) {
  _ = numbers
    .map { $0 * 2 }
    .filter { $0 }  // expected-error {{expected the closure to give 'Bool', but found 'Int'}}
    .count
  _ = numbers.first(where: { $0 })  // expected-error {{expected the closure to give 'Bool', but found 'Int'}}
  // expected-error@+1 {{'first' is a member of what this function returns, so it has to be called first}}
  _ = numbers.sorted.first
  for _: String in numbers {}  // expected-error {{expected an element of type 'String', but found 'Int'}}
}

func values(user: inout User, users: [User], shape: Shape) {
  _ = User(
    name: "a",  // expected-error {{this call gives nothing for the parameter 'age'}}
    tags: [])
  user[keyPath: \.name] = 1  // expected-error {{expected a value of type 'String' to assign, but found 'Int'}}
  // expected-error@+2 {{expected a value of the declared type '[String : Int]', but found '[_]'}}
  // expected-note@+1 {{an empty dictionary is written '[:]'}}
  let _: [String: Int] = []
  // expected-error@+2 {{expected a value of the declared type 'any Named', but found 'Int'}}
  // expected-note@+1 {{'Int' does not conform to 'Named'}}
  let _: Named = user.age
  // expected-error@+2 {{no '==' takes two operands of type 'Shape'}}
  // expected-note@+1 {{'Shape' does not conform to 'Equatable'}}
  _ = shape == .dot
  // expected-error@+2 {{no '==' takes two operands of type '[User]'}}
  // expected-note@+1 {{'[User]' does not conform to 'Equatable'}}
  _ = users == users
}

struct Lazy<Value> { var make: () -> Value }
func closures(user: User) {
  _ = Lazy {
    let name = user.title  // expected-error {{value of type 'User' has no member 'title'}}
    return name
  }
  _ = String(describing: user.tags.first.map { tag in
    let size = tag.size  // expected-error {{value of type 'String' has no member 'size'}}
    return size
  }!)
  user.tags.each { tag in  // expected-error {{value of type '[String]' has no member 'each'}}
    print(tag.count)
    print(missing)  // expected-error {{cannot find 'missing' in scope}}
  }
}

func lines(users: [User], run: (() -> Void) -> Void) {
  // expected-error@+2 {{a mutating method needs a value that can change: 'users' is a 'let' constant}}
  users
    .removeAll()
  run {
    extra in  // expected-error {{expected a closure of type '() -> Void', with 0 parameters, but this has 1}}
  }
}

func unknowable() {
  _ = Lazy {
    print(1)
    return { $0?.cancel() }  // expected-error {{cannot infer the type of this expression; add a type annotation}}
  }.make
}

guard let first = [1].first else {
  print(first)  // expected-error {{cannot find 'first' in scope}}
  fatalError()
}

func again(step: Int = again()) -> Int { step }  // expected-error {{circular reference to 'step'}}
func onceMore(step: Int = onceMore(step: 1)) -> Int { step }
let byUser = [User: Int]()  // expected-error {{type 'User' does not conform to protocol 'Hashable'}}
func tally<Key: Hashable>(_ key: Key) -> Int { [[Key]: Int]().count }

@dynamicMemberLookup struct Echo {
  subscript<Member>(dynamicMember path: KeyPath<Echo, Member>) -> Member { self[keyPath: path] }
  func call() { _ = self.absent }  // expected-error {{value of type 'Echo' has no member 'absent'}}
}
let negated = -(raw: 1)  // expected-error {{a tuple needs two elements or more}}
let unlike = +(raw: 1) != User(name: "", age: 1)  // expected-error {{a tuple needs two elements or more}} expected-error {{no '!=' takes operands}}
