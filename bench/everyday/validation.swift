// Validates forms with thrown errors, `Result` and `defer`.
enum FormError: Error {
  case empty(field: String)
  case outOfRange(field: String, value: Int)
  case malformed(String)
}

struct Timeout: Error { let seconds: Int }

struct Account {
  let name: String
  let age: Int
  let email: String
}

var attempts = 0

func parseAge(_ text: String) throws -> Int {
  guard let age = Int(text) else { throw FormError.malformed(text) }
  guard (18...99).contains(age) else { throw FormError.outOfRange(field: "age", value: age) }
  return age
}

func validate(_ form: [String: String]) throws -> Account {
  defer { attempts += 1 }
  guard let name = form["name"], !name.isEmpty else { throw FormError.empty(field: "name") }
  let age = try parseAge(form["age"] ?? "")
  guard let email = form["email"], email.contains("@") else { throw FormError.malformed("email") }
  if age % 17 == 0 { throw Timeout(seconds: age) }
  return Account(name: name, age: age, email: email.lowercased())
}

let forms = (0..<500).map { (index: Int) -> [String: String] in
  let name = index % 11 == 0 ? "" : "Person \(index)"
  let age = index % 13 == 0 ? "old" : String(index % 120)
  return ["name": name, "age": age, "email": index % 7 == 0 ? "nobody" : "Person\(index)@Example.com"]
}
var tally = [0, 0, 0, 0, 0]
for _ in 0..<1000 {
  for form in forms {
    do {
      tally[0] += try Result { try validate(form) }.map(\.age).get()
    } catch FormError.empty {
      tally[1] += 1
    } catch FormError.outOfRange(_, let value) where value > 99 {
      tally[2] += value
    } catch let timeout as Timeout {
      tally[3] += timeout.seconds
    } catch {
      tally[4] += 1
    }
  }
}
print(attempts, tally)
