// RUN: %apus -typecheck -verify -suppress-warnings %s
// Which line of a long expression is blamed, and that each of its independent mistakes is.
enum Mode { case fast, slow, pair(x: Int, y: String) }
struct Person { var name: String; var age: Int; var tags: [String] = [] }
struct Box<T> { var value: T }
func make(a: Int, b: String, c: Double) {}

func labels(n: Int) {
  make(  // expected-error {{gives nothing for the parameters 'b', 'c'}}
    a: 1)
  make(
    a: 1,
    b: String(
      n
    ))  // expected-error {{gives nothing for the parameter 'c'}}
  make(  // expected-error {{extra argument 'left' in call}}
    a: 1, b: "", c: 1,
    left: 1, right: 2)
  make(  // expected-error {{incorrect argument labels}}
    c: 1,
    a: 1, b: "")
  _ = Person(
    name: "",
    years: 1)  // expected-error {{incorrect argument label}}
}

func operands(n: Int, d: Double, s: String, flag: Bool) {
  _ = d + d +
    n +  // expected-error {{expected an argument of type 'Double', but found 'Int'}}
    d
  _ = flag &&
    n  // expected-error {{expected an argument of type 'Bool', but found 'Int'}}
  _ = "a" +
    "b" +  // expected-error {{no '+' takes operands of type 'String' and 'Int'}}
    n
  _ = max(  // expected-error {{this call cannot take both 'Int' and 'Double'}}
    n,
    d)
  _ = flag
    ? n  // expected-error {{branches have mismatching types}}
    : s
}

func results(people: [Person]) {
  _ = people
    .map { $0.age }  // expected-error {{expected the closure to give 'String', but found 'Int'}}
    .joined(separator: ",")
  let _: [String] = people
    .map(\.age)  // expected-error {{expected the closure to give 'String', but found 'Int'}}
    .sorted()
  _ = people.reduce(0.0) {
    $0 + $1.age  // expected-error {{expected an argument of type 'Double', but found 'Int'}}
  }
  _ = people.map { person -> Int in  // expected-error {{declared to give 'Int', but its body gives 'String'}}
    person.name  // expected-note {{this has type 'String'}}
  }
  people.forEach {
    make(a: $0, b: "", c: 1)  // expected-error {{expected an argument of type 'Int', but found 'Person'}}
  }
  let _: Box<String> = Box(
    value: 1)  // expected-error {{expected an argument of type 'String', but found 'Int'}}
}

func optionals(n: Int, maybe: Int?) {
  // expected-note@+3 {{add '??'}}
  // expected-note@+2 {{force-unwrap}}
  _ = min(n,
    maybe)  // expected-error {{expected 'Int', but found the optional 'Int?'}}
}

func branches(n: Int, mode: Mode) -> Int {
  let _ = if n > 0 {
    return 1  // expected-error {{with one expression in each branch}}
  } else { 2 }
  let _ = switch n {
  case 1:
    print(n)
    1  // expected-error {{with one expression in each branch}}
  default: 2
  }
  switch mode {
  case .fast,
    .pair(let x, _): break  // expected-error {{must bind the same names}}
  default: break
  }
  guard let _ = n  // expected-error {{expected an optional to unwrap}}
    .magnitude else { return 0 }
  return 0
}

func independent(person: Person) {
  let _: [Mode] = [
    .quick,  // expected-error {{has no member 'quick'}}
    .fast,
    .lazy,  // expected-error {{has no member 'lazy'}}
  ]
  make(
    a: unknown,  // expected-error {{cannot find 'unknown'}}
    b: person.title,  // expected-error {{has no member 'title'}}
    c: "")  // expected-error {{expected an argument of type 'Double'}}
  var copy = person
  copy[keyPath: \Person.tags].append(1)  // expected-error {{expected an argument of type 'String'}}
  // Nothing follows from the first mistake.
  _ = person.friends  // expected-error {{has no member 'friends'}}
    .filter { $0 == 1 && $0.isClose }
    .map { $0 + .offset }
}
