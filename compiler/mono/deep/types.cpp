#include "mono/deep/types.h"

#include "mono/type_flow.h"
#include "sil/builder.h"

namespace apus::mono {
namespace {

/// A type that is heavier than this is deep. Ordinary code often nests the language's own constructors, so
/// each of those weighs one, and any other weighs two.
constexpr unsigned shallowWeight = 2;
/// The numbers of `patternOf`'s markers start here, above those of any function's variables.
constexpr unsigned firstPatternNumber = 1U << 16;
constexpr unsigned firstDerivedNumber = 1U << 24;

bool isConcrete(Type type) {
  return !type->contains(TypeKind::GenericParam) && !type->contains(TypeKind::Opaque) &&
         !type->contains(TypeKind::Opened) && !hasUnknown(type);
}

}  // namespace

SetVector<Name> associatedNames(Sema& sema, Type type) {
  SetVector<Name> names;
  for (; type && type->nominal(); type = sema.superclassOf(*type->nominal()))
    for (Conformance* conformance : sema.conformancesOf(*type->nominal()))
      for (Decl* member : sema.membersOf(*conformance->protocol))
        if (member->kind == DeclKind::AssociatedType) names.insert(member->name);
  return names;
}

Type constructorOf(TypeContext& types, Type type) {
  return types.withChildren(type, SmallVector<Type, 4>(type->children.size(), types.voidType()));
}

DeepTypes::DeepTypes(Sema& sema, Growth growth)
    : sema(sema),
      types(sema.types),
      growth(std::move(growth)),
      valueMarker(cast<NominalDecl>(sema.libraryDecl("_DeepValue"))),
      objectMarker(cast<NominalDecl>(sema.libraryDecl("_DeepObject"))) {}

// MARK: Asking

bool DeepTypes::grows(Type type) {
  return isa<NominalType, TupleType, FunctionType>(type) && !type->children.empty() &&
         growth.constructors.contains(constructorOf(types, type));
}

DeepTypes::Nesting DeepTypes::nestingOf(Type type) {
  if (type->children.empty()) return {};
  if (isVariable(type)) return {shallowWeight + 1, true};
  if (auto known = nestings.find(type); known != nestings.end()) return known->second;
  Nesting nesting;
  unsigned heaviest = 0;
  for (Type child : type->children) {
    Nesting inner = nestingOf(child);
    heaviest = std::max(heaviest, inner.weight);
    nesting.mentionsDeep |= inner.mentionsDeep;
  }
  if (grows(type)) {
    bool isLight = !type->nominal() || types.is(type, Known::Array) || types.is(type, Known::Optional);
    nesting.weight = heaviest + (isLight ? 1 : 2);
    if (growth.spelled.contains(type)) nesting.weight = std::min(nesting.weight, shallowWeight);
    nesting.mentionsDeep |= nesting.weight > shallowWeight;
  }
  return nestings[type] = nesting;
}

bool DeepTypes::mentionsDeep(Type type) { return nestingOf(type).mentionsDeep; }

bool DeepTypes::isDeep(Type type) {
  if (!mentionsDeep(type)) return false;
  if (isVariable(type)) return true;
  if (auto known = deepness.find(type); known != deepness.end()) return known->second;
  bool result = nestingOf(type).weight > shallowWeight ||
                (grows(type) && llvm::any_of(type->children, [&](Type child) { return isDeep(child); }));
  // A value whose shape does not decide its layout has to be in a box as well.
  if (!result && type->nominal() && !isClass(type)) result = llvm::any_of(partsOf(shape(type)), hasUnknown);
  return deepness[type] = result && isConcrete(type);
}

bool DeepTypes::holdsBox(Type type) {
  if (!isa<NominalType, TupleType>(type) || isClass(type) || !isConcrete(type)) return false;
  if (auto [known, isNew] = boxHolding.try_emplace(type, false); !isNew) return known->second;
  bool result =
      isDeep(type) ? isBoxed(type) : llvm::any_of(partsOf(type), [&](Type part) { return holdsBox(part); });
  return boxHolding[type] = result;
}

Type DeepTypes::blockerOf(Type type) const {
  while (!isa<VariableType>(type)) type = *llvm::find_if(type->children, hasUnknown);
  return variablesInOrder[cast<VariableType>(type)->id];
}

SmallVector<Type, 8> DeepTypes::partsOf(Type type) {
  if (isa<TupleType>(type)) return {type->children.begin(), type->children.end()};
  NominalDecl* decl = type->nominal();
  if (!decl || isVariable(type)) return {};
  SaveAndRestore exactly(isRepresenting, false);
  SmallVector<Type, 8> parts;
  if (decl->isEnum()) {
    for (EnumCaseDecl* enumCase : sema.casesOf(*decl))
      if (Type payload = types.caseStorageType(type, *enumCase)) parts.push_back(payload);
    return parts;
  }
  for (VarDecl* field : sema.storedProperties(*decl)) parts.push_back(types.fieldType(type, *field));
  if (Type superclass = types.superclassOf(type)) parts.push_back(superclass);
  return parts;
}

std::optional<bool> DeepTypes::decideSameness(Type first, Type second) {
  if (first == second) return true;
  if (representation(first) != representation(second)) return false;
  if (isVariable(first) || isVariable(second)) return std::nullopt;
  for (auto [left, right] : llvm::zip(first->children, second->children))
    if (decideSameness(left, right) == false) return false;
  return std::nullopt;
}

std::optional<bool> DeepTypes::decideConformance(Type type, NominalDecl& protocol) {
  if (isMarkerProtocol(protocol)) return true;
  NominalDecl* decl = outermost(type)->nominal();
  Conformance* conformance = decl ? sema.conformanceOf(*decl, protocol) : nullptr;
  if (!conformance) return false;
  std::optional<bool> verdict = true;
  for (const Requirement& condition : sema.conditionsOf(*conformance)) {
    if (isVariable(type)) return std::nullopt;
    std::optional<bool> holds =
        decide(types.substitute(condition, types.asInstanceOf(type, *conformance->nominal)->children));
    if (holds == false) return false;
    if (!holds) verdict.reset();
  }
  return verdict;
}

std::optional<bool> DeepTypes::decide(const Requirement& requirement) {
  Type subject = types.reveal(requirement.subject);
  Type other = requirement.other ? types.reveal(requirement.other) : nullptr;
  if (!isConcrete(subject) || (other && !isConcrete(other))) return std::nullopt;
  if (!mentionsDeep(subject) && !(other && mentionsDeep(other)))
    return sema.signatureOf(nullptr).satisfies({requirement.kind, subject, requirement.protocol, other});
  if (isa<PackType>(subject)) return std::nullopt;
  switch (requirement.kind) {
    case RequirementKind::Conformance: return decideConformance(subject, *requirement.protocol);
    case RequirementKind::SameType: return decideSameness(subject, other);
    case RequirementKind::AnyObject: return isClass(subject);
    case RequirementKind::Superclass: {
      if (isVariable(subject) || isVariable(other))
        return isClass(subject) ? std::nullopt : std::optional(false);
      Type base = types.asInstanceOf(subject, *other->nominal());
      return base ? decide({RequirementKind::SameType, base, nullptr, other}) : false;
    }
    default: return std::nullopt;
  }
}

// MARK: Families and variables

unsigned DeepTypes::rankOf(Type type) {
  type = outermost(type);
  if (associatedNames(sema, type).empty()) return 0;
  return type->nominal()->file->module->isLibrary ? 1 : 2;
}

/// Whether the family of `owner` can depend on `associated`. It may depend only on families of a lower rank,
/// or there would be no end of them.
bool DeepTypes::canKeep(Type owner, Type associated) {
  if (hasUnknown(associated)) return false;
  bool isLower = true;
  transform(associated, [&](Type part) {
    isLower &= rankOf(part) < rankOf(owner);
    return nullptr;
  });
  return isLower;
}

unsigned DeepTypes::familyOf(Type type) {
  if (isVariable(type)) return variables.at(type).family;
  if (auto known = familyForType.find(type); known != familyForType.end()) return known->second;

  Type shown = shape(type);
  Family family;
  family.constructor = constructorOf(types, type);
  SmallVector<Type, 8> key{family.constructor};
  for (Name name : associatedNames(sema, shown)) {
    Type associated = types.reveal(types.member(shown, name));
    Type kept = canKeep(shown, associated) ? representation(associated) : nullptr;
    if (kept) (mentionsDeep(kept) ? family.deepMembers : family.members)[name] = kept;
    key.push_back(kept ? kept : types.placeholder());
  }
  auto [entry, isNew] = familyForKey.try_emplace(types.intern(key).data(), families.size());
  unsigned index = entry->second;
  if (isNew) {
    // Generic code never counts references in a type that is trivial whatever its arguments are.
    bool isFlat =
        isa<FunctionType>(type) || (type->nominal() && sil::isTrivial(types, sema.typeOf(*type->nominal())));
    family.isBoxed = !isFlat && !isClass(type);
    if (!isClass(type)) family.storage = isFlat ? shown : types.known(Known::Error);
    families.push_back(std::move(family));
  }
  return familyForType[type] = index;
}

/// A type that takes no space, and has `number` in its name.
Type DeepTypes::numeral(unsigned number) {
  return types.tuple({types.voidType(), types.voidType()},
                     {sema.context.name(message("n{0}", number)), Name()});
}

Type DeepTypes::variableOf(unsigned family, unsigned number) {
  Type storage = families[family].storage;
  Type marker = storage ? types.nominal(valueMarker, {storage, numeral(family), numeral(number)})
                        : types.nominal(objectMarker, {numeral(family), numeral(number)});
  auto serial = static_cast<unsigned>(variablesInOrder.size());
  if (variables.try_emplace(marker, Variable{family, number, serial}).second)
    variablesInOrder.push_back(marker);
  return marker;
}

Type DeepTypes::rootOf(Type variable) const {
  while (Type base = derivations.lookup(variable).base) variable = base;
  return variable;
}

void DeepTypes::forEachDeep(Type type, function_ref<void(Type)> action) {
  if (isDeep(type)) return action(type);
  if (mentionsDeep(type))
    for (Type child : type->children) forEachDeep(child, action);
}

void DeepTypes::collectVariables(Type type, SetVector<Type>& found) {
  if (isVariable(type)) {
    Type source = type;
    while (source && !found.contains(source)) source = derivations.lookup(source).base;
    if (numberOf(type) != 0 && !source) found.insert(type);
  } else if (mentionsDeep(type)) {
    for (Type child : type->children) collectVariables(child, found);
  }
}

Type DeepTypes::transform(Type type, function_ref<Type(Type)> replace) {
  return types.transform(type, [&](Type part) {
    if (!mentionsDeep(part)) return part;
    Type replacement = replace(part);
    return replacement || !isVariable(part) ? replacement : part;
  });
}

// MARK: Representing

Type DeepTypes::representation(Type type) {
  if (!mentionsDeep(type)) return type;
  if (Type known = representations.lookup(type)) return known;
  Type result = isDeep(type) ? variable(type, 0) : shape(type);
  return representations[type] = result;
}

Type DeepTypes::shape(Type type) {
  if (!mentionsDeep(type)) return type;
  if (isVariable(type)) return variable(type, 0);
  // A weak reference is an optional, even where optionals are boxed.
  if (isa<ReferenceStorageType>(type)) return types.withChildren(type, shape(type->children[0]));
  return types.withChildren(
      type, llvm::map_to_vector<4>(type->children, [&](Type child) { return representation(child); }));
}

Type DeepTypes::payloadOf(Type type) {
  if (!isBoxed(type) || !type->nominal() || !type->nominal()->isStruct()) return shape(type);
  // Its shape may not decide its fields. The last element keeps one field from being the whole tuple.
  auto fields = llvm::map_to_vector<8>(partsOf(type), [&](Type field) { return representation(field); });
  fields.push_back(types.voidType());
  return types.tuple(fields);
}

Type DeepTypes::patternOf(Type type) {
  Type shown = shape(type);
  if (!isDeep(type) || isClass(type)) return shown;
  if (Type known = patterns.lookup(shown)) return known;
  Type pattern = variable(type, firstPatternNumber + patterns.size());
  return patterns[shown] = pattern;
}

Type DeepTypes::member(Type base, Name name) {
  if (!isVariable(base)) return nullptr;
  Variable owner = variables.at(base);
  if (Type shallow = families[owner.family].members.lookup(name)) return shallow;
  Type shown = families[owner.family].deepMembers.lookup(name);
  if (!shown) return types.variable(owner.serial);
  if (owner.number == 0) return shown;
  unsigned index = 0;
  return transform(shown, [&](Type part) -> Type {
    if (!isVariable(part)) return nullptr;
    Derivation derivation{base, name, index++};
    Type& known = derived[derivation.key()];
    if (!known) {
      known = variable(part, firstDerivedNumber + derivations.size());
      derivations[known] = derivation;
    }
    return known;
  });
}

Type DeepTypes::stored(Type owner, Type part) {
  return isRepresenting && !isVariable(owner) ? representation(part) : part;
}

}  // namespace apus::mono
