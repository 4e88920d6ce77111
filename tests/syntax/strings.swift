// RUN: %apus -dump-parse %s > %t.lf
// RUN: %FileCheck %s --strict-whitespace < %t.lf
// A byte-order mark, CRLF and no final newline change nothing.
// RUN: (printf '\xEF\xBB\xBF'; sed 's/$/\r/' %s | head -c -2) | %apus -dump-parse - | tail -n +2 > %t.crlf
// RUN: tail -n +2 %t.lf | diff - %t.crlf

// CHECK: (string_literal_expr "a\t\"\303\251\000")
"a\t\"\u{E9}\0"
// CHECK: (string_literal_expr "\\n\"\n")
#"\n"\#n"#
// CHECK: (string_literal_expr "\"")
#"""#
// CHECK:      (interpolated_string_expr "a" "" "c"
// CHECK-NEXT:   (interpolated_string_expr ")"
// CHECK-NEXT:     (name_expr x))
// CHECK-NEXT:   (name_expr y)
// CHECK-NEXT:   (integer_literal_expr 2))
"a\(")\(x)")\(y, digits: 2)c"
// CHECK: (string_literal_expr "one\n  two three\n\n\"four\"")
"""
    one
      two \
    three

    "four"
    """
