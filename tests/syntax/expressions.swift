// RUN: %apus -dump-parse %s | %FileCheck %s

// CHECK:      (sequence_expr
// CHECK-NEXT:   (call_expr
// CHECK-NEXT:     (name_expr - prefix)
// CHECK-NEXT:     (name_expr a))
// CHECK-NEXT:   (name_expr - infix)
// CHECK-NEXT:   (integer_literal_expr -1000))
(-a - -1_000)

// CHECK:      (call_expr
// CHECK-NEXT:   (name_expr Set argument='Array<Int?>'))
Set<Array<Int?>>()

// CHECK:      (name_expr a)
// CHECK-NEXT: (name_expr < infix)
// CHECK:      (name_expr > infix)
f(a<b, c>d)

// CHECK:      (optional_chain_expr
// CHECK-NEXT:   (member_expr 1
// CHECK-NEXT:     (member_expr 0
// CHECK-NEXT:       (bind_optional_expr
pair?.0.1

// CHECK:      (call_expr labels=_:_:failure:
// CHECK:        (closure_decl
// CHECK-NEXT:     (param_decl "$0")
// CHECK-NEXT:     (param_decl "$1")
// CHECK:        (pattern_named var self)
// CHECK:        (closure_decl throws result='Int'
// CHECK-NEXT:     (param_decl "error")
load(1) { $1 } failure: { [weak self] error throws -> Int in 0 }

// CHECK: (member_expr insert(_:at:)
list.insert(_:at:)

// CHECK:      (key_path_expr
// CHECK-NEXT:   (member_expr count
// CHECK-NEXT:     (subscript_expr
// CHECK-NEXT:       (key_path_root_expr)
_ = \.[0].count

// In a condition, braces are a closure only if the expression goes on after them.
// CHECK:      (if_stmt
// CHECK-NEXT:   (member_expr isEmpty
// CHECK:          (closure_expr
// CHECK:        (brace_stmt))
if list.filter { $0 }.isEmpty {}

// CHECK:      (pattern_named var x)
// CHECK:      (pattern_typed written='Double'
// CHECK-NEXT:   (pattern_named var y)
var x, y: Double
