// A program big enough to be compiled in parts, on several threads, comes out the same each time.
// RUN: %apus -O -module-name main %s -o %t.all && %apus -O -module-name main %s -o %t.one
// RUN: cmp %t.all %t.one && grep -q '\.local' %t.all && %t.all | %FileCheck %s
var counts: [String: [Double]] = [:]
for word in "the quick fox and the slow fox".split(separator: " ") { counts[word.uppercased(), default: []].append(0.5) }
print(counts.sorted { $0.key < $1.key }.map { "\($0.key)=\($0.value.reduce(0, +))" }.joined(separator: " "))
// CHECK: AND=0.5 FOX=1.0 QUICK=0.5 SLOW=0.5 THE=1.0
