// The mandatory passes that `canonicalise` runs. Each file says what its pass does.
#pragma once

#include "check/check.h"

namespace apus {

void cutAfterNeverReturning(Lowering& lowering, sil::Function& function);
void propagateConstants(Lowering& lowering, sil::Function& function);
void checkExits(Lowering& lowering, sil::Function& function);
void checkExclusivity(Lowering& lowering, sil::Function& function);

inline bool isUsersCode(const Lowering& lowering, const sil::Function& function) {
  return function.ref && !function.isThunk && !function.ref.decl->file->module->isLibrary;
}

}  // namespace apus
