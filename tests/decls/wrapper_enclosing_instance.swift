class Model {
  var changes = 0
}

@propertyWrapper struct Tracked<Value> {
  private var stored: Value
  init(wrappedValue: Value) { stored = wrappedValue }
  var wrappedValue: Value {
    get { fatalError("only for classes") }
    set { fatalError("only for classes") }
  }

  static subscript<Owner: Model>(
    _enclosingInstance owner: Owner, wrapped wrapped: ReferenceWritableKeyPath<Owner, Value>,
    storage storage: ReferenceWritableKeyPath<Owner, Self>
  ) -> Value {
    get { owner[keyPath: storage].stored }
    set {
      owner.changes += 1
      owner[keyPath: storage].stored = newValue
    }
  }
}

final class Player: Model {
  @Tracked var score = 1
}

let player = Player()
player.score += 2
player.score = player.score * 2
print(player.score, player.changes)
