#include "sil/builder.h"

namespace apus::sil {
namespace {

bool givesAddress(const Inst& inst) {
  switch (inst.opcode) {
    case Opcode::MarkUninitialized:
    case Opcode::OpenExistential: return inst.operand(0)->isAddress;
    case Opcode::BeginApply: return inst.calleeType()->traits.coroutine == Coroutine::Modify;
    default: return inst.info().result == ResultKind::Address;
  }
}

EnumCaseDecl& optionalCase(TypeContext& types, StringRef name) {
  for (EnumCaseDecl* enumCase : types.queries.casesOf(*types.queries.known(Known::Optional)))
    if (enumCase->name == name) return *enumCase;
  internalError("Optional has no case " + name);
}

SmallVector<Value*, 8> prepend(Value* first, ArrayRef<Value*> rest) {
  SmallVector<Value*, 8> all{first};
  llvm::append_range(all, rest);
  return all;
}

}  // namespace

Type substituteIn(TypeContext& types, const Function& function, Type type, Substitutions substitutions) {
  if (substitutions.empty()) return type;
  ArrayRef<Type> opened = function.opened;
  if (opened.empty()) return types.substitute(type, substitutions);

  // A variable keeps the place of each element of a pack meanwhile. A loop's elements share one number.
  auto isElement = [](Type each) {
    return isa<OpenedType>(each) && isa<PackExpansionType>(each->children[0]);
  };
  if (llvm::any_of(opened, isElement))
    type = types.transform(type, [&](Type part) -> Type {
      const auto* found = isElement(part) ? llvm::find(opened, part) : opened.end();
      return found == opened.end() ? nullptr : types.variable(found - opened.begin());
    });
  // Outside an expansion, an opened pack means its element.
  if (llvm::any_of(opened, isPackParam))
    type = types.transform(type, [&](Type part) -> Type {
      if (isa<PackExpansionType>(part) || !part->contains(TypeKind::GenericParam)) return part;
      auto found = llvm::find(llvm::reverse(opened), part);
      return isPackParam(part) && found != opened.rend() ? types.variable(opened.rend() - found - 1)
                                                         : nullptr;
    });
  type = types.substitute(type, substitutions.drop_back(opened.size()));
  Substitutions replacements = substitutions.take_back(opened.size());
  return types.transform(type, [&](Type part) -> Type {
    if (const auto* variable = dyn_cast<VariableType>(part)) return replacements[variable->id];
    if (!part->contains(TypeKind::Opened) && !part->contains(TypeKind::Variable)) return part;
    // Substitution may have changed its existential, so only its number is the same.
    const auto* own = dyn_cast<OpenedType>(part);
    const auto* found = llvm::find_if(opened, [&](Type each) {
      return own && isa<OpenedType>(each) && cast<OpenedType>(each)->id == own->id;
    });
    return found == opened.end() ? nullptr : replacements[found - opened.begin()];
  });
}

Type reduceIn(TypeContext& types, const Function& function, Type type) {
  if (type->contains(TypeKind::DynamicSelf))
    type = types.transform(
        type, [](Type part) -> Type { return isa<DynamicSelfType>(part) ? part->children[0] : nullptr; });
  bool mayReduce = type->contains(TypeKind::GenericParam) || type->contains(TypeKind::Member);
  return mayReduce && function.signature ? function.signature->reduce(type) : type;
}

void Builder::moveToEnd(Block& block) {
  current = &block;
  position = block.insts.end();
}

void Builder::moveBefore(Inst& inst) {
  current = inst.block;
  position = inst.getIterator();
  loc = inst.loc;
}

void Builder::moveAfter(Inst& inst) {
  moveBefore(inst);
  ++position;
}

Inst* Builder::emit(Opcode opcode, Type type, ArrayRef<Value*> operands, const Payload& payload,
                    ArrayRef<Block*> successors) {
  if (!current) internalError("emitting '" + infoFor(opcode).mnemonic + "' after a terminator");
  if (llvm::is_contained(operands, nullptr))
    internalError("emitting '" + infoFor(opcode).mnemonic + "' with a null operand");
  Body::Memory& memory = function.blocks.memory();
  auto* inst = new (memory.Allocate<Inst>()) Inst;
  static_cast<Payload&>(*inst) = payload;
  inst->opcode = opcode;
  inst->type = type ? reduceIn(types, function, type) : nullptr;
  inst->number = function.valueCount++;
  inst->block = current;
  inst->loc = loc;
  inst->setOperands(operands);
  if (!successors.empty()) inst->successors = successors.copy(memory);
  inst->isAddress = givesAddress(*inst);
  current->insts.insert(position, *inst);
  if (inst->isTerminator()) current = nullptr;
  return inst;
}

Value* Builder::integer(Type type, const APInt& value) {
  if (NominalDecl* wrapper = type->nominal()) {
    Type wrapped = types.fieldType(type, *types.queries.storedProperties(*wrapper).front());
    return aggregate(type, integer(wrapped, value));
  }
  return emit(Opcode::IntegerLiteral, type, {},
              {.integer = lasting(value.sextOrTrunc(cast<BuiltinType>(type)->bits))});
}

Value* Builder::integer(Type type, int64_t value) { return integer(type, APInt(64, value, true)); }

Value* Builder::voidValue() { return emit(Opcode::Tuple, types.voidType()); }

Value* Builder::metatype(Type instance) { return emit(Opcode::Metatype, types.metatype(instance)); }

Value* Builder::allocStack(Type type, VarDecl* variable) {
  return emit(Opcode::AllocStack, type, {}, {.decl = variable});
}

Value* Builder::allocBox(Type contents, VarDecl* variable) {
  return emit(Opcode::AllocBox, types.box(contents), {}, {.decl = variable});
}

Value* Builder::projectBox(Value* box) {
  return emit(Opcode::ProjectBox, cast<BoxType>(box->type)->inner(), box);
}

Value* Builder::load(Opcode opcode, Value* address) { return emit(opcode, address->type, address); }

void Builder::storeInit(Value* value, Value* address) { emit(Opcode::StoreInit, nullptr, {value, address}); }

Value* Builder::copy(Value* value) {
  return isTrivial(types, value->type) ? value : emit(Opcode::CopyValue, value->type, value);
}

void Builder::destroy(Value* value) {
  if (!isTrivial(types, value->type)) emit(Opcode::DestroyValue, nullptr, value);
}

Value* Builder::project(Value* aggregate, unsigned index) {
  Type type = aggregate->type;
  if (isa<TupleType>(type))
    return emit(aggregate->isAddress ? Opcode::TupleElementAddr : Opcode::TupleExtract, type->children[index],
                aggregate, {.index = index});
  VarDecl* field = types.queries.storedProperties(*type->nominal())[index];
  return emit(aggregate->isAddress ? Opcode::StructElementAddr : Opcode::StructExtract,
              types.fieldType(type, *field), aggregate, {.index = index, .decl = field});
}

Value* Builder::aggregate(Type type, ArrayRef<Value*> elements) {
  return emit(isa<TupleType>(type) ? Opcode::Tuple : Opcode::Struct, type, elements);
}

Value* Builder::refElementAddr(Value* object, VarDecl& field) {
  ArrayRef<VarDecl*> fields = types.queries.storedProperties(*types.queries.nominalOf(field.parent));
  auto index = static_cast<unsigned>(llvm::find(fields, &field) - fields.begin());
  return emit(Opcode::RefElementAddr, types.fieldType(object->type, field), object,
              {.index = index, .decl = &field});
}

Value* Builder::makeEnum(Type type, EnumCaseDecl& enumCase, Value* payload) {
  return emit(Opcode::Enum, type, ArrayRef(&payload, payload ? 1 : 0),
              {.index = enumCase.index, .decl = &enumCase});
}

Value* Builder::some(Value* wrapped) { return makeEnum(types.optional(wrapped->type), someCase(), wrapped); }

Value* Builder::none(Type optional) { return makeEnum(optional, optionalCase(types, "none")); }

Value* Builder::enumData(Opcode opcode, Value* value, EnumCaseDecl& enumCase) {
  return emit(opcode, types.caseStorageType(value->type, enumCase), value,
              {.index = enumCase.index, .decl = &enumCase});
}

EnumCaseDecl& Builder::someCase() { return optionalCase(types, "some"); }

Value* Builder::functionRef(Function& callee, Substitutions substitutions) {
  return emit(Opcode::FunctionRef, substituteIn(types, callee, callee.type, substitutions), {},
              {.function = &callee, .substitutions = lasting(substitutions)});
}

Value* Builder::apply(Value* callee, ArrayRef<Value*> arguments) {
  return emit(Opcode::Apply, cast<FunctionType>(callee->type)->result(), prepend(callee, arguments));
}

Value* Builder::builtin(BuiltinId id, Type result, ArrayRef<Value*> arguments, Substitutions substitutions) {
  return emit(Opcode::Builtin, result, arguments, {.builtin = id, .substitutions = lasting(substitutions)});
}

void Builder::br(Block& target, ArrayRef<Value*> arguments) {
  emit(Opcode::Br, nullptr, arguments, {}, &target);
}

void Builder::condBr(Value* condition, Block& ifTrue, Block& ifFalse) {
  emit(Opcode::CondBr, nullptr, condition, {}, {&ifTrue, &ifFalse});
}

void Builder::switchOptional(Value* optional, Block& ifSome, Block& ifNone) {
  auto guard = types.lock();
  auto cases = function.arena.list<uint64_t>({someCase().index, optionalCase(types, "none").index});
  emit(Opcode::SwitchEnum, nullptr, optional, {.cases = cases}, {&ifSome, &ifNone});
}

void Builder::tryApply(Value* callee, ArrayRef<Value*> arguments, Block& normal, Block& error) {
  normal.addArgument(cast<FunctionType>(callee->type)->result());
  error.addArgument(types.known(Known::Error));
  emit(Opcode::TryApply, nullptr, prepend(callee, arguments), {}, {&normal, &error});
}

void Builder::ret(Value* value) { emit(Opcode::Return, nullptr, value); }

const APInt* Builder::lasting(const APInt& bits) {
  auto guard = types.lock();
  return function.arena.make<APInt>(bits);
}

Substitutions Builder::lasting(Substitutions substitutions) {
  if (substitutions.empty()) return {};
  SmallVector<Type, 4> reduced;
  for (Type type : substitutions) reduced.push_back(reduceIn(types, function, type));
  return types.intern(reduced);
}

}  // namespace apus::sil
