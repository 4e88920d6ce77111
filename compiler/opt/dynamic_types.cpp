#include "opt/dynamic_types.h"

namespace apus::opt {
namespace {

Type instanceOf(Type type) { return isa<MetatypeType>(type) ? type->children[0] : type; }

bool inherits(TypeContext& types, Type derived, Type base) {
  return types.asInstanceOf(derived, *base->nominal()) == base;
}

/// The one type that `type_id` can find in `value`; otherwise null.
Type onlyTypeOf(PassContext& context, Value* value) {
  if (Inst* erasure = value->as(Opcode::InitExistential)) {
    Value* held = erasure->operand(0);
    const auto* existential = dyn_cast<ExistentialType>(value->type);
    Type type = existential ? held->type : instanceOf(held->type);
    if (!type->isClass() || (existential && !existential->isClassBound)) return type;
    value = held;
  }
  if (const auto* held = context.program.erasedTypes.find(value->type);
      held != context.program.erasedTypes.end())
    return held->second.size() == 1 ? held->second.front() : nullptr;
  ClassBound bound = value->isAddress ? ClassBound() : classBoundOf(context, value);
  return bound.isExact ? bound.type : nullptr;
}

}  // namespace

bool ClassBound::admits(TypeContext& types, Type candidate) const {
  return !type || (isExact ? candidate == type : inherits(types, candidate, type));
}

ClassBound classBoundOf(PassContext& context, Value* value) {
  ClassBound bound;
  if (context.program.changesClasses) return bound;
  while (instanceOf(value->type)->isClass()) {
    Type type = instanceOf(value->type);
    if (value->as(Opcode::AllocRef) || value->as(Opcode::Metatype) || type->nominal()->has(Modifier::Final))
      return {type, true};
    if (bound.admits(context.types, type)) bound.type = type;
    if (!value->as(Opcode::Convert) && !value->as(Opcode::ValueMetatype)) break;
    value = cast<Inst>(value)->operand(0);
  }
  return bound;
}

Value* foldTypeTest(PassContext& context, Inst& inst) {
  if (inst.opcode == Opcode::IsSubclass) {
    ClassBound bound = classBoundOf(context, inst.operand(0));
    if (!bound.isExact) return nullptr;
    return context.before(inst).integer(inst.type, inherits(context.types, bound.type, inst.typeOperand));
  }
  if (context.open) return nullptr;
  const auto* found = context.program.runtimeTypes.find(onlyTypeOf(context, inst.operand(0)));
  if (found == context.program.runtimeTypes.end()) return nullptr;
  return context.before(inst).integer(inst.type, found->second.id);
}

}  // namespace apus::opt
