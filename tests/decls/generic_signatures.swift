// RUN: %apus -typecheck -verify %s
// Each function is valid only if its two types reduce to one.
func element<C: Collection>(_: C, _ x: C.SubSequence.SubSequence.Iterator.Element) -> C.Element { x }

func index<C: Collection>(_: C, _ x: C.Indices.Indices.SubSequence.Element) -> C.Index { x }

func magnitude<T: BinaryInteger>(_: T, _ x: T.Magnitude.Magnitude.Magnitude) -> T.Magnitude { x }

func words<T: FixedWidthInteger>(_: T, _ x: T.Magnitude.Words.SubSequence.Element) -> UInt { x }

func text<S: StringProtocol>(_: S, _ x: S.SubSequence.SubSequence.Element) -> Character { x }

func linked<A: Sequence, B: Collection>(_: A, _: B, _ x: A.Iterator.Element) -> B.SubSequence.Element
where A.Element == B.Element { x }

func throughConcrete<C: Collection>(_: C, _ x: C.Element) -> Character where C.SubSequence == Substring { x }

func throughArguments<C: Collection>(_: C, _ x: C.Index) -> Int where C.Indices == Range<Int> { x }

func conditional<T>(_ x: T) -> Bool where [T]: Equatable { x == x }

func primary(_ x: some Collection<Int>) -> Int? { x.dropFirst().first }

class Numbers: Sequence {
  func makeIterator() -> IndexingIterator<[Int]> { [1].makeIterator() }
}
func throughSuperclass<T: Numbers>(_: T, _ x: T.Element) -> Int { x }

protocol Mirrored { associatedtype Image: Mirrored where Image.Image == Self }
func twice<T: Mirrored>(_: T, _ x: T.Image.Image.Image.Image.Image) -> T.Image { x }
func odd<T: Mirrored>(_: T, _ x: T.Image.Image.Image) -> T { x }  // expected-error {{expected a result of type}}
