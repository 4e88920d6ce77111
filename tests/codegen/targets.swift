// RUN: %apus -O -target aarch64-unknown-linux-gnu -S %s -o - | %FileCheck %s --check-prefix ARM
// RUN: %apus -target aarch64-unknown-linux-gnu -c %s -o %t.o
// RUN: %apus -O -S %s -o - | %FileCheck %s --check-prefix X86
// RUN: not %apus -target-cpu pentium9 -S %s -o - 2>&1 | %FileCheck %s --check-prefix CPU
@inline(never) func ratio(_ a: Double, _ b: Double) -> Double { a / b }
print(ratio(Double(CommandLine.argc), Double(CommandLine.arguments[0].count)))

// ARM: fdiv d
// X86: divsd
// CPU: error: unknown target CPU 'pentium9'
