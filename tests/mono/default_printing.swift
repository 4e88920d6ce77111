// What is printed for values that do not describe themselves.
protocol Shape {}
protocol Named {}
struct Circle: Shape { var radius = 1.5, name = "o" }
class Node { weak var parent: Node?; var weight = 2 }
final class Leaf<T>: Node {}
indirect enum Tree { case empty, one(label: String), two(Tree, Tree), pair((Int, Int)), nothing(()) }
struct Box<T> { struct Lid<U> {}; let content: T }

print(Circle(), [Circle()], Box(content: Circle() as any Shape), Box<Int>.Lid<Bool>())
print(Tree.two(.empty, .one(label: "a")), Tree.pair((1, 2)), Tree.nothing(()), [Tree.empty])
print(Leaf<Int>() as Node, (1, b: "two", ()), Box(content: { 1 }), Box(content: Int.self))
let types: [Any.Type] = [
  (any Shape).self, (any Shape & Named).self, (any Shape.Type).self, (any Shape).Type.self, AnyObject.self,
  AnyClass.self, (any Node & Shape).self, Box<Int>.Lid<Bool>.self, [String: Int?].self, Void.self,
  ((inout Int, (Int, Int)) throws -> Void).self, (() -> Int).Type.self, (a: Int, Circle).self,
]
for type in types { print(type, "|", String(reflecting: type)) }
