// RUN: %apus -g %s -o %t
// RUN: lldb-22 -b -x -o 'settings set target.disable-aslr false' -o 'b lldb.swift:7' -o run -o 'frame variable -L' -o 'x/4gx point' %t | %FileCheck %s
final class Point { var x = 3, y = 4 }
func area(of point: Point, scale: Double) -> Int {
  var sides = (width: point.x, height: point.y)
  sides.width *= Int(scale)
  return sides.width * sides.height
}
print(area(of: Point(), scale: 2))

// CHECK: stop reason = breakpoint
// CHECK: 0x{{.*}}: (Point *) point = 0x
// CHECK: 0x{{.*}}: (Double) scale = 2
// CHECK: 0x{{.*}}: width = 6
// CHECK: 0x{{.*}}: height = 4
// CHECK: 0x0000000000000003 0x0000000000000004
