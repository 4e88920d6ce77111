#include "mono/moves.h"

#include "sil/print.h"

namespace apus::mono {
namespace {

bool isNoncopyable(Emitter& emitter, const Value* value) {
  return emitter.specialiser.lowering.isNoncopyable(value->type);
}

void finish(Emitter& emitter, Value* value);

void finishContents(Emitter& emitter, ArrayRef<Value*> arguments) {
  finish(emitter, emitter.copy(arguments[0]));
  emitter.ret(emitter.voidValue());
}

/// Consumes `value`, running each `deinit` that it holds.
void finish(Emitter& emitter, Value* value) {
  Specialiser& specialiser = emitter.specialiser;
  Type type = value->type;
  if (!isNoncopyable(emitter, value)) return emitter.destroy(value);
  if (NominalDecl* nominal = type->nominal()) {
    Function& origin = specialiser.lowering.declare({nominal, sil::Entry::Deallocator});
    emitter.call(specialiser.instance(origin, type->children), value);
    return;
  }

  SmallVector<Value*, 4> elements;
  if (isa<TupleType>(type)) {
    for (unsigned index = 0; index < type->children.size(); ++index)
      elements.push_back(emitter.copy(emitter.project(value, index)));
  } else {
    const FunctionType* finisher = specialiser.thinType(type, emitter.types.voidType());
    emitter.call(specialiser.dispatcher({"finish.", {type}}, finisher, {.emitCase = finishContents}), value);
  }
  emitter.destroy(value);
  for (Value* element : elements) finish(emitter, element);
}

/// The library need not say which of its generic functions copy their values, so this is found out here.
void reportCopy(Emitter& emitter, Type type) {
  Context& context = emitter.types.context;
  if (context.diagnostics.hasErrors()) return;
  const Instance* culprit = &emitter.specialiser.instanceOf(emitter.function);
  SourceLoc loc = emitter.loc;
  for (const Instance* user = culprit; user && context.sources.isInLibrary(loc); user = user->cause.user) {
    culprit = user;
    loc = user->cause.loc;
  }
  context.diagnostics.error(loc, "'{0}' requires that '{1}' conform to 'Copyable'",
                            sil::describe(emitter.specialiser.sema, *culprit->function), type);
}

}  // namespace

std::optional<Value*> expandMove(Emitter& emitter, Opcode opcode, ArrayRef<Value*> operands) {
  switch (opcode) {
    case Opcode::AliasValue: return emitter.copy(operands[0]);
    case Opcode::ForgetValue: emitter.destroy(operands[0]); return nullptr;
    case Opcode::CopyValue:
    case Opcode::LoadCopy:
      if (isNoncopyable(emitter, operands[0])) reportCopy(emitter, operands[0]->type);
      return std::nullopt;
    case Opcode::DestroyValue:
    case Opcode::DestroyAddr:
    case Opcode::StoreAssign: {
      Value* old = operands.back();
      if (!isNoncopyable(emitter, old)) return std::nullopt;
      if (old->isAddress) old = emitter.load(Opcode::LoadTake, old);
      if (opcode == Opcode::StoreAssign) emitter.storeInit(operands[0], operands[1]);
      finish(emitter, old);
      return nullptr;
    }
    default: return std::nullopt;
  }
}

}  // namespace apus::mono
