// A view tree with weak parents, delegates and observers.
protocol ViewDelegate: AnyObject {
  func viewChanged(_ view: View)
}

final class View {
  weak var parent: View?
  weak var delegate: ViewDelegate?
  var children: [View] = []
  var onChange: (() -> Void)?
  var offset: Int

  init(offset: Int) { self.offset = offset }

  var absoluteOffset: Int { offset + (parent?.absoluteOffset ?? 0) }

  func add(_ child: View) {
    child.parent = self
    children.append(child)
  }

  func move(by distance: Int) {
    offset += distance
    delegate?.viewChanged(self)
    onChange?()
    for child in children { child.move(by: distance / 2) }
  }
}

var closed = 0

final class Controller: ViewDelegate {
  let root = View(offset: 0)
  var changes = 0

  init() { populate(root, depth: 4) }
  deinit { closed += 1 }

  func populate(_ view: View, depth: Int) {
    view.delegate = self
    view.onChange = { [weak self] in self?.changes += 1 }
    guard depth > 0 else { return }
    for index in 0..<4 {
      let child = View(offset: index)
      view.add(child)
      populate(child, depth: depth - 1)
    }
  }

  func viewChanged(_ view: View) { changes += view.absoluteOffset }
}

var total = 0
for round in 0..<600 {
  let controller = Controller()
  for step in 0..<10 { controller.root.move(by: round % 16 + step) }
  total += controller.changes
}
print(total, closed)
