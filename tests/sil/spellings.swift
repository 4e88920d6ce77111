// A module's SIL has swiftc's spellings, and each of them parses back.
// RUN: %apus -emit-silgen -module-name demo %s -o %t.raw.sil && sed '/^sil_module/,$d' %t.raw.sil | %FileCheck %s
// RUN: %apus -emit-silgen %t.raw.sil | diff %t.raw.sil -
// RUN: %apus -emit-sil %t.raw.sil | sed '/^sil_module/,$d' | %FileCheck %s --check-prefix=CANONICAL
// RUN: %apus -sil-verify-all %t.raw.sil -o %t && %t | grep -x '7 7 pear 2'
protocol Priced { func price() -> Int }
struct Apple: Priced { func price() -> Int { 7 } }
class Shop {
  var stock = 1
  let name = "pear"
  static var visits = Apple().price() - 6
  private func hidden() -> String { name }
  func sell() -> String { hidden() }
  @objc dynamic func ring() {}
}
final class Stall: Shop {
  override func sell() -> String { super.sell() }
}
func priceOf<T: Priced>(_ item: T) -> Int { item.price() }
func visit(_ count: inout Int) -> String {
  let shop: Shop = Stall()
  count = Shop.visits + 1
  return shop.sell()
}
let fruit: any Priced = Apple()
var count = 0
print(fruit.price(), priceOf(Apple()), visit(&count), count)

// CHECK: class Shop {
// CHECK-NEXT: @_hasStorage @_hasInitialValue var stock: Int { get set }
// CHECK-NEXT: @_hasStorage @_hasInitialValue final let name: String { get }
// CHECK: @objc dynamic func ring()
// CHECK-NEXT: init()
// CHECK-NEXT: deinit
// CHECK: sil_global private @$s4demo4ShopC6visits_Wz : $Builtin.Word
// CHECK: sil_global hidden @$s4demo4ShopC6visitsSivpZ : $Int
// CHECK: sil_global hidden [let] @$s4demo5fruitAA6Priced_pvp : $any Priced

// CHECK-LABEL: sil [ossa] @main
// CHECK: metatype $@thin Apple.Type
// CHECK: alloc_global @$s4demo5fruitAA6Priced_pvp
// CHECK-NEXT: [[FRUIT:%[0-9]+]] = global_addr @$s4demo5fruitAA6Priced_pvp
// CHECK-NEXT: [[PAYLOAD:%[0-9]+]] = init_existential_addr [[FRUIT]] : $*any Priced, $Apple
// CHECK-NEXT: store {{%[0-9]+}} to [trivial] [[PAYLOAD]]
// CHECK: open_existential_addr immutable_access {{.*}} to $*@opened(
// CHECK: witness_method {{.*}} #Priced.price {{.*}} $@convention(witness_method: Priced) (@in_guaranteed @opened(

// CHECK: sil hidden [transparent] [ossa] @$s4demo4ShopC5stockSivg : $@convention(method) (@guaranteed Shop) -> Int
// CHECK: load [trivial]
// CHECK: sil private [global_init_once_fn] [ossa] @$s4demo4ShopC6visits_WZ
// CHECK: alloc_global @$s4demo4ShopC6visitsSivpZ
// CHECK: sil private [ossa] @$s4demo4ShopC6hidden33_
// CHECK-LABEL: sil hidden [ossa] @$s4demo4ShopC4sellSSyF : $@convention(method) (@guaranteed Shop) -> @owned String
// CHECK: debug_value %0 : $Shop, let, name "self", argno 1
// CHECK: class_method %0 : $Shop, #Shop.hidden
// CHECK: sil private [thunk] [ossa] @$s4demo4ShopC4ringyyFTo : $@convention(objc_method)
// CHECK-NEXT: bb0(%0 : @unowned $Shop
// CHECK: // Shop.__allocating_init()
// CHECK-NEXT: sil hidden [exact_self_class] [ossa] @$s4demo4ShopCACycfC : $@convention(method) (@thick Shop.Type) -> @owned Shop
// CHECK: alloc_ref $Shop
// CHECK: sil hidden [ossa] @$s4demo4ShopCACycfc
// CHECK: sil hidden [ossa] @$s4demo4ShopCfd
// CHECK: destroy_addr
// CHECK: // Shop.__deallocating_deinit
// CHECK-NEXT: sil hidden [ossa] @$s4demo4ShopCfD
// CHECK: sil hidden [ossa] @$s4demo7priceOfySixAA6PricedRzlF : $<T> @convention(thin) (@in_guaranteed T) -> Int

// CHECK-LABEL: sil hidden [ossa] @$s4demo5visitySSSizF
// CHECK: debug_value %0 : $*Int, var, name "count", argno 1, expr op_deref
// CHECK: [[SHOP:%[0-9]+]] = upcast {{%[0-9]+}} : $Stall to $Shop
// CHECK: function_ref @$s4demo4ShopC6visitsSivau
// CHECK: pointer_to_address
// CHECK: [[LENT:%[0-9]+]] = begin_borrow [[SHOP]]
// CHECK-NEXT: class_method [[LENT]] : $Shop, #Shop.sell
// CHECK: end_borrow [[LENT]]
// CHECK: destroy_value [[SHOP]]

// CHECK: // static Shop.visits.unsafeMutableAddressor
// CHECK-NEXT: sil hidden [global_init] [ossa] @$s4demo4ShopC6visitsSivau
// CHECK: builtin "once"(@$s4demo4ShopC6visits_Wz, @$s4demo4ShopC6visits_WZ)
// CHECK: address_to_pointer
// CHECK: sil_vtable Stall {
// CHECK-NEXT: #Shop.stock!getter: (Shop) -> () -> Int : @$s4demo4ShopC5stockSivg [inherited]
// CHECK-NEXT: #Shop.stock!setter
// CHECK-NEXT: #Shop.stock!modify
// CHECK: #Shop.sell: {{.*}} [override]
// CHECK-NEXT: #Shop.init!allocator
// CHECK-NEXT: #Stall.deinit!deallocator: @$s4demo5StallCfD
// CHECK: sil private [transparent] [thunk] [ossa] @{{.*}}TW : $@convention(witness_method: Priced) (@in_guaranteed Apple) -> Int
// CHECK: sil_witness_table hidden Apple: Priced module demo

// CANONICAL-LABEL: sil hidden [ossa] @$s4demo4ShopC4sellSSyF
// CANONICAL-NOT: class_method
// CANONICAL: function_ref @$s4demo4ShopC6hidden33_
