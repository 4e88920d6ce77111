import Foundation

let box = CGRect(x: 1, y: 2, width: 10, height: 6)
for edge in [CGRectEdge.minXEdge, .maxXEdge, .minYEdge, .maxYEdge] {
  for distance: CGFloat in [-1, 4, 20] {
    let (slice, rest) = box.divided(atDistance: distance, from: edge)
    print([slice, rest].map { [$0.minX, $0.minY, $0.width, $0.height].map { Int($0) } })
  }
}
