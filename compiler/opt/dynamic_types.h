#pragma once

#include "opt/pass.h"

namespace apus::opt {

/// What is known of the class of an object, or of the class that a metatype names.
struct ClassBound {
  Type type = nullptr;  ///< Null if nothing is.
  bool isExact = false;

  bool admits(TypeContext& types, Type candidate) const;
};

ClassBound classBoundOf(PassContext& context, Value* value);

/// The constant that a `type_id` or `is_subclass` gives, if it is known; otherwise null.
Value* foldTypeTest(PassContext& context, Inst& inst);

}  // namespace apus::opt
