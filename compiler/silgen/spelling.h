// swiftc writes some things in several instructions that take one, or none, in Apus. A module is printed in
// the longer form, so that what people have read about SIL applies. Builds never make it, and parsed SIL
// loses it at once, so no pass needs to know it.
//
//   once; global_addr               <=>   a call of the variable's addressor; pointer_to_address
//   global_addr; store [init]       <=>   alloc_global; global_addr; store [init]
//   init_existential; store [init]  <=>   init_existential_addr; store [init]
//   a call that borrows a variable  <=>   begin_borrow; the call; end_borrow
#pragma once

#include "silgen/lowering.h"

namespace apus::silgen {

void spellOut(Lowering& lowering, sil::Function& function);
/// Requires that `function` has been verified.
void abbreviate(Lowering& lowering, sil::Function& function);

}  // namespace apus::silgen
