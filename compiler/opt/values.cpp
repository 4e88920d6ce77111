#include "opt/values.h"

namespace apus::opt {

void addMarker(Builder& builder, Value* value, bool isFixed) {
  builder.emit(isFixed ? Opcode::FixLifetime : Opcode::DestroyValue, nullptr, value);
}

bool hasOnlyMarkers(const Value& value) {
  for (Use* use = value.firstUse; use; use = use->next)
    if (!isMarker(*use->user)) return false;
  return true;
}

bool isProjection(const Inst& inst) {
  return isExtract(inst) || inst.opcode == Opcode::EnumData || inst.opcode == Opcode::Convert ||
         inst.opcode == Opcode::ExistentialPayload;
}

bool isAddressProjection(const Inst& inst) {
  return isElementAddress(inst) || inst.opcode == Opcode::OptionalDataAddr ||
         inst.opcode == Opcode::ExistentialPayloadAddr || inst.opcode == Opcode::BeginAccess;
}

Inst* asBuiltin(Value* value, BuiltinId id) {
  Inst* inst = value->as(Opcode::Builtin);
  return inst && inst->builtin == id ? inst : nullptr;
}

const APInt* constantOf(Value* value) {
  Inst* literal = value->as(Opcode::IntegerLiteral);
  return literal ? literal->integer : nullptr;
}

Value* stripConversions(Value* value) {
  while (Inst* conversion = value->as(Opcode::Convert)) value = conversion->operand(0);
  return value;
}

Function* directCallee(const Inst& call) {
  Inst* reference = call.operand(0)->as(Opcode::FunctionRef);
  return reference ? reference->function : nullptr;
}

bool isSealed(const Function& function) {
  Decl* decl = function.ref.decl;
  return function.isExternal && !function.isDefined() && decl && isInLibrary(*decl) &&
         decl->file->module->name == "Swift";
}

bool isArithmetic(TypeContext& types, const Function& function) {
  return function.isExternal && !function.isDefined() && !function.type->params().empty() &&
         llvm::all_of(function.type->params(), [&](Type param) {
           const BuiltinType* builtin =
               isa<BuiltinType>(param) ? cast<BuiltinType>(param) : types.wrappedBuiltin(param);
           return builtin && builtin->builtin == BuiltinKind::Float;
         });
}

BlockArgument& parameterFor(const Use& argument, Function& callee) {
  return *callee.entry()
              .arguments.end()[-static_cast<ptrdiff_t>(argument.user->operands.size() - argument.index())];
}

void forEachUserOfAddress(Value& address, function_ref<void(Inst&)> visit) {
  for (Use* use = address.firstUse; use; use = use->next) {
    Inst& user = *use->user;
    visit(user);
    if (isAddressProjection(user) || stripConversions(&user)->as(Opcode::PartialApplyOnStack))
      forEachUserOfAddress(user, visit);
  }
}

bool isParameter(const Value& value) {
  return value.isArgument && value.block == &value.block->function->entry();
}

bool isBorrowedParameter(const Value& value) {
  return isParameter(value) && !value.block->function->type->flags[cast<BlockArgument>(value).index].isOwned;
}

bool isPhi(const Value& value, ArrayRef<Block*> predecessors) {
  return value.isArgument && !predecessors.empty() && predecessors[0]->terminator().opcode == Opcode::Br;
}

bool isImmortal(Value* value) {
  auto* inst = dyn_cast<Inst>(stripConversions(value));
  if (!inst) return false;
  switch (inst->opcode) {
    case Opcode::StringLiteral:
    case Opcode::FunctionRef:
    case Opcode::Undef: return true;
    case Opcode::Enum: return inst->operands.empty();
    case Opcode::PartialApply: return inst->operands.size() == 1;
    default: return isBuiltin(*inst, BuiltinId::EmptyStorage);
  }
}

unsigned fieldCount(TypeContext& types, Type type) {
  if (isa<TupleType>(type)) return type->children.size();
  NominalDecl* nominal = type->nominal();
  return nominal && nominal->isStruct() ? types.queries.storedProperties(*nominal).size() : 0;
}

Block* knownSuccessor(Inst& terminator, Value* condition) {
  uint64_t chosen = 0;
  if (const APInt* constant = constantOf(condition))
    chosen = constant->zextOrTrunc(64).getZExtValue();
  else if (Inst* made = condition->as(Opcode::Enum))
    chosen = made->index;
  else
    return nullptr;
  return successorFor(terminator, chosen);
}

Block* successorFor(Inst& terminator, uint64_t chosen) {
  if (terminator.opcode == Opcode::CondBr) return terminator.successors[chosen ? 0 : 1];
  size_t position = llvm::find(terminator.cases, chosen) - terminator.cases.begin();
  return position < terminator.successors.size() ? terminator.successors[position] : nullptr;
}

void replace(Inst& inst, Value* replacement) {
  inst.replaceAllUsesWith(replacement);
  inst.erase();
}

Value* convertTo(Builder& builder, Value* value, Type type) {
  return value->type == type ? value : builder.emit(Opcode::Convert, type, value);
}

std::vector<Inst*> collect(Function& function, function_ref<bool(const Inst&)> test) {
  std::vector<Inst*> found;
  for (Block& block : function.blocks)
    for (Inst& inst : block.insts)
      if (test(inst)) found.push_back(&inst);
  return found;
}

std::vector<Inst*> collect(Function& function, Opcode opcode) {
  if (!function.blocks.mayContain(opcode)) return {};
  return collect(function, [&](const Inst& inst) { return inst.opcode == opcode; });
}

void renumber(Function& function) {
  function.valueCount = function.blockCount = 0;
  for (Block& block : function.blocks) {
    block.number = function.blockCount++;
    for (BlockArgument* argument : block.arguments) argument->number = function.valueCount++;
    for (Inst& inst : block.insts) inst.number = function.valueCount++;
  }
}

}  // namespace apus::opt
