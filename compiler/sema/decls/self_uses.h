#pragma once

#include "sema/sema.h"

namespace apus {

/// How a protocol's requirement uses `Self`, by how hard that is for a class with subclasses.
enum class SelfUse : uint8_t {
  TakenIn,   ///< Or not at all: any witness will do.
  AsResult,  ///< The witness has to say `Self` too.
  GivenOut,  ///< Only a protocol's extension can supply it.
  Exactly,   ///< No subclass could stand in for it.
};

SelfUse useOfSelf(Sema& sema, Decl& requirement);

}  // namespace apus
