// Where an enum's tag fits in its payloads, and where it needs a byte of its own.
final class Object {}
protocol Shape {}
struct Padded { var small: Int8; var large: Int }
struct Observer { weak var object: Object?; var isActive: Bool }
enum InPadding { case a(Padded), b(Padded) }
enum InReference { case a(Object), b(any Error), c }
enum Closures { case a(() -> Int), b(Object) }
enum Optionals { case a(Object?), b(Object?) }
enum Container { case a(any Shape, Bool), b(Int) }
enum Observers { case a(Observer), b(Observer) }
enum Generic<A> { case a(A), b(A) }
enum Boxed<A> { case a([A]), b([A]) }

func sizes<T>(_: T.Type) { print(MemoryLayout<T>.size, MemoryLayout<T?>.size) }
sizes(InPadding.self)
sizes(InReference.self)
sizes(Closures.self)
sizes(Optionals.self)
sizes(Container.self)
sizes(Observers.self)
sizes(Generic<Bool>.self)
sizes(Boxed<Bool>.self)
