// An application's state as nested values: actions, reducers, middleware, and views that compare before they redraw.
struct Labels: OptionSet, Hashable {
  let rawValue: UInt8
  static let urgent = Labels(rawValue: 1), home = Labels(rawValue: 2), work = Labels(rawValue: 4)
}

@propertyWrapper
struct Clamped<Value: Comparable>: Equatable {
  private var value: Value
  let range: ClosedRange<Value>

  init(wrappedValue: Value, _ range: ClosedRange<Value>) { (value, self.range) = (wrappedValue, range) }

  var wrappedValue: Value {
    get { value }
    set { value = min(max(newValue, range.lowerBound), range.upperBound) }
  }
}

struct Todo: Identifiable, Equatable {
  let id: Int
  var title: String
  var labels: Labels = []
  var isDone = false
  @Clamped(0...5) var priority = 2
}

struct Project: Equatable {
  var name: String
  var todos: [Todo] = []
}

struct State: Equatable {
  var projects: [Int: Project] = [:]
  var selected = 0
  var filter: Labels = []
  var notices: [String] = []
}

enum TodoAction { case toggle, rename(String), label(Labels), raise(by: Int) }

enum Action {
  case select(Int)
  case filter(Labels)
  case add(Todo)
  case todo(id: Int, TodoAction)
  case clearDone
}

typealias Reducer = (State, Action) -> State
typealias Middleware = (Store, Action, (Action) -> Void) -> Void

func combine(_ reducers: Reducer...) -> Reducer { { state, action in reducers.reduce(state) { $1($0, action) } } }

func navigation(_ state: State, _ action: Action) -> State {
  var state = state
  if case .select(let project) = action { state.selected = project }
  if case .filter(let labels) = action { state.filter = labels }
  return state
}

func editing(_ state: State, _ action: Action) -> State {
  var state = state
  var project = state.projects[state.selected] ?? Project(name: "Project number \(state.selected)")
  switch action {
  case .add(let todo): project.todos.append(todo)
  case .clearDone:
    state.notices = state.notices.suffix(4) + ["Cleared \(project.name)"]
    project.todos.removeAll(where: \.isDone)
  case .todo(let id, let change):
    guard let index = project.todos.firstIndex(where: { $0.id % 16 == id }) else { return state }
    switch change {
    case .toggle: project.todos[index].isDone.toggle()
    case .rename(let title): project.todos[index].title = title
    case .label(let labels): project.todos[index].labels.formSymmetricDifference(labels)
    case .raise(let amount): project.todos[index].priority += amount
    }
  default: return state
  }
  state.projects[state.selected] = project
  return state
}

final class Store {
  private(set) var state = State() {
    didSet { if state != oldValue { subscribers.forEach { $0(state) } } }
  }
  private var subscribers: [(State) -> Void] = []
  private let reducer = combine(navigation, editing)
  var middleware: [Middleware] = []

  func subscribe<Part: Equatable>(to select: @escaping (State) -> Part, redraw: @escaping (Part) -> Void) {
    var last: Part?
    subscribers.append { state in
      let part = select(state)
      if part != last { redraw(part) }
      last = part
    }
  }

  func send(_ action: Action, from level: Int = 0) {
    guard level < middleware.count else { return state = reducer(state, action) }
    middleware[level](self, action) { send($0, from: level + 1) }
  }
}

let store = Store()
var sent = 0, redraws = 0, drawn = 0
store.middleware = [
  { _, action, next in
    sent += 1
    next(action)
  },
  { store, action, next in
    if case .add = action, store.state.projects[store.state.selected]?.todos.count ?? 0 >= 24 { return next(.clearDone) }
    next(action)
  },
]
store.subscribe(to: { state in state.projects[state.selected]?.todos.filter { $0.labels.isSuperset(of: state.filter) }.sorted { $0.priority > $1.priority } ?? [] }) { todos in
  redraws += 1
  drawn += todos.prefix(3).map { "[\($0.isDone ? "x" : " ")] \($0.title)" }.joined(separator: "\n").utf8.count
}
store.subscribe(to: { $0.projects.values.map { $0.todos.count { !$0.isDone } }.reduce(0, +) }) { drawn += $0 }
store.subscribe(to: \.notices) { drawn += $0.count }

var seed = 99
for step in 0..<90_000 {
  seed = (seed * 1_103_515_245 + 12345) % 2_147_483_648
  let pick = seed >> 12, id = pick / 16 % 16
  switch pick % 16 {
  case 0: store.send(.select(id % 8))
  case 1: store.send(.filter([[], [], .home, [.work, .urgent]][id % 4]))
  case 2...4: store.send(.add(Todo(id: step, title: "Something to do, number \(step)")))
  case 5...8: store.send(.todo(id: id, .toggle))
  case 9: store.send(.todo(id: id, .rename("Renamed at step \(step)")))
  case 10...12: store.send(.todo(id: id, .label(Labels(rawValue: UInt8(step % 8)))))
  default: store.send(.todo(id: id, .raise(by: step % 5 - 2)))
  }
}
print(sent, redraws, drawn, store.state.notices)
