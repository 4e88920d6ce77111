#include "sema/decls/self_uses.h"

#include "sema/decls/state.h"

namespace apus {

/// `isGiven` says whether a `type` in this position goes out to the caller.
static SelfUse useOfSelf(Sema& sema, Type type, Type self, bool isGiven) {
  if (type == self) return isGiven ? SelfUse::GivenOut : SelfUse::TakenIn;
  if (type->isAbstract()) return SelfUse::TakenIn;
  TypeContext& types = sema.types;
  const auto* function = dyn_cast<FunctionType>(type);
  SelfUse use = SelfUse::TakenIn;
  for (auto [index, child] : llvm::enumerate(type->children)) {
    bool isParam = function && index < function->params().size();
    bool isExact = isParam
                       ? function->flags[index].isInOut
                       : type->nominal() && !types.optionalWrapped(type) && !types.is(type, Known::Array) &&
                             !(types.is(type, Known::Dictionary) && index == 1);
    use = std::max(use, useOfSelf(sema, child, self, isGiven != isParam));
    if (isExact && useOfSelf(sema, child, self, true) != useOfSelf(sema, child, self, false))
      return SelfUse::Exactly;
  }
  return use;
}

SelfUse useOfSelf(Sema& sema, Decl& requirement) {
  TypeContext& types = sema.types;
  Type self = sema.typeOf(*requirement.parent), type = sema.typeOf(requirement);
  const auto* function = isa<VarDecl>(requirement) ? nullptr : cast<FunctionType>(type);
  SelfUse ofParams =
      function
          ? useOfSelf(sema, types.function(function->params(), function->flags, types.voidType()), self, true)
          : SelfUse::TakenIn;
  if (isInitialiser(requirement)) return ofParams;
  Type result = function ? function->result() : type;
  while (types.optionalWrapped(result) || isa<MetatypeType>(result)) result = result->children[0];
  if (result == self) return std::max(ofParams, SelfUse::AsResult);
  SelfUse ofResult = useOfSelf(sema, result, self, true);
  // Not even a default can give a collection of `Self`.
  return std::max(ofParams, result->nominal() && ofResult == SelfUse::GivenOut ? SelfUse::Exactly : ofResult);
}

}  // namespace apus
