// A value that is moved out of a variable on only some paths is released there, and not with the variable.
final class Token {
  let name: String
  init(_ name: String) { self.name = name }
  deinit { print("drop", name) }
}

@inline(never) func moved(_ flag: Bool) {
  var token = Token("first")
  if flag {
    _ = consume token
    print("after consume")
  }
  token = Token("second")
  print("holding", token.name)
}

moved(true)
moved(false)
