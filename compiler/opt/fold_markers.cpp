// Keeps markers from being the only reason for a value to exist:
//
//   %2 = struct (%0, %1)
//   fix_lifetime %2        =>   fix_lifetime %0; fix_lifetime %1
#include "opt/fold.h"

namespace apus::opt {
namespace {

/// Whether the caller, or nobody, has to keep `value` alive.
bool outlivesFunction(Value* value) {
  while (Inst* projection = instIf(value, isProjection)) value = projection->operand(0);
  return isBorrowedParameter(*value) || isImmortal(value);
}

}  // namespace

bool foldMarker(PassContext& context, Inst& marker) {
  Value* value = marker.operand(0);
  if (value->isAddress) return false;
  if (!context.isCounted(*value) || outlivesFunction(value)) {
    marker.erase();
    return true;
  }
  auto* inst = dyn_cast<Inst>(value);
  if (!inst) return false;
  bool isFixed = marker.opcode == Opcode::FixLifetime;
  if (inst->opcode == Opcode::Convert) {
    marker.operands[0].set(inst->operand(0));
    return true;
  }
  bool isContainer = isPartialApply(*inst) || inst->opcode == Opcode::InitExistential;
  bool isIdleLoad = inst->opcode == Opcode::LoadCopy && !isFixed;
  if (!isAggregate(*inst) && !((isContainer || isIdleLoad) && hasOnlyMarkers(*inst))) return false;
  Builder builder = context.before(marker);
  for (Use& part : inst->operands) {
    if (!context.isCounted(*part.value)) continue;
    if (stripConversions(part.value)->as(Opcode::PartialApplyOnStack) || (isFixed && isAggregate(*inst)))
      addMarker(builder, part.value, true);
    else if (isFixed)
      context.markEnd(builder, part.value);
    else if (context.lifetimes.of(part.value->type) != Lifetime::Free)
      addMarker(builder, part.value, false);
  }
  marker.erase();
  return true;
}

}  // namespace apus::opt
