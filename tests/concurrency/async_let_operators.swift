// An autoclosure in an `async let` throws only if its operand does.
struct Failure: Error {}
func fail() throws -> Int { throw Failure() }
func settle(_ number: Int?, _ flag: Bool) async -> String {
  async let fallback = number ?? 1
  async let both = flag && number == nil
  async let rescued = number ?? (try? fail()) ?? 2
  async let failed = number ?? fail()
  return await "\(fallback) \(both) \(rescued) \((try? failed) as Any)"
}
print(await settle(nil, true), await settle(5, true))
