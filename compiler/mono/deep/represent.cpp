#include "mono/deep/represent.h"

#include "mono/deep/storage.h"
#include "sil/symbol.h"

namespace apus::mono {
namespace {

using sil::BuiltinId;

std::vector<Inst*> instructionsOf(Function& function) {
  std::vector<Inst*> all;
  for (Block& block : function.blocks)
    for (Inst& inst : block.insts) all.push_back(&inst);
  return all;
}

Inst* asProjection(Value* address) {
  bool isProjection = address->as(Opcode::StructElementAddr) || address->as(Opcode::TupleElementAddr) ||
                      address->as(Opcode::OptionalDataAddr);
  return isProjection ? cast<Inst>(address) : nullptr;
}

/// To take the address of a field unshares the box that it is in, which a read must not do. So a read
/// borrows the whole value instead.
void hoistLoad(DeepTypes& deep, sil::Builder& builder, Inst& load) {
  SmallVector<Inst*, 4> steps;
  size_t boxedSteps = 0;
  for (Inst* step = asProjection(load.operand(0)); step; step = asProjection(step->operand(0))) {
    steps.push_back(step);
    if (deep.isBoxed(step->operand(0)->type)) boxedSteps = steps.size();
  }
  if (boxedSteps == 0) return;
  steps.resize(boxedSteps);

  builder.moveBefore(load);
  Value* whole = builder.load(Opcode::LoadBorrow, steps.back()->operand(0));
  Value* part = whole;
  for (Inst* step : llvm::reverse(steps)) {
    if (step->opcode == Opcode::OptionalDataAddr)
      part = builder.emit(Opcode::EnumData, step->type, part,
                          {.index = builder.someCase().index, .decl = &builder.someCase()});
    else
      part = builder.emit(step->decl ? Opcode::StructExtract : Opcode::TupleExtract, step->type, part, *step);
  }
  if (load.opcode == Opcode::LoadCopy) {
    part = builder.copy(part);
    builder.emit(Opcode::EndBorrow, nullptr, whole);
  }
  for (sil::Use* use : load.uses()) use->set(use->user->opcode == Opcode::EndBorrow ? whole : part);
  load.erase();
  for (Inst* step : steps)
    if (step->isUnused()) step->erase();
}

/// Rewrites one function in place.
class Representer {
 public:
  Representer(Specialiser& specialiser, sil::Program& program, DeepBuilder::Helpers& helpers,
              const HiddenParameters& hidden, Function& function)
      : specialiser(specialiser),
        deep(*specialiser.deep),
        types(specialiser.types),
        hidden(hidden),
        function(function),
        builder(specialiser, program, helpers, function) {}

  void run() {
    for (Inst* inst : instructionsOf(function))
      if (inst->opcode == Opcode::LoadCopy || inst->opcode == Opcode::LoadBorrow)
        hoistLoad(deep, builder, *inst);
    std::vector<Inst*> all = instructionsOf(function);
    for (Block& block : function.blocks)
      for (Value* argument : block.arguments) retype(*argument, function.loc);
    for (Inst* inst : all) retype(*inst, inst->loc);
    if (specialiser.sema.context.diagnostics.hasErrors()) return;
    for (Type variable : hidden.lookup(&function))
      builder.bind(variable, function.entry().addArgument(types.rawPointer()));

    for (Inst* inst : all) {
      builder.moveBefore(*inst);
      rewrite(*inst);
    }
    // Until now, a conversion between two spellings of one type has said what is known of its value.
    for (Inst* inst : all) {
      if (inst->opcode == Opcode::Convert || inst->opcode == Opcode::ConvertBorrowed) {
        if (inst->operand(0)->type != inst->type) continue;
        inst->replaceAllUsesWith(inst->operand(0));
        inst->erase();
      } else if (inst->opcode == Opcode::OpenExistential) {
        inst->erase();
      }
    }
  }

 private:
  void retype(Value& value, SourceLoc loc) {
    if (!value.type) return;
    if (hasUnknown(value.type))
      specialiser.reportDeep("generic code whose types grow without end in this way", loc);
    exact[&value] = value.type;
    value.type = deep.representation(value.type);
  }

  Type operandType(const Inst& inst) const { return exact.at(inst.operand(0)); }

  /// Gives `inst` a new type, and its users what `adapt` makes of its result.
  void adaptResult(Inst& inst, Type type, function_ref<Value*(Value*)> adapt) {
    SmallVector<sil::Use*, 4> uses = inst.uses();
    inst.type = type;
    builder.moveAfter(inst);
    Value* result = adapt(&inst);
    Type known = exact.at(&inst);
    exact[result] = known;
    for (sil::Use* use : uses) use->set(result);
  }

  void concealResult(Inst& inst) {
    Type type = exact.at(&inst);
    if (deep.isDeep(type))
      adaptResult(inst, deep.payloadOf(type), [&](Value* payload) { return builder.conceal(payload, type); });
  }

  /// Returns whether the operand was in a box.
  bool exposeOperand(Inst& inst) {
    Type type = operandType(inst);
    if (!deep.isDeep(type)) return false;
    Value* operand = inst.operand(0);
    inst.operands[0].set(operand->isAddress ? builder.exposeAddress(operand, type)
                                            : builder.expose(operand, type));
    return deep.isBoxed(type);
  }

  void rewrite(Inst& inst) {
    Substitutions substitutions = inst.substitutions;
    inst.substitutions = types.intern(
        llvm::map_to_vector<4>(substitutions, [&](Type type) { return deep.representation(type); }));
    switch (inst.opcode) {
      case Opcode::FunctionRef: return passMetadata(inst, substitutions);
      case Opcode::OpenExistential:
        return builder.bindArguments(inst.typeOperand,
                                     builder.metadataIn(inst.operand(0), operandType(inst)));
      case Opcode::Struct:
        if (deep.isBoxed(exact.at(&inst))) {
          SmallVector<Value*, 8> fields = inst.operandValues();
          fields.push_back(builder.voidValue());
          inst.setOperands(fields);
          inst.opcode = Opcode::Tuple;
        }
        [[fallthrough]];
      case Opcode::Tuple:
      case Opcode::Enum:
      case Opcode::PartialApply:
      case Opcode::PartialApplyOnStack:
      case Opcode::StrongCopy: return concealResult(inst);
      case Opcode::StructExtract:
      case Opcode::StructElementAddr:
        if (exposeOperand(inst)) {
          inst.opcode = inst.isAddress ? Opcode::TupleElementAddr : Opcode::TupleExtract;
          inst.decl = nullptr;
        }
        return;
      case Opcode::TupleExtract:
      case Opcode::TupleElementAddr:
      case Opcode::EnumData:
      case Opcode::OptionalDataAddr:
      case Opcode::SwitchEnum:
      case Opcode::RefElementAddr:
      case Opcode::RefToStorage:
      case Opcode::Apply:
      case Opcode::TryApply: exposeOperand(inst); return;
      case Opcode::TakeEnumData: return rewriteTake(inst);
      case Opcode::DeallocRef:
        return inst.operands[0].set(
            builder.convert(Opcode::Convert, inst.operand(0), deep.shape(operandType(inst))));
      case Opcode::AllocStack: return rewriteSlot(inst);
      case Opcode::AllocBox:
        if (!deep.holdsBox(exact.at(&inst)->children[0])) return;
        builder.moveAfter(inst);
        return builder.clear(builder.projectBox(&inst));
      case Opcode::AllocRef: return rewriteAllocation(inst);
      case Opcode::Metatype:
        if (Type type = exact.at(&inst); isClassMetatype(type) && deep.mentionsDeep(type))
          replaceWithBuiltin(inst, BuiltinId::Reinterpret, builder.metadataOf(type->children[0]));
        return;
      case Opcode::TypeId:
        if (Type type = operandType(inst); isa<MetatypeType>(type) && !isClassMetatype(type))
          inst.operands[0].set(builder.reinterpret(builder.metadataOf(type->children[0]),
                                                   types.existentialMetatype(types.any())));
        return;
      case Opcode::InitExistential: return rewriteErasure(inst);
      case Opcode::ExistentialPayload:
      case Opcode::ExistentialPayloadAddr:
        return adaptResult(inst, deep.patternOf(exact.at(&inst)), [&, result = inst.type](Value* held) {
          return builder.convert(Opcode::ConvertBorrowed, held, result);
        });
      case Opcode::Builtin: return rewriteBuiltin(inst, substitutions);
      default: return;
    }
  }

  void replaceWithBuiltin(Inst& inst, BuiltinId id, ArrayRef<Value*> operands) {
    inst.opcode = Opcode::Builtin;
    inst.builtin = id;
    inst.setOperands(operands);
    inst.substitutions = id == BuiltinId::Reinterpret ? types.intern({operands[0]->type, inst.type})
                                                      : types.intern(operands[0]->type);
  }

  /// `bindings` is empty if the callee's variables are the caller's.
  void passMetadata(Inst& reference, Substitutions bindings) {
    reference.type = reference.function->type;
    reference.substitutions = {};
    SmallVector<Type, 2> variables = hidden.lookup(reference.function);
    if (variables.empty()) return;
    auto metadata = llvm::map_to_vector<4>(bindings.empty() ? ArrayRef(variables) : bindings,
                                           [&](Type type) { return builder.metadataOf(type); });
    for (sil::Use* use : reference.uses()) {
      Inst& user = *use->user;
      bool binds = user.opcode == Opcode::PartialApply || user.opcode == Opcode::PartialApplyOnStack;
      if (use->index() != 0 || !(binds || user.isCall()))
        return specialiser.reportDeep("generic code whose types grow without end in this way", user.loc);
      SmallVector<Value*, 8> operands = user.operandValues();
      operands.append(metadata);
      user.setOperands(operands);
    }
  }

  void rewriteTake(Inst& inst) {
    Value* whole = inst.operand(0);
    if (!deep.isDeep(operandType(inst))) return;
    exposeOperand(inst);
    inst.opcode = Opcode::EnumData;
    adaptResult(inst, inst.type, [&](Value* borrowed) {
      Value* payload = builder.copy(borrowed);
      builder.destroy(whole);
      return payload;
    });
  }

  /// A value whose fields are set one at a time gets its box with the first of them.
  void rewriteSlot(Inst& slot) {
    Type type = exact.at(&slot);
    if (!deep.holdsBox(type)) return;
    auto users = llvm::map_to_vector<8>(slot.uses(), [](sil::Use* use) { return use->user; });
    if (llvm::none_of(users, asProjection)) return;
    builder.moveAfter(slot);
    builder.clear(&slot);
    if (!deep.isBoxed(type) ||
        llvm::any_of(users, [](Inst* user) { return user->opcode == Opcode::AddressToPointer; }))
      return;
    for (Inst* user : users) {
      if (user->opcode == Opcode::LoadTake || user->opcode == Opcode::DestroyAddr) {
        builder.moveAfter(*user);
        builder.clear(&slot);
      } else if (user->opcode == Opcode::DeallocStack &&
                 llvm::all_of(deep.partsOf(type), std::not_fn(hasUnknown))) {
        builder.moveBefore(*user);
        builder.freeEmptyBox(&slot, type);
      }
    }
  }

  void rewriteAllocation(Inst& inst) {
    Type type = exact.at(&inst);
    Value* metadata = builder.isMadeAtRunTime(type) ? builder.metadataOf(type) : nullptr;
    adaptResult(inst, deep.shape(type), [&](Value* object) {
      // Given its class, an allocation with a tail has the right metadata already.
      if (metadata && inst.operands.size() < 2) builder.setClass(object, metadata);
      for (Type owner = object->type; owner; owner = types.superclassOf(owner))
        for (VarDecl* field : specialiser.sema.storedProperties(*owner->nominal()))
          if (deep.holdsBox(types.fieldType(owner, *field)))
            builder.clear(builder.refElementAddr(object, *field));
      return builder.convert(Opcode::Convert, object, deep.representation(type));
    });
  }

  void rewriteErasure(Inst& inst) {
    Type type = operandType(inst);
    if (!deep.mentionsDeep(type)) return;
    ExistentialForm form = specialiser.layouts.formOf(inst.type);
    Type held = form == ExistentialForm::Metatype ? type->children[0] : type;
    Type pattern = deep.patternOf(held);
    bool holdsOwnClass =
        form == ExistentialForm::Object || (form == ExistentialForm::Metatype && isClass(held));
    if (form == ExistentialForm::Metatype)
      inst.operands[0].set(holdsOwnClass
                               ? builder.convert(Opcode::Convert, inst.operand(0), types.metatype(pattern))
                               : builder.metatype(pattern));
    else
      inst.operands[0].set(builder.convert(Opcode::Convert, inst.operand(0), pattern));
    if (holdsOwnClass || !builder.isMadeAtRunTime(held)) return;
    Value* metadata = builder.metadataOf(held);
    adaptResult(inst, inst.type,
                [&](Value* existential) { return builder.withMetadata(existential, metadata); });
  }

  void rewriteBuiltin(Inst& inst, Substitutions substitutions) {
    switch (inst.builtin) {
      case BuiltinId::IsSameType: {
        auto bits = [&](Type type) {
          return builder.reinterpret(builder.metadataOf(type), types.builtinInteger(64));
        };
        return replaceWithBuiltin(inst, BuiltinId::CmpEq, {bits(substitutions[0]), bits(substitutions[1])});
      }
      case BuiltinId::AllocWithTail: return rewriteAllocation(inst);
      case BuiltinId::Zero: return concealResult(inst);
      case BuiltinId::EnumTag:
      case BuiltinId::IsUnique:
        if (!isClass(operandType(inst))) exposeOperand(inst);
        return;
      case BuiltinId::Reinterpret:
        if (Type type = operandType(inst); isa<MetatypeType>(type) && deep.mentionsDeep(type)) {
          replaceWithBuiltin(inst, BuiltinId::Reinterpret, builder.metadataIn(inst.operand(0), type));
        } else if (inst.operand(0)->type != inst.type) {
          exposeOperand(inst);
          concealResult(inst);
        }
        return;
      default: return;
    }
  }

  Specialiser& specialiser;
  DeepTypes& deep;
  TypeContext& types;
  const HiddenParameters& hidden;
  Function& function;
  DeepBuilder builder;
  DenseMap<const Value*, Type> exact;
};

void representSignature(Specialiser& specialiser, Function& function, size_t hiddenCount) {
  DeepTypes& deep = *specialiser.deep;
  if (hiddenCount > 0 ||
      llvm::any_of(function.specialisedFor, [&](Type type) { return deep.mentionsDeep(type); })) {
    // It no longer has the parameters of its declaration, so nothing may take it for that.
    sil::symbolName(specialiser.sema, function);
    function.ref = {};
    function.specialisedFor = {};
  }
  const auto* type = cast<FunctionType>(deep.representation(function.type));
  SmallVector<Type, 8> params(type->params());
  SmallVector<ParamFlags, 8> flags(type->flags);
  params.append(hiddenCount, specialiser.types.rawPointer());
  flags.resize(params.size());
  function.type = specialiser.types.function(params, flags, type->result(), type->traits, type->thrown());
}

void representTables(DeepTypes& deep, sil::Program& program, Type anyType) {
  for (auto& [existential, held] : program.erasedTypes)
    for (Type shape : held.takeVector()) held.insert(deep.patternOf(shape));
  for (auto& [shape, runtime] : program.runtimeTypes.takeVector()) {
    runtime.type = deep.patternOf(shape);
    if (deep.isDeep(shape)) program.erasedTypes[anyType].insert(runtime.type);
    program.runtimeTypes[runtime.type] = runtime;
  }
  for (std::unique_ptr<sil::Slot>& slot : program.slots)
    slot->type = cast<FunctionType>(deep.representation(slot->type));
  program.changesClasses = true;
}

}  // namespace

void representDeepTypes(Specialiser& specialiser, sil::Program& program, const HiddenParameters& hidden) {
  specialiser.deep->isRepresenting = true;
  representTables(*specialiser.deep, program, specialiser.types.existentialMetatype(specialiser.types.any()));
  auto functions = llvm::map_to_vector(program.functions, [](auto& function) { return function.get(); });
  for (Function* function : functions)
    representSignature(specialiser, *function, hidden.lookup(function).size());
  DeepBuilder::Helpers helpers;
  for (Function* function : functions)
    if (function->isDefined()) Representer(specialiser, program, helpers, hidden, *function).run();
}

}  // namespace apus::mono
