// How each kind of member is called in raw SIL, and which have vtable slots. The checks follow the calls in order.
// RUN: %apus -emit-silgen -suppress-warnings -module-name demo %s | sed '/^sil_module/,$d' > %t
// RUN: sed -n '/^sil .*demo5calls/,/^}/p' %t | grep -E '= [a-z]+_method|function_ref @.s4demo|ref_element_addr' \
// RUN:   | %FileCheck %s
// RUN: %FileCheck %s --check-prefix=TABLE < %t
import ObjectiveC

struct Value { func plain() {}; dynamic func replaceable() {} }
extension Value { func extra() {} }
dynamic func free() {}

class Base {
  var stored = 0
  lazy var late = 0
  let constant = 0
  final var fixed = 0
  subscript(index: Int) -> Int { 0 }
  required init() {}
  convenience init(easy: Int) { self.init() }
  func plain() {}
  class func ofClass() {}
  fileprivate func hidden() {}
  @inline(__always) func inlined() {}
  @inlinable func exported() {}
  @objc func exposed() {}
  dynamic func replaceable() {}
  final func last() {}
  @objc static func ofType() {}
  final dynamic func lastReplaceable() {}
  @objc dynamic final func message() {}
  @objc dynamic func overridable() {}
}
extension Base {
  func extra() {}
  @objc final func extraFinal() {}
  dynamic func extraReplaceable() {}
  @objc func extraMessage() {}
}
class Middle: Base {
  final override func plain() { super.plain() }
  override func overridable() { super.overridable() }
}
final class Leaf: Base { func own() {} }

protocol Proto { func required(); func defaulted() }
extension Proto { func defaulted() {}; func added() {} }
struct Conformer: Proto { func required() {}; func added() {} }
@objc protocol Delegate { func must(); @objc optional func may() }
class Lazy: Delegate { func must() {} }

func calls<Sub: Base, P: Proto>(
  value: Value, base: Base, type: Base.Type, sub: Sub, middle: Middle, leaf: Leaf, boxed: any Proto, generic: P,
  conformer: Conformer, delegate: any Delegate, object: AnyObject
) {
  value.plain()  // CHECK: = function_ref @$s4demo5ValueV5plain
  value.extra()  // CHECK-NEXT: = function_ref @$s4demo5ValueV5extra
  value.replaceable()  // CHECK-NEXT: = dynamic_function_ref
  free()  // CHECK-NEXT: = dynamic_function_ref @$s4demo4free
  base.plain()  // CHECK-NEXT: class_method {{.*}} #Base.plain
  sub.plain()  // CHECK-NEXT: class_method {{.*}} #Base.plain
  type.ofClass()  // CHECK-NEXT: class_method {{.*}} #Base.ofClass
  base.hidden()  // CHECK-NEXT: class_method {{.*}} #Base.hidden
  base.inlined()  // CHECK-NEXT: class_method {{.*}} #Base.inlined
  base.exported()  // CHECK-NEXT: class_method {{.*}} #Base.exported
  base.exposed()  // CHECK-NEXT: class_method {{.*}} #Base.exposed
  base.replaceable()  // CHECK-NEXT: class_method {{.*}} #Base.replaceable
  base.last()  // CHECK-NEXT: = function_ref @$s4demo4BaseC4last
  Base.ofType()  // CHECK-NEXT: = function_ref @$s4demo4BaseC6ofType
  base.lastReplaceable()  // CHECK-NEXT: = dynamic_function_ref
  base.message()  // CHECK-NEXT: objc_method {{.*}} #Base.message!foreign
  middle.plain()  // CHECK-NEXT: = function_ref @$s4demo6MiddleC5plain
  leaf.own()  // CHECK-NEXT: = function_ref @$s4demo4LeafC3own
  leaf.plain()  // CHECK-NEXT: class_method {{.*}} #Base.plain
  base.stored = base.late  // CHECK-NEXT: class_method {{.*}} #Base.late!getter
  // CHECK-NEXT: class_method {{.*}} #Base.stored!setter
  base.stored += base[0]  // CHECK-NEXT: class_method {{.*}} #Base.subscript!getter
  // CHECK-NEXT: class_method {{.*}} #Base.stored!modify
  base.fixed = base.constant  // CHECK-NEXT: ref_element_addr {{.*}} #Base.constant
  // CHECK-NEXT: ref_element_addr {{.*}} #Base.fixed
  _ = Base()  // CHECK-NEXT: = function_ref @$s4demo4BaseCACycfC
  _ = type.init()  // CHECK-NEXT: class_method {{.*}} #Base.init!allocator
  base.extra()  // CHECK-NEXT: = function_ref @$s4demo4BaseC5extra
  base.extraFinal()  // CHECK-NEXT: = function_ref @$s4demo4BaseC10extraFinal
  base.extraReplaceable()  // CHECK-NEXT: = dynamic_function_ref
  base.extraMessage()  // CHECK-NEXT: objc_method {{.*}} #Base.extraMessage!foreign
  boxed.required()  // CHECK-NEXT: witness_method {{.*}} #Proto.required
  generic.defaulted()  // CHECK-NEXT: witness_method $P, #Proto.defaulted
  conformer.required()  // CHECK-NEXT: = function_ref @$s4demo9ConformerV8required
  conformer.defaulted()  // CHECK-NEXT: = function_ref @$s4demo5ProtoPAAE9defaulted
  boxed.added()  // CHECK-NEXT: = function_ref @$s4demo5ProtoPAAE5added
  conformer.added()  // CHECK-NEXT: = function_ref @$s4demo9ConformerV5added
  delegate.must()  // CHECK-NEXT: objc_method {{.*}} #Delegate.must!foreign
  object.exposed()  // CHECK: objc_method {{.*}} #Base.exposed!foreign
}

// TABLE-LABEL: sil hidden [ossa] @$s4demo6MiddleC5plainyyF
// TABLE: = function_ref @$s4demo4BaseC5plainyyF
// TABLE: objc_super_method {{.*}} #Base.overridable!foreign

// TABLE-LABEL: sil_vtable Base {
// TABLE-NEXT: #Base.stored!getter
// TABLE-NEXT: #Base.stored!setter
// TABLE-NEXT: #Base.stored!modify
// TABLE-NEXT: #Base.late!getter
// TABLE-NEXT: #Base.late!setter
// TABLE-NEXT: #Base.late!modify
// TABLE-NEXT: #Base.subscript!getter
// TABLE-NEXT: #Base.init!allocator
// TABLE-NEXT: #Base.plain
// TABLE-NEXT: #Base.ofClass
// TABLE-NEXT: #Base.hidden
// TABLE-NEXT: #Base.inlined
// TABLE-NEXT: #Base.exported
// TABLE-NEXT: #Base.exposed
// TABLE-NEXT: #Base.replaceable
// TABLE-NEXT: #Base.deinit!deallocator
// TABLE-NEXT: }
// TABLE-NOT: sil_witness_table {{.*}} Delegate
