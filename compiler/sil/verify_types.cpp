// The verifier's checks of the types of operands and results.
#include "sil/verifier.h"

namespace apus::sil {
namespace {

bool isBuiltin(Type type, BuiltinKind kind) {
  const auto* builtin = dyn_cast<BuiltinType>(type);
  return builtin && builtin->builtin == kind;
}

bool isDeclaredAs(Type type, DeclKind kind) { return type->nominal() && type->nominal()->kind == kind; }

}  // namespace

void Verifier::requireType(const Inst& inst, const Value* value, Type expected) {
  if (value->type == expected) return;
  expected = reduceIn(types, function, expected);
  require(value->type == expected, &inst, "{0} has type '{1}', but '{2}' is needed", value, value->type,
          expected);
}

void Verifier::checkArgument(Inst& inst, unsigned position, Type type, bool isAddress) {
  const Value* value = inst.operand(position);
  require(value->isAddress == isAddress, &inst, "{0} should be {1}", value,
          isAddress ? "an address" : "a value");
  requireType(inst, value, type);
}

void Verifier::checkTypes(Inst& inst) {
  Value* first = inst.operands.empty() ? nullptr : inst.operand(0);
  auto requireProducer = [&](Opcode opcode) {
    require(first->as(opcode) != nullptr, &inst, "{0} should come from '{1}'", first,
            infoFor(opcode).mnemonic);
  };
  switch (inst.opcode) {
    case Opcode::IntegerLiteral:
    case Opcode::FloatLiteral: {
      const auto* type = dyn_cast<BuiltinType>(inst.type);
      return require(type && inst.integer && inst.integer->getBitWidth() == type->bits, &inst,
                     "it needs a builtin type, and bits of that width");
    }
    case Opcode::Metatype: return require(isa<MetatypeType>(inst.type), &inst, "its type is not a metatype");
    case Opcode::AllocBox: return require(isa<BoxType>(inst.type), &inst, "its type is not a box");
    case Opcode::ProjectBox: return requireType(inst, first, types.box(inst.type));
    case Opcode::InitExistentialAddr:
      return require(isa<ExistentialType>(first->type) && inst.hasOneUse() &&
                         inst.firstUse->user->opcode == Opcode::StoreInit,
                     &inst, "it needs the address of an existential, and one store to fill it");
    case Opcode::AllocGlobal:
    case Opcode::GlobalAddr:
      return require(isa_and_nonnull<VarDecl>(inst.decl), &inst, "it names no variable");
    case Opcode::LoadCopy:
    case Opcode::LoadTake:
    case Opcode::LoadBorrow:
    case Opcode::BeginAccess:
    case Opcode::MarkUninitialized:
    case Opcode::AliasValue:
    case Opcode::MoveValue:
    case Opcode::BeginBorrow:
    case Opcode::CopyValue: return requireType(inst, &inst, first->type);
    case Opcode::StoreInit:
    case Opcode::StoreAssign:
    case Opcode::Assign: return requireType(inst, first, inst.operand(1)->type);
    case Opcode::EndAccess: return requireProducer(Opcode::BeginAccess);
    case Opcode::EndApply:
    case Opcode::AbortApply: return requireProducer(Opcode::BeginApply);
    case Opcode::AddressToPointer: return requireType(inst, &inst, types.rawPointer());
    case Opcode::PointerToAddress: return requireType(inst, first, types.rawPointer());
    case Opcode::RefToStorage:
      return require(isa<ReferenceStorageType>(inst.type), &inst, "its type is not reference storage");
    case Opcode::StrongCopy:
      return require(isa<ReferenceStorageType>(first->type), &inst, "{0} is not reference storage", first);
    case Opcode::Struct:
    case Opcode::Tuple:
    case Opcode::Enum: return checkAggregate(inst);
    case Opcode::StructExtract:
    case Opcode::StructElementAddr:
    case Opcode::TupleExtract:
    case Opcode::TupleElementAddr:
    case Opcode::EnumData:
    case Opcode::TakeEnumData:
    case Opcode::RefElementAddr: return checkProjection(inst);
    case Opcode::OptionalDataAddr: return requireType(inst, first, types.optional(inst.type));
    case Opcode::AllocRef:
      return require(isDeclaredAs(inst.type, DeclKind::Class), &inst, "its type is not a class");
    case Opcode::InitExistential:
      return require(inst.type->isAnyExistential(), &inst, "its type is not an existential");
    case Opcode::CheckedCast:
      return require(types.optionalWrapped(inst.type) != nullptr, &inst, "its type is not an optional");
    case Opcode::TypeId: return requireType(inst, &inst, types.builtinInteger(32));
    case Opcode::FunctionRef:
      require(inst.function != nullptr, &inst, "it names no function");
      require(inst.substitutions.size() ==
                  (inst.function->signature ? inst.function->signature->params.size() : 0) +
                      inst.function->opened.size(),
              &inst, "it has the wrong number of substitutions");
      return requireType(inst, &inst,
                         substituteIn(types, *inst.function, inst.function->type, inst.substitutions));
    case Opcode::Apply:
    case Opcode::BeginApply:
    case Opcode::TryApply: return checkCall(inst);
    case Opcode::PartialApply:
    case Opcode::PartialApplyOnStack: return checkPartialApply(inst);
    case Opcode::CondFail:
    case Opcode::CondBr: return requireType(inst, first, types.builtinInteger(1));
    default: return checkTerminator(inst);
  }
}

void Verifier::checkAggregate(Inst& inst) {
  SmallVector<Type, 8> parts;
  if (inst.opcode == Opcode::Tuple) {
    require(isa<TupleType>(inst.type), &inst, "its type is not a tuple");
    llvm::append_range(parts, inst.type->children);
  } else if (inst.opcode == Opcode::Struct) {
    require(isDeclaredAs(inst.type, DeclKind::Struct), &inst, "its type is not a struct");
    for (VarDecl* field : sema.storedProperties(*inst.type->nominal()))
      parts.push_back(types.fieldType(inst.type, *field));
  } else {
    auto* enumCase = dyn_cast_or_null<EnumCaseDecl>(inst.decl);
    require(enumCase && enumCase->parent == inst.type->nominal() && enumCase->index == inst.index, &inst,
            "its `decl` and `index` do not name a case of its type");
    if (Type payload = types.caseStorageType(inst.type, *enumCase)) parts.push_back(payload);
  }
  require(parts.size() == inst.operands.size(), &inst, "it has {0} operands, but needs {1}",
          inst.operands.size(), parts.size());
  for (auto [index, part] : llvm::enumerate(parts)) requireType(inst, inst.operand(index), part);
}

void Verifier::checkProjection(Inst& inst) {
  Type whole = inst.operand(0)->type;
  if (inst.opcode == Opcode::TupleExtract || inst.opcode == Opcode::TupleElementAddr) {
    require(isa<TupleType>(whole) && inst.index < whole->children.size(), &inst, "'{0}' has no element {1}",
            whole, inst.index);
    return requireType(inst, &inst, whole->children[inst.index]);
  }
  require(inst.decl && whole->nominal(), &inst, "it needs a `decl`, and an operand of a nominal type");
  NominalDecl& owner = *sema.nominalOf(inst.decl->parent);
  require(types.asInstanceOf(whole, owner) != nullptr, &inst, "'{0}' has no member '{1}'", whole,
          inst.decl->name);
  if (auto* enumCase = dyn_cast<EnumCaseDecl>(inst.decl)) {
    Type payload = types.caseStorageType(whole, *enumCase);
    require(payload && enumCase->index == inst.index, &inst,
            "its `index` is not that of a case with a payload");
    return requireType(inst, &inst, payload);
  }
  ArrayRef<VarDecl*> fields = sema.storedProperties(owner);
  require(inst.index < fields.size() && fields[inst.index] == inst.decl, &inst,
          "its `index` is not its field's");
  requireType(inst, &inst, types.fieldType(whole, *fields[inst.index]));
}

void Verifier::checkCall(Inst& inst) {
  const auto* type = dyn_cast<FunctionType>(inst.operand(0)->type);
  require(type != nullptr, &inst, "{0} is not a function", inst.operand(0));
  require(inst.operands.size() == type->params().size() + 1, &inst,
          "it passes {0} arguments for {1} parameters", inst.operands.size() - 1, type->params().size());
  for (auto [index, param] : llvm::enumerate(type->params()))
    checkArgument(inst, index + 1, param, type->flags[index].isInOut);
  require((inst.opcode == Opcode::BeginApply) == (type->traits.coroutine != Coroutine::None), &inst,
          "'begin_apply' calls coroutines, and nothing else does");
  if (inst.type) requireType(inst, &inst, type->result());
}

void Verifier::checkPartialApply(Inst& inst) {
  const auto* callee = dyn_cast<FunctionType>(inst.operand(0)->type);
  const auto* result = dyn_cast<FunctionType>(inst.type);
  require(callee && result && result->traits.convention == Convention::Thick, &inst,
          "it must make a thick function from a function");
  size_t free = result->params().size();
  require(free + inst.operands.size() - 1 == callee->params().size(), &inst,
          "its arguments and its result's parameters do not add up to the callee's {0}",
          callee->params().size());
  for (auto [index, param] : llvm::enumerate(callee->params())) {
    ParamFlags flags = callee->flags[index];
    require(!flags.isOwned || isTrivial(types, param), &inst, "the callee consumes its parameter {0}", index);
    if (index >= free)
      checkArgument(inst, index - free + 1, param, flags.isInOut);
    else
      require(param == result->params()[index] && flags.isInOut == result->flags[index].isInOut, &inst,
              "its result and the callee differ in parameter {0}", index);
  }
  require(callee->result() == result->result() && (!callee->traits.throws || result->traits.throws), &inst,
          "its result and the callee differ in what they return or throw");
}

void Verifier::checkTerminator(Inst& inst) {
  const FunctionType& type = *function.type;
  Coroutine coroutine = type.traits.coroutine;
  switch (inst.opcode) {
    case Opcode::Return:
      return requireType(inst, inst.operand(0),
                         coroutine == Coroutine::None ? type.result() : types.voidType());
    case Opcode::Throw:
      require(type.traits.throws, &inst, "the function does not throw");
      return requireType(inst, inst.operand(0), types.known(Known::Error));
    case Opcode::Yield:
      require(coroutine != Coroutine::None, &inst, "the function is not a coroutine");
      return checkArgument(inst, 0, type.result(), coroutine == Coroutine::Modify);
    case Opcode::Unwind:
      return require(coroutine != Coroutine::None, &inst, "the function is not a coroutine");
    case Opcode::SwitchValue:
      require(isBuiltin(inst.operand(0)->type, BuiltinKind::Integer), &inst,
              "its operand is not a builtin integer");
      break;
    case Opcode::SwitchEnum: {
      require(isDeclaredAs(inst.operand(0)->type, DeclKind::Enum), &inst, "its operand is not an enum");
      size_t count = sema.casesOf(*inst.operand(0)->type->nominal()).size();
      require(inst.successors.size() > inst.cases.size() || inst.cases.size() == count, &inst,
              "it has no default, and not every case");
      break;
    }
    default: return;
  }
  SmallVector<uint64_t> cases(inst.cases);
  llvm::sort(cases);
  require(std::ranges::adjacent_find(cases) == cases.end(), &inst, "it has a case twice");
}

}  // namespace apus::sil
