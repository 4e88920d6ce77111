// Turns each `objc_method` into the call of the message runtime that it stands for.
#include "check/passes.h"
#include "sema/objc/objc.h"
#include "sil/builder.h"

namespace apus {

void expandMessageSends(Lowering& lowering, sil::Function& function) {
  if (!objc::runtimeModule(lowering.sema)) return;
  sil::Builder builder(lowering.sema.types, function);
  for (sil::Block& block : function.blocks) {
    for (sil::Inst& inst : llvm::make_early_inc_range(block.insts)) {
      if (inst.opcode != sil::Opcode::ObjCMethod && inst.opcode != sil::Opcode::ObjCSuperMethod) continue;
      builder.moveBefore(inst);
      inst.replaceAllUsesWith(
          builder.apply(builder.functionRef(*inst.function, inst.substitutions), inst.operandValues()));
      inst.erase();
    }
  }
}

}  // namespace apus
