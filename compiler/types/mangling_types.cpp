// The mangling of types.
#include "types/mangling.h"

namespace apus {
namespace {

StringRef functionCode(Convention convention, ParamFlags role) {
  if (convention == Convention::C) return "XC";
  if (convention == Convention::Thin) return "Xf";
  if (role.isAutoclosure) return role.isNonEscaping ? "XK" : "XA";
  return role.isNonEscaping ? "XE" : "c";
}

}  // namespace

void Mangler::addType(Type type) {
  auto wrap = [&](StringRef code) {
    addType(type->children[0]);
    add(code);
  };
  switch (type->kind) {
    case TypeKind::Error:
    case TypeKind::Placeholder:
    case TypeKind::Variable: return add("Xe");
    case TypeKind::Builtin: return addBuiltin(*cast<BuiltinType>(type));
    case TypeKind::Nominal:
      return type->children.empty() ? addNominal(*type->nominal())
                                    : addBoundGeneric(*cast<NominalType>(type));
    case TypeKind::Tuple: return addTuple(*cast<TupleType>(type));
    case TypeKind::Function: return addFunctionType(*cast<FunctionType>(type));
    case TypeKind::Metatype: return wrap("m");
    case TypeKind::Existential: return addExistential(*cast<ExistentialType>(type));
    case TypeKind::ExistentialMetatype: return wrap("Xp");
    case TypeKind::DynamicSelf: return wrap("XD");
    case TypeKind::GenericParam:
      if (cast<GenericParamType>(type)->index == 0) return add("x");
      add("q");
      return addParamIndex(type);
    case TypeKind::Member:
      if (addIfSeen(type)) return;
      return addAbstract(type, {"", "Qy", "QY"});
    case TypeKind::Opaque: return addOpaque(*cast<OpaqueType>(type));
    case TypeKind::Opened: return wrap("");
    case TypeKind::Pack:
      if (type->children.empty()) add("y");
      addTypeList(type->children);
      return add("QP");
    case TypeKind::PackExpansion:
      addType(type->children[0]);
      addType(type->children[1]);
      return add("Qp");
    case TypeKind::Box: return wrap("Xb");
    case TypeKind::ReferenceStorage: {
      Strength strength = cast<ReferenceStorageType>(type)->strength;
      return wrap(strength == Strength::Weak ? "Xw" : strength == Strength::Unowned ? "Xo" : "Xu");
    }
  }
}

void Mangler::addTypeList(ArrayRef<Type> list) {
  for (auto [index, type] : llvm::enumerate(list)) {
    addType(type);
    if (index == 0) add("_");
  }
}

void Mangler::addBuiltin(const BuiltinType& type) {
  switch (type.builtin) {
    case BuiltinKind::Integer: return add("Bi" + std::to_string(type.bits) + "_");
    case BuiltinKind::Float: return add("Bf" + std::to_string(type.bits) + "_");
    case BuiltinKind::RawPointer: return add("Bp");
    case BuiltinKind::NativeObject: return add("Bo");
    case BuiltinKind::BridgeObject: return add("Bb");
  }
}

void Mangler::addBoundGeneric(const NominalType& type) {
  if (addIfSeen(&type)) return;
  if (Type wrapped = types.optionalWrapped(&type)) {
    addType(wrapped);
    add("Sg");
  } else {
    addNominal(*type.decl);
    addGenericArguments(*type.decl, type.children);
    add("G");
  }
  remember(&type);
}

// There is a list, perhaps empty, for each enclosing type or function.
void Mangler::addGenericArguments(Decl& decl, Substitutions arguments) {
  SmallVector<unsigned, 4> counts;
  for (Decl* level = &decl; level; level = outerContext(*level)) {
    auto* function = dyn_cast<FuncDecl>(level);
    bool hasList = function ? function->funcKind != FuncKind::TopLevel &&
                                  function->funcKind != FuncKind::Closure && !function->isAccessor()
                            : !isa<ExtensionDecl, PatternBindingDecl>(level);
    if (hasList) counts.push_back(ownParamCount(*level));
  }
  for (auto [index, count] : llvm::enumerate(llvm::reverse(counts))) {
    add(index == 0 ? "y" : "_");
    for (Type argument : arguments.take_front(count)) addType(argument);
    arguments = arguments.drop_front(count);
  }
}

void Mangler::addTuple(const TupleType& type) {
  if (type.children.empty()) add("y");
  for (auto [index, element] : llvm::enumerate(type.children)) {
    addType(element);
    if (type.labels[index]) addIdentifier(type.labels[index].text());
    if (index == 0) add("_");
  }
  add("t");
}

void Mangler::addExistential(const ExistentialType& type) {
  if (type.protocols.empty()) add("y");
  for (auto [index, protocol] : llvm::enumerate(type.protocols)) {
    addProtocolName(*protocol);
    if (index == 0) add("_");
  }
  if (Type superclass = type.superclass()) {
    addType(superclass);
    add("Xc");
  } else {
    auto isImplied = [&](NominalDecl* protocol) { return queries.requiresClass(*protocol); };
    add(type.isClassBound && llvm::none_of(type.protocols, isImplied) ? "Xl" : "p");
  }
  for (auto [index, name] : llvm::enumerate(type.constrained)) {
    addType(type.children[index]);
    addIdentifier(name.text());
    for (NominalDecl* protocol : type.protocols)
      if (llvm::is_contained(protocol->primaryAssociatedTypes, name)) {
        addNominal(*protocol);
        break;
      }
    add(index == 0 ? "Rts_" : "Rts");
    remember(&name);
  }
  if (!type.constrained.empty()) add("XP");
}

void Mangler::addOpaque(const OpaqueType& type) {
  if (type.decl == current) {
    if (type.ordinal == 0) return add("Qr");
    add("QR");
    return addIndex(type.ordinal - 1);
  }
  if (addIfSeen(&type)) return;
  addEntity(*type.decl);
  add("QO");
  if (type.children.empty())
    add("y");
  else
    addGenericArguments(*type.decl, type.children);
  add("Qo");
  addIndex(type.ordinal);
  remember(&type);
}

void Mangler::addFunctionType(const FunctionType& type, ParamFlags role, ArrayRef<ParamDecl*> params) {
  addSignature(type, params);
  add(functionCode(type.traits.convention, role));
}

void Mangler::addSignature(const FunctionType& type, ArrayRef<ParamDecl*> params) {
  if (type.result()->isVoid())
    add("y");
  else
    addType(type.result());

  ArrayRef<Type> list = type.params();
  bool isBare = list.size() == 1 && !isa<TupleType>(list[0]) && !type.flags[0].isVariadic &&
                (params.empty() || !params[0]->label);
  for (auto [index, param] : llvm::enumerate(list)) {
    addParam(param, type.flags[index], params.size() != list.size() ? nullptr : params[index]);
    if (index == 0 && !isBare) add("_");
  }
  if (!isBare) add(list.empty() ? "y" : "t");

  if (type.traits.isAsync) add("Ya");
  if (type.traits.isSendable) add("Yb");
  if (!type.traits.throws) return;
  if (type.thrown() == types.known(Known::Error)) return add("K");
  addType(type.thrown());
  add("YK");
}

void Mangler::addParam(Type type, ParamFlags flags, const ParamDecl* param) {
  if (flags.isVariadic) {
    addType(type->children[0]);
    return add("d");
  }
  if (const auto* function = dyn_cast<FunctionType>(type))
    addFunctionType(*function, flags);
  else
    addType(type);
  // Only a convention that differs from the default is spelt, and an initialiser's default is to consume.
  auto* owner = param ? dyn_cast_or_null<FuncDecl>(param->parent) : nullptr;
  Passing unspelt = owner && owner->funcKind == FuncKind::Init ? Passing::Consuming : Passing::Borrowing;
  if (flags.isInOut) add("z");
  if (flags.isConsuming) add("n");
  if (param && param->isIsolated) add("Yi");
  if (!param || param->passing == unspelt) return;
  if (param->passing == Passing::Consuming) add("n");
  if (param->passing == Passing::Borrowing) add("h");
}

}  // namespace apus
