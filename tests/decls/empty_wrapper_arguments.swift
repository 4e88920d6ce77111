// Empty parentheses make the wrapper, wherever its initialiser is declared.
@propertyWrapper struct Setting<Value> { var wrappedValue: Value }
extension Setting where Value == Int { init() { wrappedValue = 7 } }
struct Options {
  @Setting() var width: Int
  @Setting() var height
  @Setting() var name = "plain"
}
print(Options().width, Options().height, Options(width: Setting(wrappedValue: 1), name: "bold").name)

func values() -> Int { 1 }
func values() -> [Int] { [2, 3] }
for value in values() { print(value) }
