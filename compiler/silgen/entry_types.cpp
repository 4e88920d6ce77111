// The type of each entry point: its declared parameters, then `self`, then its captures.
#include "sema/noncopyable/noncopyable.h"
#include "silgen/lowering.h"

namespace apus {

using sil::Entry;

struct Lowering::Signature {
  SmallVector<Type, 8> params;
  SmallVector<ParamFlags, 8> flags;
  Type result = nullptr;
  Type thrown = nullptr;
  FunctionTraits traits;

  Signature() = default;
  explicit Signature(Type type) {
    const auto* function = cast<FunctionType>(type);
    params.assign(function->params());
    flags.assign(function->flags);
    result = function->result();
    takeEffects(*function);
  }

  void takeEffects(const FunctionType& function) {
    thrown = function.thrown();
    traits = function.traits;
  }

  void add(Type type, ParamFlags passing = {}) {
    params.push_back(type);
    flags.push_back(passing);
  }

  void setOwnership(ArrayRef<ParamDecl*> decls, bool consumesByDefault) {
    for (auto [param, passing] : llvm::zip(decls, flags)) {
      bool consumes =
          param->passing == Passing::Consuming || (consumesByDefault && param->passing == Passing::Default);
      passing.isOwned = consumes && !passing.isNonEscaping && !passing.isInOut;
    }
  }
};

Type Lowering::lower(Type type) { return withoutDynamicSelf(sema.types, type); }

Type Lowering::storedType(VarDecl& variable) {
  if (variable.has(Modifier::Weak) || variable.has(Modifier::Unowned) ||
      variable.has(Modifier::UnownedUnsafe))
    return lower(sema.storageTypeOf(variable));
  return lower(variable.type ? variable.type : sema.typeOf(variable));
}

bool Lowering::isNoncopyable(Type type, const Decl* site) {
  auto [entry, isNew] =
      noncopyableTypes.try_emplace({type, type->contains(TypeKind::GenericParam) ? site : nullptr});
  if (isNew) entry->second = apus::isNoncopyable(sema, type, site);
  return entry->second;
}

Type Lowering::boxType(VarDecl& variable) {
  Type type = storedType(variable);
  if (!isNoncopyable(type, &variable)) return sema.types.box(type);
  return sema.types.nominal(cast<NominalDecl>(sema.libraryDecl("_Cell")), type);
}

Lowering::Signature Lowering::functionSignature(FuncDecl& function, Entry entry) {
  TypeContext& types = sema.types;
  if (function.funcKind == FuncKind::Closure) return Signature(function.closureType);

  Signature signature;
  Decl* member = &function;
  if (function.funcKind == FuncKind::TopLevel || function.isAccessor()) {
    signature.result = types.voidType();
    if (function.isAccessor()) member = function.parent;
    if (function.funcKind == FuncKind::WillSet || (function.isAccessor() && takesOldValue(function)))
      signature.add(sema.typeOf(*member));
  } else {
    signature = Signature(sema.typeOf(function));
    signature.setOwnership(function.params, function.funcKind == FuncKind::Init);
  }
  if (!member->isMember()) return signature;

  Type self = sema.typeOf(*member->parent);
  if (entry == Entry::Initializer) {
    signature.add(self);
    // See initialisers.cpp for how failure is reported.
    if (function.isFailable || signature.traits.throws)
      signature.add(types.builtinInteger(1), {.isInOut = true});
    signature.result = function.isFailable ? types.optional(types.voidType()) : types.voidType();
  } else if (entry == Entry::Allocator || member->isStatic()) {
    signature.add(types.metatype(self));
  } else {
    // A protocol's methods would only make an existential copy its payload, unless it cannot be copied.
    bool consumes = function.has(Modifier::Consuming) &&
                    (!sema.nominalOf(member->parent)->isProtocol() || isNoncopyable(self, member));
    signature.add(self, {.isInOut = sema.isMutating(function), .isOwned = consumes});
  }
  return signature;
}

Lowering::Signature Lowering::accessorSignature(StorageDecl& storage, Entry entry) {
  Signature signature;
  if (isa<SubscriptDecl>(storage)) {
    signature = Signature(sema.typeOf(storage));
    signature.setOwnership(paramsOf(storage), false);
    signature.traits = {};
    signature.thrown = nullptr;
  } else {
    signature.result = sema.typeOf(storage);
  }

  if (entry == Entry::Setter) {
    signature.params.insert(signature.params.begin(), signature.result);
    signature.flags.insert(signature.flags.begin(), {.isOwned = true});
    signature.result = sema.types.voidType();
  } else if (entry != Entry::Getter) {
    signature.traits.coroutine = entry == Entry::Read ? Coroutine::Read : Coroutine::Modify;
  } else if (storage.getter && (storage.getter->effects.throws || storage.getter->effects.isAsync)) {
    signature.takeEffects(*cast<FunctionType>(sema.typeOf(*storage.getter)));
  }
  if (!storage.isMember()) return signature;

  Type self = sema.typeOf(*storage.parent);
  if (storage.isStatic()) {
    signature.add(sema.types.metatype(self));
  } else {
    bool reads = entry != Entry::Setter;
    bool writes = entry == Entry::Setter || entry == Entry::Modify;
    bool mutates = (reads && sema.isGetterMutating(storage)) || (writes && sema.isSetterMutating(storage));
    bool consumes = entry == Entry::Getter && !mutates && storage.getter &&
                    storage.getter->has(Modifier::Consuming) && isNoncopyable(self, &storage);
    signature.add(self, {.isInOut = mutates, .isOwned = consumes});
  }
  return signature;
}

Lowering::Signature Lowering::signatureOf(sil::Ref ref) {
  Signature signature;
  signature.result = sema.types.voidType();
  switch (ref.entry) {
    case Entry::Func:
    case Entry::Allocator:
    case Entry::Initializer:
      if (auto* function = dyn_cast<FuncDecl>(ref.decl)) return functionSignature(*function, ref.entry);
      signature = Signature(sema.typeOf(*ref.decl));
      signature.setOwnership(paramsOf(*ref.decl), true);
      signature.add(sema.types.metatype(signature.result));
      break;
    case Entry::Getter:
    case Entry::Setter:
    case Entry::Read:
    case Entry::Modify: return accessorSignature(*cast<StorageDecl>(ref.decl), ref.entry);
    case Entry::Destroyer: signature.add(sema.typeOf(*ref.decl)); break;
    case Entry::Deallocator: signature.add(sema.typeOf(*ref.decl), {.isOwned = true}); break;
    case Entry::Addressor: signature.result = sema.types.rawPointer(); break;
    case Entry::DefaultArgument:
    case Entry::InitialValue: {
      Type type = valueOf(ref)->type;
      signature.result = type ? type : sema.types.error();
      break;
    }
    default: break;
  }
  return signature;
}

const GenericSignature& Lowering::genericsOf(sil::Ref ref) {
  const silgen::LocalFunction* local = locals.functionOf(*ref.decl);
  return local ? *local->signature : sema.signatureOf(ref.decl);
}

const FunctionType* Lowering::typeOf(sil::Ref ref) {
  if (const FunctionType* known = entryTypes.lookup(ref.key())) return known;
  Signature signature = signatureOf(ref);
  signature.traits.convention = Convention::Thin;
  signature.traits.isSendable = false;
  if (const silgen::LocalFunction* local = locals.functionOf(*ref.decl)) {
    if (local->isCFunction) signature.traits.convention = Convention::C;
    for (VarDecl* variable : local->captures) {
      silgen::Capture capture = locals.captureOf(*variable);
      signature.add(capture == silgen::Capture::Box       ? boxType(*variable)
                    : capture == silgen::Capture::Pointer ? sema.types.rawPointer()
                                                          : storedType(*variable),
                    {.isInOut = capture == silgen::Capture::Address});
    }
  }

  Type type = sema.types.function(signature.params, signature.flags, signature.result, signature.traits,
                                  signature.thrown);
  return entryTypes[ref.key()] = cast<FunctionType>(genericsOf(ref).reduce(lower(type)));
}

const FunctionType* Lowering::substitutedType(sil::Ref ref, Substitutions substitutions) {
  return cast<FunctionType>(sema.types.substitute(typeOf(ref), substitutions));
}

}  // namespace apus
