// Tuples, collections and AnyHashable are cast part by part; functions only to their own type.
struct Failure: Error, Equatable { let code: Int }

let values: [Any] = [
  (1, "a"), (x: 1, y: "b" as Any), (1, 2), [1, 2] as [Any], [1, nil] as [Int?], [String](), ["k": [1] as Any],
  Set<AnyHashable>([7]), AnyHashable("text"), Failure(code: 3) as any Error, { (n: Int) in n + 1 },
]
for value in values {
  switch value {
  case let pair as (Int, String): print("pair", pair)
  case let numbers as [Int]: print("numbers", numbers)
  case let numbers as [Int?]: print("sparse", numbers)
  case let table as [String: [Int]]: print("table", table)
  case let set as Set<Int>: print("set", set)
  case let text as String: print("text", text)
  case let error as any Error: print("error", error, error as? Failure == Failure(code: 3))
  case let step as (Int) throws -> Int: print("function", try step(1))
  default: print("other", value)
  }
}
