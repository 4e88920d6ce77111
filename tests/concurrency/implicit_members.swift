// What the compiler declares for a user's code is isolated as that code is.
// RUN: %apus -typecheck -parse-as-library -verify %s
@MainActor func title() -> String { "" }

final class Anywhere {
  lazy var name = title()  // expected-error {{'title()' belongs to the global actor 'MainActor'}}
  @MainActor lazy var label = title()
}

@MainActor class View {
  lazy var name = title()
  init(width: Int) {}
}
final class Button: View {}

func make() { _ = Button(width: 1) }  // expected-error {{'init(width:)' belongs to the global actor 'MainActor'}}
@MainActor func makeOnMain() { _ = Button(width: 1) }
