// What follows a directive does not continue the statement before it.
func report() {
  #if os(Linux)
    return
  #endif
  print("not reached")
}
report()

struct Refusal: Error {}
struct Memory {
  var pages = 0
  init(isShared: Bool) throws(Refusal) {
    if isShared {
      #if os(Linux)
        throw Refusal()
      #endif
    }
    #if os(Linux)
      pages = 1
    #endif
  }
}
print(try? Memory(isShared: true), try Memory(isShared: false))
