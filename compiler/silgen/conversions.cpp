// Conversions and casts, and taking values apart.
#include "sema/body/tree_builder.h"
#include "sil/spellings.h"
#include "silgen/emitter.h"

namespace apus::silgen {

Managed Emitter::emitConversion(ConversionExpr& conversion) {
  Type type = typeOf(conversion);
  Expr& operand = *conversion.operand;
  switch (conversion.conversion) {
    case Conversion::InjectOptional:
      return own(builder.makeEnum(type, builder.someCase(), take(emit(operand))));
    case Conversion::Upcast:
    case Conversion::Downcast:
    case Conversion::Reinterpret: return convert(emit(operand), type);
    case Conversion::Erase: return own(builder.emit(Opcode::InitExistential, type, take(emit(operand))));
    case Conversion::Cast:
      if (type->isAnyExistential() && operand.type->kind == type->kind) return coerce(emit(operand), type);
      return payloadOf(tryCast(emit(operand).value, type), builder.someCase());
    case Conversion::Open: return open(emit(operand), type);
    case Conversion::Unreachable:
      emit(operand);
      builder.emit(Opcode::Unreachable, nullptr);
      ensureBlock();
      return {builder.emit(Opcode::Undef, type)};
    case Conversion::ToCFunction: {
      auto* closure = dyn_cast<ClosureExpr>(&withoutConversions(operand));
      if (closure && lowering.locals.functionOf(*closure->function)->captures.empty())
        return convert({functionRef({closure->function}, {})}, type);
      diagnostics.error(
          builder.loc,
          "a C function pointer has no context, so it cannot be made from something that captures values");
      return {builder.emit(Opcode::Undef, type)};
    }
    case Conversion::AddressToPointer:
    case Conversion::ArrayToPointer: return emitPointer(conversion);
  }
  llvm_unreachable("every conversion is handled");
}

bool Emitter::keepsInMemory(Type type) {
  return showsAll(*function.ref.decl) && isa<ExistentialType>(type) && sil::isOpaque(sema, function, type) &&
         !isNoncopyable(type);
}

Managed Emitter::open(Managed existential, Type opened) {
  Value* value = existential.value;
  if (value->isAddress || !keepsInMemory(value->type))
    return {builder.emit(Opcode::OpenExistential, opened, value)};
  Value* address = nullptr;
  if (sil::Inst* loaded = value->as(Opcode::LoadBorrow)) {
    address = loaded->operand(0);
    if (loaded->isUnused() && !cleanups.empty() && cleanups.back().value == loaded) {
      cleanups.pop_back();
      loaded->erase();
    }
  } else {
    Value* held = existential.isOwned() ? take(existential) : builder.copy(value);
    address = builder.allocStack(held->type);
    builder.storeInit(held, address);
    pushCleanup(Opcode::DeallocStack, address);
    pushCleanup(Opcode::DestroyAddr, address);
  }
  return borrow({{builder.emit(Opcode::OpenExistential, opened, address, {.flag = true})}});
}

Managed Emitter::emitPointer(ConversionExpr& conversion) {
  Managed operand = emit(*conversion.operand);
  pushCleanup(Opcode::FixLifetime, operand.value);
  Value* pointer = nullptr;
  if (conversion.conversion == Conversion::AddressToPointer) {
    pointer = builder.emit(Opcode::AddressToPointer, types.rawPointer(), operand.value);
  } else {
    StringRef helper = operand.value->isAddress ? "_mutableElementAddress" : "_firstElementAddress";
    pointer = callLibrary(helper, operand.type()->children[0], Managed{operand.value}).value;
  }
  return {builder.aggregate(typeOf(conversion), pointer)};
}

Managed Emitter::tryCast(Value* value, Type target) {
  return own(builder.emit(Opcode::CheckedCast, types.optional(target), value));
}

Managed Emitter::emitCast(CastExpr& cast) {
  if (cast.castKind == CastKind::Coerce) return emit(*cast.operand);
  Type target = lowering.lower(cast.target);
  Scope scope(*this);
  Value* operand = emitLent(*cast.operand, {}).value;
  Managed result = tryCast(operand, target);
  if (cast.castKind == CastKind::Forced) {
    Block& failed = outOfLine([&] {
      Scope inner(*this);
      SmallVector<Managed, 4> arguments{{operand}, {builder.emit(Opcode::Metatype, types.metatype(target))}};
      addSourcePosition(arguments);
      callLibrary("_failForcedCast", {operand->type, target}, arguments);
    });
    result = unwrap(result, failed);
  } else if (cast.castKind == CastKind::Is) {
    Block& join = newBlock(cast.type);
    auto answer = [&](uint64_t truth) -> Block& {
      return outOfLine([&] { builder.br(join, builder.integer(cast.type, APInt(1, truth))); });
    };
    Block& yes = answer(1);
    builder.switchOptional(result.value, yes, answer(0));
    result = merged(join);
  }
  return scope.finish(result);
}

Managed Emitter::convert(Managed value, Type type) {
  if (value.type() == type) return value;
  checkReinterpretation(value.type(), type);
  if (value.value->isAddress) {
    Value* pointer = builder.emit(Opcode::AddressToPointer, types.rawPointer(), value.value);
    return {builder.emit(Opcode::PointerToAddress, type, pointer)};
  }
  if (value.isOwned()) return own(builder.emit(Opcode::Convert, type, take(value)));
  return {builder.emit(Opcode::ConvertBorrowed, type, value.value)};
}

Managed Emitter::coerce(Managed value, Type type) {
  Type from = value.type();
  if (from == type) return value;
  if (value.value->isAddress || isa<OpaqueType>(from) || isa<OpaqueType>(type)) return convert(value, type);

  Type wrapped = types.optionalWrapped(type);
  if (optionalDepth(types, type) > optionalDepth(types, from))
    return own(builder.some(take(coerce(value, wrapped))));
  if (type->isAnyExistential()) return own(builder.emit(Opcode::InitExistential, type, take(value)));
  if (!types.optionalWrapped(from)) return convert(value, type);
  if (!wrapped) return coerce(unwrap(value, nilTrap(true)), type);
  if (NominalDecl* nominal = wrapped->nominal(); nominal && nominal->isClass()) return convert(value, type);

  Block& join = newBlock(type);
  Block& ifNone = outOfLine([&] { builder.br(join, builder.none(type)); });
  Destination done = destination(join);
  {
    Scope scope(*this);
    jump(done, builder.some(take(coerce(unwrap({value.value}, ifNone), wrapped))));
  }
  return merged(join);
}

Managed Emitter::toStorage(Managed value, Type stored) {
  if (!isa<ReferenceStorageType>(stored) || value.type() == stored) return value;
  Value* reference = builder.emit(Opcode::RefToStorage, stored, value.value);
  discard(value);
  return own(reference);
}

void Emitter::requireCase(Value* value, EnumCaseDecl& enumCase, Block& otherwise) {
  Block& matched = newBlock();
  if (&enumCase == &builder.someCase()) {
    builder.switchOptional(value, matched, otherwise);
  } else {
    ArrayRef<uint64_t> cases = sema.context.arena.list<uint64_t>({enumCase.index});
    builder.emit(Opcode::SwitchEnum, nullptr, value, {.cases = cases}, {&matched, &otherwise});
  }
  enter(matched);
}

Managed Emitter::payloadOf(Managed value, EnumCaseDecl& enumCase) {
  Managed stored = value.isOwned() ? own(builder.enumData(Opcode::TakeEnumData, take(value), enumCase))
                                   : Managed{builder.enumData(Opcode::EnumData, value.value, enumCase)};
  if (!isa<BoxType>(stored.type())) return stored;
  return borrow({{builder.projectBox(stored.value)}});
}

Managed Emitter::unwrap(Managed optional, Block& ifNone) {
  requireCase(optional.value, builder.someCase(), ifNone);
  return payloadOf(optional, builder.someCase());
}

Block& Emitter::nilTrap(bool isImplicit) {
  return outOfLine([&] {
    trap(isImplicit ? "Unexpectedly found nil while implicitly unwrapping an Optional value"
                    : "Unexpectedly found nil while unwrapping an Optional value");
  });
}

SmallVector<Managed, 4> Emitter::destructure(Managed tuple) {
  SmallVector<Managed, 4> elements;
  sil::Inst* fresh = tuple.value->as(Opcode::Tuple);
  if (fresh && tuple.isOwned() && fresh->isUnused() && fresh->block == builder.block()) {
    cancelCleanup(tuple.cleanup);
    for (Value* element : fresh->operandValues()) elements.push_back(own(element));
    fresh->erase();
    return elements;
  }
  if (tuple.isOwned() && isNoncopyable(tuple.type())) return takeApart(tuple);
  for (unsigned index = 0; index < tuple.type()->children.size(); ++index) {
    Value* element = builder.project(tuple.value, index);
    elements.push_back(tuple.isOwned() ? own(builder.copy(element)) : Managed{element});
  }
  discard(tuple);
  return elements;
}

}  // namespace apus::silgen
