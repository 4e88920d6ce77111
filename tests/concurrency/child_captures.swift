// An `async let` may call a function that does not escape.
func both(_ work: (Int) async -> Int) async -> Int {
  async let first = work(1)
  async let second = work(2)
  return await first + second
}
func run() async {
  let offset = [CommandLine.arguments.count + 7]
  print(await both { $0 + offset[0] })
}
await run()
