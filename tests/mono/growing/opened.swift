// What depends on an opened existential is erased, and may then be opened again without end.
protocol Shape { var area: Double { get } }
struct Square: Shape { var area: Double { 2 } }
struct Triangle: Shape { var area: Double { 1 } }
extension Array: Shape where Element: Shape { var area: Double { self[0].area * 2 } }
extension Shape { var wrapped: some Shape { [self] } }

func doubled(_ shape: some Shape) -> some Shape { [shape] }
func areas(_ shape: some Shape) -> some Collection<Int> { [shape, shape].lazy.map { Int($0.area) } }
func paired(_ shape: some Shape) -> (some Shape, [some Equatable]) { ([shape], [1]) }
func staticType<T>(of _: T) -> String { "\(T.self)" }

for shape in [Square(), Triangle()] as [any Shape] {
  print(doubled(shape).area, Array(areas(shape)), staticType(of: paired(shape)))
  var grown = shape.wrapped
  for _ in 0..<3 { grown = doubled(grown).wrapped }
  print(grown.area, type(of: grown))
}

protocol Nesting {
  associatedtype Next: Nesting
  var next: Next { get }
}
struct Box<Value>: Nesting {
  var value: Value
  var next: Box<Self> { .init(value: self) }
}
var nest: any Nesting = Box(value: 1)
for _ in 0..<4 { nest = nest.next }
print(type(of: nest))
