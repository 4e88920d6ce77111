#include "mono/callees.h"

#include "check/check.h"
#include "mono/deep/generalise.h"
#include "mono/deep/memory_layout.h"
#include "sil/symbol.h"

namespace apus::mono {
namespace {

/// The type of a receiver before it was upcast, which fewer classes can reach.
Type narrowestType(TypeContext& types, Value* receiver) {
  auto* conversion = dyn_cast<Inst>(sourceOf(receiver));
  if (!conversion || (conversion->opcode != Opcode::Convert && conversion->opcode != Opcode::ConvertBorrowed))
    return receiver->type;
  Type before = conversion->operand(0)->type;
  bool isUpcast = isClass(before) && isClass(receiver->type) &&
                  types.asInstanceOf(before, *receiver->type->nominal()) == receiver->type;
  return isUpcast ? narrowestType(types, conversion->operand(0)) : receiver->type;
}

/// `callee` once `opened` is known to be `dynamicType`.
OpenCallee withDynamicType(TypeContext& types, OpenCallee callee, Type opened, Type dynamicType) {
  auto replace = [&](Type type) {
    return types.reveal(types.transform(type, [&](Type part) -> Type {
      if (!mentionsOpened(part)) return part;
      return part == opened ? dynamicType : nullptr;
    }));
  };
  for (Type& type : callee.substitutions) type = replace(type);
  callee.type = cast<FunctionType>(replace(callee.type));
  return callee;
}

Purpose purposeOf(Sema& sema, const OpenCallee& callee, unsigned receiver) {
  const Reference& reference = callee.reference;
  std::string symbol = reference.function ? sil::symbolName(sema, *reference.function).str()
                                          : sil::symbolName(sema, reference.member);
  Purpose purpose{message("{0}.{1}{2}.", symbol, reference.function ? "open" : "dispatch", receiver)};
  for (Type type : callee.substitutions) {
    purpose.stem += mentionsOpened(type) ? 'o' : 'c';
    purpose.types.push_back(closeOpened(sema.types, type));
  }
  return purpose;
}

/// A mutating method's default arguments are made before its existential is opened, so they cannot use
/// `Self`.
Value* emitUnopenedCallee(Emitter& emitter, const OpenCallee& callee, SmallVectorImpl<Value*>& arguments) {
  TypeContext& types = emitter.types;
  Function* origin = callee.reference.function;
  if (!origin) internalError("no argument has a call's opened type");
  canonicalise(emitter.specialiser.lowering, *origin);
  for (Type type : Survey(emitter.specialiser.sema, emitter.specialiser.lowering, *origin).used) {
    if (!mentionsOpened(sil::substituteIn(types, *origin, type, callee.substitutions))) continue;
    types.context.diagnostics.unsupported(
        emitter.loc, "a default argument that uses the type of an existential that is changed");
    return emitter.emit(Opcode::Undef, closeOpened(types, callee.type));
  }
  OpenCallee closed = callee;
  for (Type& type : closed.substitutions) type = closeOpened(types, type);
  return emitOpenCallee(emitter, closed, arguments);
}

/// The dispatcher that opens the argument at `receiver`, and then calls `callee`.
Function& openingDispatcher(Specialiser& specialiser, const OpenCallee& callee, unsigned receiver) {
  auto emitCase = [callee, receiver](Emitter& emitter, ArrayRef<Value*> given) {
    Type opened = callee.type->params()[receiver];
    Type contents = given[receiver]->type;
    OpenCallee next = isa<MetatypeType>(opened)
                          ? withDynamicType(emitter.types, callee, opened->children[0], contents->children[0])
                          : withDynamicType(emitter.types, callee, opened, contents);
    SmallVector<Value*, 8> passed(given);
    Value* target = emitOpenCallee(emitter, next, passed);
    emitter.forward(target, passed);
  };
  Purpose purpose = purposeOf(specialiser.sema, callee, receiver);
  purpose.recipe = {
      callee.substitutions,
      [&specialiser, reference = callee.reference, receiver](Substitutions other) -> Function& {
        TypeContext& types = specialiser.types;
        Function* origin = reference.function;
        Type type = origin ? types.reveal(sil::substituteIn(types, *origin, origin->type, other))
                           : specialiser.concreteType(reference.member, other);
        return openingDispatcher(
            specialiser, {reference, SmallVector<Type, 4>(other), cast<FunctionType>(type)}, receiver);
      }};
  if (callee.witnessCount > 0) {
    purpose.recipe = {};
    purpose.types.push_back(closeOpened(specialiser.types, callee.type));
  }
  return specialiser.dispatcher(purpose, cast<FunctionType>(closeOpened(specialiser.types, callee.type)),
                                {receiver, emitCase});
}

}  // namespace

void OpenCallee::addWitness(TypeContext& types, Type opened, bool isAddress) {
  SmallVector<Type, 8> params(type->params());
  SmallVector<ParamFlags, 8> flags(type->flags);
  params.push_back(opened);
  flags.push_back({.isInOut = isAddress});
  type = types.function(params, flags, type->result(), type->traits, type->thrown());
  ++witnessCount;
}

Type closeOpened(TypeContext& types, Type type) {
  return types.transform(type, [&](Type part) -> Type {
    if (!mentionsOpened(part)) return part;
    if (isa<OpenedType>(part)) return part->children[0];
    if (isa<MetatypeType>(part) && isa<OpenedType>(part->children[0]))
      return types.existentialMetatype(part->children[0]->children[0]);
    // No value has such a type outside the callee, so it serves only in names.
    return isa<MemberType>(part) ? types.any() : nullptr;
  });
}

Value* emitCallee(Emitter& emitter, const Reference& reference, Substitutions substitutions, Value* self) {
  Specialiser& specialiser = emitter.specialiser;
  if (reference.opcode == Opcode::ClassMethod) {
    if (specialiser.mentionsDeep(substitutions))
      return emitter.functionRef(specialiser.generaliser->virtualCall(reference.member, substitutions));
    Type receiver = narrowestType(emitter.types, self);
    sil::Slot& slot = specialiser.slot(reference.member, substitutions,
                                       specialiser.mentionsDeep(receiver) ? self->type : receiver);
    return emitter.emit(Opcode::ClassMethod, slot.type, self,
                        {.member = slot.member, .slot = &slot, .substitutions = slot.substitutions});
  }
  Function& callee = reference.opcode == Opcode::WitnessMethod
                         ? specialiser.witness(reference.member, substitutions, reference.loc)
                         : specialiser.instance(*reference.function, substitutions);
  if (reference.loc && !emitter.types.context.sources.isInLibrary(reference.loc)) {
    specialiser.records.noteUsersCallee(callee);
    if (specialiser.deep) return emitter.functionRef(hidingBoxes(specialiser, callee, reference.loc));
  }
  return emitter.emit(Opcode::FunctionRef, callee.type, {}, {.function = &callee});
}

Value* emitOpenCallee(Emitter& emitter, const OpenCallee& callee, SmallVectorImpl<Value*>& arguments) {
  if (llvm::none_of(callee.substitutions, mentionsOpened)) {
    arguments.pop_back_n(callee.witnessCount);
    return emitCallee(emitter, callee.reference, callee.substitutions,
                      arguments.empty() ? nullptr : arguments.back());
  }

  // One existential is opened at a time, and each of its cases deals with the rest.
  TypeContext& types = emitter.types;
  ArrayRef<Type> params = callee.type->params();
  auto receiver = static_cast<unsigned>(llvm::find_if(params, mentionsOpened) - params.begin());
  if (receiver == params.size()) return emitUnopenedCallee(emitter, callee, arguments);
  bool isMetatype = isa<MetatypeType>(params[receiver]);
  Type opened = isMetatype ? params[receiver]->children[0] : params[receiver];

  if (Type known = emitter.knownDynamicType(arguments[receiver])) {
    arguments[receiver] =
        emitter.contentsOf(arguments[receiver], known, callee.type->flags[receiver].isOwned);
    return emitOpenCallee(emitter, withDynamicType(types, callee, opened, known), arguments);
  }

  return emitter.functionRef(openingDispatcher(emitter.specialiser, callee, receiver));
}

}  // namespace apus::mono
