// Finds what a member of a class overrides.
#include "sema/decls/overrides.h"

namespace apus {

bool isSubtypeForOverride(Sema& sema, Type sub, Type super, const GenericSignature& where) {
  TypeContext& types = sema.types;
  if (types.withoutSendable(sub) == types.withoutSendable(super) || sub->hasError() || super->hasError())
    return true;
  if (Type wrapped = types.optionalWrapped(super)) {
    Type subWrapped = types.optionalWrapped(sub);
    return isSubtypeForOverride(sema, subWrapped ? subWrapped : sub, wrapped, where);
  }
  if (super->isClass()) return where.satisfies({RequirementKind::Superclass, sub, nullptr, super});
  auto isSubtype = [&](Type a, Type b) { return isSubtypeForOverride(sema, a, b, where); };
  if (isa<TupleType>(sub) && isa<TupleType>(super))
    return llvm::equal(sub->children, super->children, isSubtype);
  if (isa<FunctionType>(sub) && isa<FunctionType>(super)) {
    const auto* quiet = cast<FunctionType>(sub);
    const auto* loud = cast<FunctionType>(super);
    return quiet->flags == loud->flags && quiet->traits.isAsync == loud->traits.isAsync &&
           (!quiet->traits.throws || quiet->thrown() == loud->thrown()) &&
           llvm::equal(loud->params(), quiet->params(), isSubtype) &&
           isSubtype(quiet->result(), loud->result());
  }
  if (isa<MetatypeType>(sub) && isa<MetatypeType>(super))
    return isSubtypeForOverride(sema, sub->children[0], super->children[0], where);
  return false;
}

static SmallVector<Type, 4> substitutionsForBase(Sema& sema, Decl& base, Decl& decl) {
  ArrayRef<Type> ownParams =
      genericParamsInScope(sema, &decl).drop_front(genericParamsInScope(sema, decl.parent).size());
  SmallVector<Type, 4> substitutions = contextSubstitutions(sema, base, sema.typeOf(*decl.parent));
  llvm::append_range(substitutions, ownParams);
  return substitutions;
}

Type typeAsOverridden(Sema& sema, Decl& base, Decl& decl) {
  SmallVector<Type, 4> substitutions = substitutionsForBase(sema, base, decl);
  if (substitutions.size() != genericParamsInScope(sema, &base).size()) return nullptr;
  Type type = withoutDynamicSelf(sema.types, sema.types.substitute(sema.typeOf(base), substitutions));
  return sema.signatureOf(&decl).reduce(type);
}

namespace {

enum class Likeness : uint8_t { None, Variant, Exact };

/// Whether `decl` has requirements on its own generic parameters that `base` lacks.
bool asksMoreOfItsParams(Sema& sema, Decl& decl, Decl& base) {
  const GenericSignature& own = sema.signatureOf(&decl);
  const GenericSignature& outer = sema.signatureOf(decl.parent);
  if (&own == &outer) return false;
  SmallVector<Requirement, 8> promised(outer.requirements);
  SmallVector<Type, 4> substitutions = substitutionsForBase(sema, base, decl);
  for (const Requirement& each : sema.signatureOf(&base).requirements)
    promised.push_back(sema.types.substitute(each, substitutions));
  return firstUnsatisfied(sema, own.requirements, own.params, sema.types.signature(own.params, promised));
}

Likeness compare(Sema& sema, Decl& decl, Decl& base) {
  if (decl.kind != base.kind || decl.isStatic() != base.isStatic() || !haveSameLabels(decl, base))
    return Likeness::None;
  if (isa<VarDecl>(decl)) return Likeness::Exact;
  const auto* inherited = cast_or_null<FunctionType>(typeAsOverridden(sema, base, decl));
  if (!inherited) return Likeness::None;
  const auto* own = cast<FunctionType>(withoutDynamicSelf(sema.types, sema.typeOf(decl)));
  const GenericSignature& where = sema.signatureOf(&decl);
  if (hasKind(decl, FuncKind::Func) && own->traits.isAsync != inherited->traits.isAsync)
    return Likeness::None;
  if (asksMoreOfItsParams(sema, decl, base)) return Likeness::None;

  for (auto [index, param] : llvm::enumerate(own->params())) {
    ParamFlags flags = own->flags[index];
    Type baseParam = inherited->params()[index];
    if (flags.isInOut != inherited->flags[index].isInOut ||
        flags.isVariadic != inherited->flags[index].isVariadic ||
        (isa<FunctionType>(param) && isa<FunctionType>(baseParam) &&
         flags.isNonEscaping != inherited->flags[index].isNonEscaping) ||
        (flags.isInOut ? param != baseParam : !isSubtypeForOverride(sema, baseParam, param, where)))
      return Likeness::None;
  }
  bool isInit = isInitialiser(decl);
  if (own->params() == inherited->params() && (isInit || own->result() == inherited->result()))
    return isInit || !firstUnsatisfied(sema, sema.signatureOf(&base).requirements,
                                       substitutionsForBase(sema, base, decl), where)
               ? Likeness::Exact
               : Likeness::Variant;
  return isInit || isSubtypeForOverride(sema, own->result(), inherited->result(), where) ? Likeness::Variant
                                                                                         : Likeness::None;
}

FuncDecl* accessorLike(StorageDecl& storage, FuncKind kind) {
  for (FuncDecl* accessor : accessorsOf(storage))
    if (accessor->funcKind == kind && kind <= FuncKind::Modify) return accessor;
  return nullptr;
}

}  // namespace

Decl* findReplacedMember(Sema& sema, Decl& decl) {
  NominalDecl* owner = sema.nominalOf(decl.parent);
  NominalDecl* superclass = owner && owner->isClass() ? superclassDecl(sema, *owner) : nullptr;
  if (!superclass || !isa<FuncDecl, VarDecl, SubscriptDecl>(decl) || hasKind(decl, FuncKind::Deinit))
    return nullptr;
  if (auto known = sema.state->overridden.find(&decl); known != sema.state->overridden.end())
    return known->second;

  Decl* best = nullptr;
  Likeness bestLikeness = Likeness::None;
  for (Decl* base : sema.lookupMember(*superclass, decl.name)) {
    if (sema.nominalOf(base->parent)->isProtocol() || !sema.isAccessible(*base, siteOf(decl))) continue;
    // A member of a constrained extension is not one that every subclass has.
    auto isConditional = [&](Decl& each) {
      return &sema.signatureOf(each.parent) != &sema.signatureOf(sema.nominalOf(each.parent));
    };
    if (!decl.has(Modifier::Override) &&
        (isConditional(*base) || (isConditional(decl) && !isInitialiser(decl))))
      continue;
    Likeness likeness = compare(sema, decl, *base);
    if (likeness <= bestLikeness) continue;
    best = base;
    bestLikeness = likeness;
  }
  // Without `override`, an initialiser that takes more general arguments is just another one.
  if (bestLikeness == Likeness::Variant && isInitialiser(decl) && !decl.has(Modifier::Override))
    best = nullptr;
  return sema.state->overridden[&decl] = best;
}

bool overridesSeveral(Sema& sema, Decl& decl, Decl& base) {
  return !isa<VarDecl>(decl) &&
         llvm::any_of(directMembers(sema, *sema.nominalOf(base.parent), decl.name), [&](Decl* other) {
           return other != &base && !sema.redeclares(base, *other) && !sema.redeclares(*other, base) &&
                  other->parent == base.parent && !other->isImplicit &&
                  sema.isAccessible(*other, siteOf(decl)) &&
                  compare(sema, decl, *other) == compare(sema, decl, base);
         });
}

Decl* Sema::overriddenDecl(Decl& decl) {
  if (auto* accessor = dyn_cast<FuncDecl>(&decl); accessor && accessor->isAccessor()) {
    auto* base = cast_or_null<StorageDecl>(overriddenDecl(*decl.parent));
    return base ? accessorLike(*base, accessor->funcKind) : nullptr;
  }
  Decl* base = findReplacedMember(*this, decl);
  return base && base->has(Modifier::Convenience) && !base->has(Modifier::Required) ? nullptr : base;
}

}  // namespace apus
