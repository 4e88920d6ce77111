// RUN: %apus -dump-parse -D FAST %s | %FileCheck %s --implicit-check-not=wrong

// CHECK: (name_expr first)
#if os(macOS) || !FAST
wrong
#elseif os(Linux) && (swift(>=5.5) || false) && canImport(Glibc)
  #if canImport(UIKit) || compiler(<5)
  wrong
  #else
  first
  #endif
#else
  #if true
  wrong
  #endif
#endif

// CHECK:      (member_expr second
// CHECK-NEXT:   (name_expr base))
base
#if FAST
  .second
#else
  .wrong
#endif

// CHECK: (name_expr third)
switch value {
#if SLOW
case wrong: break
#endif
default: third
}

#if false
#if false
#endif
#endif
