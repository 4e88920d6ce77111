// Releasing a list recurses once for each node. It must not overflow the stack, or change the order of deinits.
var next = 0
var isInOrder = true

final class Label {
  let number: Int
  init(_ number: Int) { self.number = number }
  deinit {
    next -= 1
    isInOrder = isInOrder && next == number
  }
}

final class Node {
  let rest: Node?
  let label: Label
  init(_ number: Int, _ rest: Node?) {
    self.rest = rest
    label = Label(number)
  }
  deinit {
    isInOrder = isInOrder && next == label.number
    next += 1
  }
}

indirect enum Chain {
  case end
  case link(Chain, Int)
}

func releaseNodes() {
  var head: Node?
  var number = 1_000_000
  while number > 0 {
    number -= 1
    head = Node(number, head)
  }
  print(head!.label.number)
}

func releaseChain() {
  var chain = Chain.end
  for number in 0..<1_000_000 { chain = .link(chain, number) }
  if case .link(_, let last) = chain { print(last) }
}

releaseNodes()
releaseChain()
print(next, isInOrder)
