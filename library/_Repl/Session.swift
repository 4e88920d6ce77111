// What the compiler calls in the programs that it makes for `apus repl`.

/// Prints a result, or the value of a new variable.
public func _replShow<T>(_ value: T, _ name: String = "") {
    if T.self == Void.self { return }
    let text = T.self == String.self || T.self == Character.self ? String(reflecting: value) : String(describing: value)
    print(name.isEmpty ? "\(T.self) = \(text)" : "\(name): \(T.self) = \(text)")
}

/// Runs the last entry. The others are named so that the program still knows every type whose values
/// they may have left behind.
public func _replRun(_ entries: () throws -> Void...) {
    do {
        try entries[entries.count - 1]()
    } catch {
        print("error thrown: \(error)")
    }
}
