// An optional requirement, and a member looked up on AnyObject with `?`, are tested for before they are sent.
// RUN: %apus -emit-silgen %s | sed '/^sil_module/,$d' | %FileCheck %s
@objc protocol Delegate { @objc optional func may() }
final class Shown { @objc func exposed() {} }

func notify(_ delegate: Delegate) { delegate.may?() }
// CHECK: function_ref _responds
// CHECK: cond_br
// CHECK: objc_method {{.*}} #Delegate.may!foreign

func probe(_ object: AnyObject) { object.exposed?() }
// CHECK: function_ref _responds
// CHECK: cond_br
// CHECK: objc_method {{.*}} #Shown.exposed!foreign
