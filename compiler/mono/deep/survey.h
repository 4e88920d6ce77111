#pragma once

#include "mono/deep/types.h"
#include "silgen/lowering.h"

namespace apus::mono {

/// What a generic body needs to know about the types in it.
struct Survey {
  Survey(Sema& sema, Lowering& lowering, sil::Function& origin);

  SetVector<Type> used;
  /// Their fields or payloads are read or written.
  SetVector<Type> takenApart;
  /// What is done with them depends on their outermost constructors.
  SetVector<Type> inspected;
};

/// Adds to `growth.spelled` each concrete type in `type`, and those that its values hold in place.
void spell(TypeContext& types, Type type, Growth& growth);

}  // namespace apus::mono
