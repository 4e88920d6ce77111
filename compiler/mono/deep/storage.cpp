#include "mono/deep/storage.h"

#include "../../../runtime/abi.h"
#include "mono/deep/generalise.h"
#include "sil/symbol.h"

namespace apus::mono {

using sil::BuiltinId;

DeepBuilder::DeepBuilder(Specialiser& specialiser, sil::Program& program, Helpers& helpers,
                         Function& function)
    : Builder(specialiser.types, function),
      specialiser(specialiser),
      deep(*specialiser.deep),
      program(program),
      helpers(helpers),
      pointer(types.rawPointer()),
      word(types.builtinInteger(64)) {}

Function& DeepBuilder::helper(StringRef name, Type key, const FunctionType* type) {
  Function*& known = helpers[{name, key}];
  if (known) return *known;
  known = program.functions.emplace_back(std::make_unique<Function>(function.arena)).get();
  known->name = key ? sil::specialisedSymbol(specialiser.sema, name, key) : name.str();
  known->type = type;
  return *known;
}

Value* DeepBuilder::callRuntime(StringRef name, ArrayRef<Value*> arguments) {
  auto params = llvm::map_to_vector<4>(arguments, [](Value* argument) { return argument->type; });
  Function& callee = helper(name, nullptr, specialiser.thinType(params, pointer));
  callee.isExternal = true;
  return apply(functionRef(callee), arguments);
}

// MARK: Values

Value* DeepBuilder::convert(Opcode opcode, Value* value, Type result) {
  if (value->type == result) return value;
  return value->isAddress ? emit(Opcode::PointerToAddress, result, pointerTo(value))
                          : emit(opcode, result, value);
}

Value* DeepBuilder::makeBox(Value* payload) {
  Type box = types.known(Known::Error);
  program.erasedTypes[box].insert(payload->type);
  return emit(Opcode::InitExistential, box, payload);
}

Value* DeepBuilder::conceal(Value* payload, Type type) {
  Type result = deep.representation(type);
  if (isClass(type)) return convert(Opcode::Convert, payload, result);
  return aggregate(
      result, deep.isBoxed(type) ? makeBox(payload) : convert(Opcode::Convert, payload, result->children[0]));
}

Value* DeepBuilder::expose(Value* value, Type type) {
  Value* storage = isClass(type) ? value : project(value, 0);
  if (deep.isBoxed(type)) return emit(Opcode::ExistentialPayload, deep.payloadOf(type), storage);
  return convert(Opcode::ConvertBorrowed, storage, deep.payloadOf(type));
}

void DeepBuilder::callOnBox(StringRef name, Value* address, Type type, bool wantsNull,
                            function_ref<void(DeepBuilder&, Value*, Type)> emitBody) {
  Type payload = deep.payloadOf(type);
  Function& callee = helper(name, payload,
                            types.function(address->type, ParamFlags{.isInOut = true}, types.voidType(),
                                           {.convention = Convention::Thin}));
  if (!callee.isDefined()) {
    callee.isThunk = true;
    callee.inlining = sil::Inlining::Never;
    DeepBuilder inner(specialiser, program, helpers, callee);
    inner.moveToEnd(*callee.addEntry());
    Value* box = callee.entry().arguments[0];
    Block* act = callee.addBlock();
    Block* skip = callee.addBlock();
    Value* test = inner.builtin(wantsNull ? BuiltinId::CmpEq : BuiltinId::CmpNe, types.builtinInteger(1),
                                {inner.loadWord(inner.pointerTo(box), word), inner.integer(word, 0)}, word);
    inner.condBr(test, *act, *skip);
    inner.moveToEnd(*act);
    emitBody(inner, box, payload);
    inner.ret(inner.voidValue());
    inner.moveToEnd(*skip);
    inner.ret(inner.voidValue());
  }
  apply(functionRef(callee), address);
}

Value* DeepBuilder::exposeAddress(Value* address, Type type) {
  if (!deep.isBoxed(type)) return convert(Opcode::Convert, address, deep.payloadOf(type));
  Value* box = project(address, 0);
  callOnBox("apus.makeMissingBox", box, type, true, [](DeepBuilder& inner, Value* missing, Type payload) {
    inner.storeInit(inner.makeBox(inner.builtin(BuiltinId::Zero, payload, {}, payload)), missing);
  });
  return emit(Opcode::ExistentialPayloadAddr, deep.payloadOf(type), box);
}

void DeepBuilder::freeEmptyBox(Value* address, Type type) {
  callOnBox("apus.freeEmptyBox", project(address, 0), type, false,
            [](DeepBuilder& inner, Value* empty, Type payload) {
              Type cell = inner.types.box(inner.types.tuple({inner.pointer, inner.pointer, payload}));
              inner.emit(Opcode::DeallocBox, nullptr,
                         inner.load(Opcode::LoadTake, inner.convert(Opcode::Convert, empty, cell)));
            });
}

void DeepBuilder::clear(Value* address) {
  auto size = static_cast<int64_t>(specialiser.layouts.of(address->type).size);
  builtin(BuiltinId::Memset, types.voidType(),
          {pointerTo(address), integer(types.builtinInteger(8), 0), integer(word, size)});
}

// MARK: Metadata

Value* DeepBuilder::reinterpret(Value* value, Type result) {
  return builtin(BuiltinId::Reinterpret, result, value, {value->type, result});
}

void DeepBuilder::storeWord(Value* value, Value* to) {
  builtin(BuiltinId::StoreRaw, types.voidType(), {value, to}, value->type);
}

SmallVector<Type, 4> DeepBuilder::argumentsOf(Type type) {
  SmallVector<Type, 4> arguments;
  for (Type child : type->children)
    deep.forEachDeep(child, [&](Type argument) { arguments.push_back(argument); });
  return arguments;
}

bool DeepBuilder::isMadeAtRunTime(Type type) { return deep.isVariable(type) || !argumentsOf(type).empty(); }

void DeepBuilder::bindArguments(Type opened, Value* metadata) {
  for (auto [index, variable] : llvm::enumerate(argumentsOf(opened)))
    bind(variable, callRuntime("apus_deepArgument", {metadata, integer(word, static_cast<int64_t>(index))}));
}

Value* DeepBuilder::metadataOf(Type type) {
  if (deep.isVariable(type)) {
    if (Value* bound = bindings.lookup(type)) return bound;
    if (auto [base, name, index] = deep.derivations.lookup(type); base)
      return apply(functionRef(specialiser.generaliser->deriver({deep.variable(base, 1), name, index})),
                   metadataOf(base));
    specialiser.reportDeep("this use of types that grow without end", loc);
    return emit(Opcode::Undef, pointer);
  }
  Value* pattern = reinterpret(metatype(deep.patternOf(type)), pointer);
  auto arguments =
      llvm::map_to_vector<4>(argumentsOf(type), [&](Type argument) { return metadataOf(argument); });
  if (arguments.empty()) return pattern;
  Value* list = allocStack(types.tuple(SmallVector<Type, 4>(arguments.size(), pointer)));
  storeInit(arguments.size() == 1 ? arguments[0] : aggregate(list->type, arguments), list);
  Value* metadata = callRuntime(
      "apus_deepType", {pattern, pointerTo(list), integer(word, static_cast<int64_t>(arguments.size()))});
  emit(Opcode::DeallocStack, nullptr, list);
  return metadata;
}

Value* DeepBuilder::metadataField(Value* address) {
  auto offset = [&](Value* base, int64_t bytes) {
    return builtin(BuiltinId::OffsetBytes, pointer, {base, integer(word, bytes)});
  };
  Value* start = pointerTo(address);
  switch (specialiser.layouts.formOf(address->type)) {
    case ExistentialForm::Metatype: return start;
    case ExistentialForm::Opaque: return offset(start, existentialBufferWords * wordSize);
    case ExistentialForm::Object: return loadWord(start, pointer);
    case ExistentialForm::Error: return offset(loadWord(start, pointer), abi::headerSize);
  }
  llvm_unreachable("every form is handled");
}

Value* DeepBuilder::metadataIn(Value* receiver, Type type) {
  if (isClass(type)) return loadWord(reinterpret(receiver, pointer), pointer);
  if (isClassMetatype(type)) return reinterpret(receiver, pointer);
  if (isa<MetatypeType>(type)) return metadataOf(type->children[0]);
  if (receiver->isAddress) return loadWord(metadataField(receiver), pointer);
  Value* slot = allocStack(receiver->type);
  storeInit(copy(receiver), slot);
  Value* metadata = metadataIn(slot, type);
  destroy(load(Opcode::LoadTake, slot));
  emit(Opcode::DeallocStack, nullptr, slot);
  return metadata;
}

Value* DeepBuilder::withMetadata(Value* existential, Value* metadata) {
  Value* slot = allocStack(existential->type);
  storeInit(existential, slot);
  storeWord(metadata, metadataField(slot));
  Value* result = load(Opcode::LoadTake, slot);
  emit(Opcode::DeallocStack, nullptr, slot);
  return result;
}

void DeepBuilder::setClass(Value* object, Value* metadata) {
  storeWord(metadata, reinterpret(object, pointer));
}

}  // namespace apus::mono
