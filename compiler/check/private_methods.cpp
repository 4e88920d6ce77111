// Calls a private method directly if nothing overrides it, which only its own file could do.
#include "check/passes.h"
#include "sil/builder.h"

namespace apus {

void devirtualisePrivateMethods(Lowering& lowering, sil::Function& function) {
  sil::Builder builder(lowering.sema.types, function);
  for (sil::Block& block : function.blocks) {
    for (sil::Inst& inst : llvm::make_early_inc_range(block.insts)) {
      if (inst.opcode != sil::Opcode::ClassMethod) continue;
      Decl& member = *inst.member.decl;
      if ((member.access != Access::Private && member.access != Access::FilePrivate) ||
          inst.member.entry == sil::Entry::Allocator || member.has(Modifier::Dynamic) ||
          lowering.isOverridden(member))
        continue;
      builder.moveBefore(inst);
      inst.replaceAllUsesWith(builder.functionRef(lowering.declare(inst.member), inst.substitutions));
      inst.erase();
    }
  }
}

}  // namespace apus
