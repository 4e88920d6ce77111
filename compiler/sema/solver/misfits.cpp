#include "sema/solver/misfits.h"

namespace apus {

static bool areAlike(const Failure& a, const Failure& b) {
  return a.problem == b.problem && a.constraint.anchor == b.constraint.anchor &&
         (a.problem == Problem::ClosureArity ||
          (a.constraint.first == b.constraint.first && a.constraint.second == b.constraint.second));
}

const Failure* nearestMisfit(Sema& sema, SmallVectorImpl<Misfit>& misfits) {
  // A property that only shares a method's name was not meant to be called.
  auto isUncallable = [](const Misfit& each) {
    return each.failure.constraint.kind == ConstraintKind::Apply;
  };
  if (!llvm::all_of(misfits, isUncallable)) llvm::erase_if(misfits, isUncallable);
  auto isAlike = [&](const Misfit& each) { return areAlike(each.failure, misfits[0].failure); };
  if (!misfits.empty() && llvm::all_of(misfits, isAlike)) return &misfits[0].failure;
  SmallVector<const Failure*, 4> concrete;
  for (const auto& [decl, failed] : misfits) {
    const Constraint& conversion = failed.constraint;
    if (failed.problem != Problem::Unsatisfied || conversion.kind != ConstraintKind::Convert ||
        conversion.purpose != Purpose::Argument)
      continue;
    if (sema.types.optionalWrapped(conversion.first) == conversion.second) return &failed;
    if (!hasOwnGenericParams(sema, *decl)) concrete.push_back(&failed);
  }
  // The library lists the everyday overload first, but no conversion such as `Int(x)` is that.
  bool isOrdered = llvm::all_of(
      misfits, [](const Misfit& each) { return isInLibrary(*each.decl) && each.decl->name != "init"; });
  return concrete.empty() || (concrete.size() > 1 && !isOrdered) ? nullptr : concrete[0];
}

}  // namespace apus
