// Only instances that are the same in every program are exported.
// RUN: %apus -prebuild-library -parse-as-library -emit-mono-sil %s | grep -B1 '^sil ' > %t
// RUN: %FileCheck %s < %t
struct Own { var number = 0 }

// CHECK-DAG: sil {{(\[[a-z_]+\] )*}}@$sSa6appendyyxnFSi_Tg5
// An element of `Any` may have a `deinit`, and a program may give `Int` more ways to be printed.
// CHECK-DAG: sil hidden {{.*}}@$sSa6appendyyxnFyp_Tg5
// CHECK-DAG: sil hidden {{.*}}@$ss14_debugDescribeySSxlFSi_Tg5
// CHECK-DAG: sil hidden {{.*}}@$sSa6appendyyxnF{{.*}}3OwnV_Tg5
public func use(_ numbers: inout [Int], _ values: inout [Any]) -> String {
  var own = [Own]()
  own.append(Own())
  numbers.append(1)
  values.append(2)
  return String(reflecting: 3)
}
