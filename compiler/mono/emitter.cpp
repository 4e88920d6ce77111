// Control flow, calls and existentials in concrete SIL.
#include "mono/emitter.h"

#include "mono/casts.h"

namespace apus::mono {

// MARK: Control

void Emitter::connect(const Edge& edge, Block& target) {
  SaveAndRestore branch(loc, edge.loc);
  moveToEnd(*edge.from);
  br(target, edge.arguments);
}

Block* Emitter::merge(ArrayRef<Edge> edges) {
  Block* target = function.addBlock();
  for (Value* argument : edges.front().arguments) target->addArgument(argument->type, argument->isAddress);
  for (const Edge& edge : edges) connect(edge, *target);
  moveToEnd(*target);
  return target;
}

Value* Emitter::join(ArrayRef<Edge> edges) {
  if (edges.empty()) return nullptr;
  if (edges.size() > 1) return merge(edges)->arguments[0];
  moveToEnd(*edges[0].from);
  return edges[0].arguments[0];
}

// MARK: Calls

std::optional<Exits> Emitter::inlineCall(Value* callee, ArrayRef<Value*> arguments) {
  if (!inlinesCalls) return std::nullopt;
  Type result = cast<FunctionType>(callee->type)->result();
  auto* made = dyn_cast<Inst>(sourceOf(callee));
  while (made && (made->opcode == Opcode::Convert || made->opcode == Opcode::ConvertBorrowed))
    made = dyn_cast<Inst>(sourceOf(made->operand(0)));
  if (!made) return std::nullopt;

  // A closure on the heap has consumed its captures, so they cannot be used here.
  SmallVector<Value*, 8> all(arguments);
  if (made->opcode == Opcode::PartialApplyOnStack ||
      (made->opcode == Opcode::PartialApply && made->operands.size() == 1)) {
    for (const sil::Use& capture : made->operands.drop_front()) all.push_back(capture.value);
    made = dyn_cast<Inst>(made->operand(0));
  }
  if (!made || made->opcode != Opcode::FunctionRef || !made->substitutions.empty()) return std::nullopt;

  Function& target = *made->function;
  auto fits = [](Value* argument, Type parameter) { return argument->type == parameter; };
  if (!specialiser.isInlinable(target) || target.type->result() != result ||
      !llvm::equal(all, target.type->params(), fits) || !specialiser.build(target))
    return std::nullopt;
  specialiser.instanceOf(function).assumesNoConformance |=
      specialiser.instanceOf(target).assumesNoConformance;
  return inlineInstance(*this, target, all);
}

Exits Emitter::tryCall(Value* callee, ArrayRef<Value*> arguments) {
  if (std::optional<Exits> exits = inlineCall(callee, arguments)) return std::move(*exits);
  if (!cast<FunctionType>(callee->type)->traits.throws) return {{edge(apply(callee, arguments))}, {}};
  Block* normal = function.addBlock();
  Block* error = function.addBlock();
  tryApply(callee, arguments, *normal, *error);
  return {{{normal, {normal->arguments[0]}, loc}}, {{error, {error->arguments[0]}, loc}}};
}

Value* Emitter::call(Value* callee, ArrayRef<Value*> arguments) {
  std::optional<Exits> exits = inlineCall(callee, arguments);
  if (!exits) return apply(callee, arguments);
  for (const Edge& impossible : exits->throws) {
    moveToEnd(*impossible.from);
    emit(Opcode::Unreachable, nullptr);
  }
  return join(exits->returns);
}

void Emitter::raise(Value* error) {
  if (function.type->traits.throws)
    emit(Opcode::Throw, nullptr, error);
  else
    emit(Opcode::Unreachable, nullptr);
}

void Emitter::forward(Value* callee, ArrayRef<Value*> arguments) {
  const auto* calleeType = cast<FunctionType>(callee->type);
  SmallVector<Value*, 8> operands{callee};
  for (auto [argument, type, flags] : llvm::zip_equal(arguments, calleeType->params(), calleeType->flags))
    operands.push_back(convert(flags.isOwned ? Opcode::Convert : Opcode::ConvertBorrowed, argument, type));

  Type result = function.type->result();
  if (calleeType->traits.coroutine == Coroutine::None) {
    Exits exits = tryCall(callee, ArrayRef(operands).drop_front());
    if (Value* value = join(exits.returns)) ret(convert(Opcode::Convert, value, result));
    if (Value* error = join(exits.throws)) raise(error);
    return;
  }

  Value* yielded = emit(Opcode::BeginApply, calleeType->result(), operands);
  Block* resume = function.addBlock();
  Block* abort = function.addBlock();
  emit(Opcode::Yield, nullptr, convert(Opcode::ConvertBorrowed, yielded, result), {}, {resume, abort});
  moveToEnd(*resume);
  emit(Opcode::EndApply, nullptr, yielded);
  ret(voidValue());
  moveToEnd(*abort);
  emit(Opcode::AbortApply, nullptr, yielded);
  emit(Opcode::Unwind, nullptr);
}

// MARK: Dynamic types

Value* Emitter::convert(Opcode opcode, Value* value, Type type) {
  if (value->type == type) return value;
  if (isClassExistential(value->type) && isClass(type) && !specialiser.isVariable(type))
    return contentsOf(value, type, opcode == Opcode::Convert);
  // Only two spellings of a deep type can differ for an address.
  Inst* converted = emit(opcode, type, value);
  converted->isAddress = value->isAddress;
  return converted;
}

Value* Emitter::contentsOf(Value* receiver, Type dynamicType, bool consumes) {
  // A class that the message runtime makes has its superclass's id, but an address of its own.
  if (Sema& sema = specialiser.sema;
      isa<ExistentialMetatypeType>(receiver->type) && isClass(dynamicType) && objc::runtimeModule(sema) &&
      types.asInstanceOf(dynamicType, cast<NominalDecl>(objc::runtimeDecl(sema, "NSObject"))))
    return emit(Opcode::ExistentialPayload, types.metatype(dynamicType), receiver);
  if (receiver->type->isAnyMetatype()) return metatype(dynamicType);
  if (isa<BoxType>(receiver->type)) return projectBox(receiver);
  if (isClass(receiver->type))
    return convert(consumes ? Opcode::Convert : Opcode::ConvertBorrowed, receiver, dynamicType);
  if (receiver->isAddress) return emit(Opcode::ExistentialPayloadAddr, dynamicType, receiver);
  Value* contents = emit(Opcode::ExistentialPayload, dynamicType, receiver);
  if (!consumes) return contents;
  contents = copy(contents);
  destroy(receiver);
  return contents;
}

Type Emitter::knownDynamicType(Value* existential) {
  Inst* made = sourceOf(existential)->as(Opcode::InitExistential);
  if (!made) return nullptr;
  Type type = made->operand(0)->type;
  bool isMetatype = isa<ExistentialMetatypeType>(made->type);
  if (isMetatype) type = type->children[0];
  bool showsSubclass = isMetatype || isClassExistential(made->type);
  return showsSubclass && specialiser.mayHaveSubclasses(type) ? nullptr : type;
}

Value* Emitter::erase(Value* value, Type existential) {
  Type source = value->type;
  if (source == existential) return value;
  if (isAnyObject(existential) && !isClass(source) && !isa<ExistentialType>(source)) {
    Value* boxed = emitCast(*this, value, existential);
    destroy(value);
    return enumData(Opcode::TakeEnumData, boxed, someCase());
  }
  // An existential metatype is an ordinary value to `Any`. Opening it would bring a new metatype for each
  // type.
  if (source->kind != existential->kind) return emit(Opcode::InitExistential, existential, value);
  if (isClassExistential(source) && isAnyObject(existential)) return contentsOf(value, existential, true);
  // The word must stay as it is, since a class made at run time has the type id of a declared one.
  if (source->isAnyMetatype() && isAnyObject(source->children[0]) && existential->children[0] == types.any())
    return emit(Opcode::Convert, existential, value);
  if (Type known = knownDynamicType(value)) return erase(contentsOf(value, known, true), existential);

  Function& rewrap = specialiser.dispatcher(
      {"apus.rewrap", {source, existential}}, specialiser.thinType(source, existential),
      {.emitCase = [existential](Emitter& emitter, ArrayRef<Value*> arguments) {
        emitter.ret(emitter.erase(emitter.copy(arguments[0]), existential));
      }});
  Value* result = call(rewrap, value);
  destroy(value);
  return result;
}

Value* Emitter::typeOf(Value* value, Type result) {
  Type source = value->type;
  if (isa<MetatypeType>(result))
    return isClass(source) ? emit(Opcode::ValueMetatype, result, value) : metatype(result->children[0]);
  bool mayBeSubclass = isClassMetatype(source) && !value->as(Opcode::Metatype);
  if (!source->isAnyExistential() && !mayBeSubclass)
    return erase(typeOf(value, types.metatype(source)), result);

  Function& dynamicType = specialiser.dispatcher(
      {"apus.typeOf", {source, result}}, specialiser.thinType(source, result),
      {.emitCase = [source, result](Emitter& emitter, ArrayRef<Value*> arguments) {
        if (source->isAnyMetatype() && !emitter.specialiser.allowsTypeOf(arguments[0]->type))
          emitter.emit(Opcode::Trap, nullptr, {},
                       {.text = "type(of:) nests metatypes deeper than is supported"});
        else
          emitter.ret(emitter.typeOf(arguments[0], result));
      }});
  return call(dynamicType, value);
}

}  // namespace apus::mono
