// Operations that stop early, work in bulk or go straight to the bits.
import Foundation

let members: Set = [1, 2, 3], none = Set<Int>()
print(members.isSubset(of: 0...), members.isStrictSubset(of: 1...), members.isStrictSuperset(of: 1...), none.isDisjoint(with: 0...), none.subtracting(0...))
for other in [[], [1, 1, 2], [3, 2, 1, 1], [1, 2, 3, 4], [4], [1, 1, 1]] {
  for set in [members, none] { print(set.isSubset(of: other), set.isStrictSubset(of: other), set.isStrictSuperset(of: other)) }
}
func steps<T: BinaryFloatingPoint>(_: T.Type) {
  for size: T in [0, .leastNonzeroMagnitude, .leastNonzeroMagnitude * 5, .leastNormalMagnitude, .leastNormalMagnitude * 3, 1, 1.5, 2, .greatestFiniteMagnitude, .infinity] {
    for x in [size, -size] { print(x.nextUp, x.nextDown, x.ulp, x.binade) }
  }
  print(T.nan.nextUp.isNaN, T.signalingNaN.nextUp.isSignalingNaN)
}
steps(Float.self)
steps(Double.self)
steps(Float80.self)
let whole = Array(0..<8)
var part = whole[2..<5]
part.append(contentsOf: (0..<3).lazy.filter { $0 > 0 })
part += part
part += []
print(part, part.indices, whole)
var own = Array(0..<8)[1..<3]
own.append(contentsOf: AnySequence([9, 9]))
print(own, own.indices)
print(SIMD4(1...4), SIMD2<Float>([1, 2]))
var path: IndexPath = [5, 6, 7, 8]
path[1..<3] = [1]
print(path, path[1..<3], path[1..<3].startIndex, path.prefix(2), type(of: path.dropFirst()))
