// Chooses between overloads that fit equally well: the more specialised one wins.

#include "sema/decls/type_resolver.h"
#include "sema/solver/solver.h"

namespace apus {

namespace {

/// Where a member is declared, most preferred first.
enum class Home : uint8_t { Concrete, Protocol, ProtocolExtension };

Home homeOf(Sema& sema, const Decl& decl) {
  if (!decl.isMember() || !sema.nominalOf(decl.parent)->isProtocol()) return Home::Concrete;
  return decl.parent->kind == DeclKind::Protocol ? Home::Protocol : Home::ProtocolExtension;
}

Type resultOf(Sema& sema, Decl& decl) {
  Type type = sema.typeOf(decl);
  return isa<FunctionType>(type) && !isa<VarDecl>(decl) ? cast<FunctionType>(type)->result() : type;
}

bool isThrowingFunction(Type type) {
  return isa<FunctionType>(type) && cast<FunctionType>(type)->traits.throws;
}

bool hasOptionalParams(const Decl& decl) {
  return llvm::any_of(paramsOf(decl),
                      [](ParamDecl* param) { return param->defaultValue || param->isVariadic; });
}

/// Whether `decl` is a member of a class that inherits from the one that has `other`.
bool isInSubclass(Sema& sema, const Decl& decl, const Decl& other) {
  NominalDecl *owner = sema.nominalOf(decl.parent), *base = sema.nominalOf(other.parent);
  return owner && base && owner != base && owner->isClass() &&
         sema.types.asInstanceOf(sema.typeOf(*owner), *base);
}

/// How many variadic parameters `decl` has, then how many in all.
std::pair<size_t, size_t> looseness(const Decl& decl) {
  ArrayRef<ParamDecl*> params = paramsOf(decl);
  return {llvm::count_if(params, [](ParamDecl* param) { return param->isVariadic; }), params.size()};
}

bool requiresOwnConformance(Sema& sema, const Decl& decl) {
  return !isInLibrary(decl) && llvm::any_of(sema.signatureOf(&decl).requirements.drop_front(
                                                sema.signatureOf(decl.parent).requirements.size()),
                                            [](const Requirement& each) {
                                              return each.protocol && !isMarkerProtocol(*each.protocol);
                                            });
}

/// The types of the parameters that `call` gives arguments to, one for each argument.
SmallVector<Type, 4> usedParams(Sema& sema, Decl& decl, const Call* call) {
  const auto* type = dyn_cast<FunctionType>(sema.typeOf(decl));
  if (!type || isa<VarDecl>(decl)) return {};
  std::optional<ArgumentMatch> match;
  if (call && !call->isOperator)
    match = matchArguments(shapesOf(sema, decl, call->arguments), call->arguments);
  SmallVector<Type, 4> used;
  for (auto [index, param] : llvm::enumerate(type->params())) {
    if (isa<PackExpansionType>(param)) continue;
    Type single = type->flags[index].isVariadic ? param->children[0] : param;
    if (type->flags[index].isAutoclosure) single = cast<FunctionType>(single)->result();
    auto isOwn = [&](ArgumentSpan span) { return span.param == index; };
    used.append(match ? llvm::find_if(*match, isOwn)->count : 1, single);
  }
  return used;
}

}  // namespace

/// Whether `decl`, with nothing but its own requirements to go on, could pass its `self` and arguments to
/// `to`.
bool Solver::canForward(Decl& decl, Decl& to, const Call* call, Compared compared) {
  bool contextOnly = compared == Compared::Context;
  Decl& from = contextOnly ? *decl.parent : decl;
  Solver trial(sema, {decl.file, &from});
  const GenericSignature& target = sema.signatureOf(contextOnly ? to.parent : &to);
  SmallVector<Type, 4> substitutions;
  if (to.isLocal()) substitutions.assign(sema.signatureOf(to.parent).identity);
  while (substitutions.size() < target.params.size()) substitutions.push_back(trial.fresh());

  auto forward = [&](Type value, Type param) {
    trial.add(
        {ConstraintKind::Convert, trial.signature.reduce(value), trial.open(param, substitutions, nullptr)});
  };
  // An operator gets its `Self` from its operands.
  bool isOperator = isa<FuncDecl>(to) && cast<FuncDecl>(to).isOperator;
  if (decl.isMember() && to.isMember() && (contextOnly || !isOperator)) {
    Type self = trial.signature.reduce(sema.typeOf(*decl.parent));
    if (homeOf(sema, to) != Home::Concrete)
      trial.unify(substitutions[0], self);
    else if (isInSubclass(sema, to, decl))
      trial.add({ConstraintKind::Convert, trial.open(sema.typeOf(*to.parent), substitutions, nullptr), self});
    else
      forward(self, sema.typeOf(*to.parent));
  }
  trial.require(target.requirements, substitutions, nullptr, nullptr);
  if (!contextOnly) {
    SmallVector<Type, 4> values = usedParams(sema, decl, call), params = usedParams(sema, to, call);
    if (values.size() != params.size()) return false;
    for (auto [value, param] : llvm::zip(values, params)) forward(value, param);
    if (compared == Compared::Result) forward(resultOf(sema, decl), resultOf(sema, to));
  }
  trial.allowsUnknowns = true;
  return trial.search() && trial.score[Cost::OptionalWrapping] == 0;
}

bool hasOwnGenericParams(Sema& sema, const Decl& decl) {
  return sema.signatureOf(&decl).params.size() > sema.signatureOf(decl.parent).params.size();
}

bool Solver::isAsSpecialised(Decl& decl, Decl& other, const Call* call) {
  if (isa<VarDecl>(decl) != isa<VarDecl>(other) && homeOf(sema, decl) == homeOf(sema, other))
    return isa<VarDecl>(decl);
  Home home = homeOf(sema, decl), otherHome = homeOf(sema, other);
  bool differsInHome = home != otherHome && decl.isMember() && other.isMember();
  if (hasOwnGenericParams(sema, decl) != hasOwnGenericParams(sema, other) &&
      !(differsInHome && call && call->isOperator))
    return hasOwnGenericParams(sema, other);
  if (differsInHome) return home < otherHome;
  if (hasPackParams(sema.signatureOf(&decl)) != hasPackParams(sema.signatureOf(&other)))
    return hasPackParams(sema.signatureOf(&other));
  // Whatever their types, one that leaves no parameter to a default or a list is the more specialised.
  if (!isInLibrary(decl) && !isInLibrary(other) && looseness(decl) != looseness(other))
    return looseness(decl) < looseness(other);

  bool isCacheable = !hasOptionalParams(decl) && !hasOptionalParams(other);
  auto& cache = sema.bodyCaches().specialisation;
  if (auto found = cache.find({&decl, &other}); isCacheable && found != cache.end()) return found->second;
  // Of two protocols' extensions, the more refined protocol's wins; failing that, the more constrained.
  auto refines = [&](Decl& a, Decl& b) {
    return !isInLibrary(a) &&
           llvm::is_contained(sema.inheritedProtocols(*sema.nominalOf(a.parent)), sema.nominalOf(b.parent));
  };
  auto isTighterThan = [&](Decl& a, Decl& b) {
    return home == Home::ProtocolExtension && otherHome == home &&
           (refines(a, b) || (!refines(b, a) && canForward(a, b, call, Compared::Context)));
  };
  bool isTighter = isTighterThan(decl, other), isLooser = isTighterThan(other, decl);
  bool result = isTighter != isLooser ? isTighter : canForward(decl, other, call, Compared::Arguments);
  if (isCacheable) cache[{&decl, &other}] = result;
  return result;
}

bool Solver::isBetter(Decl& decl, Decl& than, const Call* call) {
  if (&decl == &than || sema.redeclares(decl, than)) return false;
  if (sema.redeclares(than, decl)) return true;
  bool forwards = isAsSpecialised(decl, than, call), backwards = isAsSpecialised(than, decl, call);
  if (forwards != backwards) return forwards;
  if (forwards && isInSubclass(sema, decl, than) != isInSubclass(sema, than, decl))
    return isInSubclass(sema, decl, than);
  // A generic parameter that only the result mentions has requirements too.
  if (!isInLibrary(decl) && !isInLibrary(than) && hasOwnGenericParams(sema, decl) &&
      hasOwnGenericParams(sema, than)) {
    forwards = canForward(decl, than, call, Compared::Result);
    if (forwards != canForward(than, decl, call, Compared::Result)) return forwards;
  }
  if (types.optionalWrapped(resultOf(sema, decl)) == resultOf(sema, than)) return false;
  if (types.optionalWrapped(resultOf(sema, than)) == resultOf(sema, decl)) return true;
  // The rest are tie-breakers, in order.
  auto traitsOf = [&](Decl& each) {
    ArrayRef<ParamDecl*> params = paramsOf(each);
    auto* function = dyn_cast<FuncDecl>(&each);
    auto* storage = dyn_cast<StorageDecl>(&each);
    SmallVector<Type, 4> used = isInLibrary(each) ? SmallVector<Type, 4>() : usedParams(sema, each, call);
    bool isHomogeneous = call && call->isOperator && llvm::all_equal(used);
    auto isDefaultedOptional = [](ParamDecl* param) {
      return param->defaultValue && hasSugar(param->typeRepr, Sugar::Optional);
    };
    auto givesOptional = [&](Type type) {
      return isa<FunctionType>(type) && types.optionalWrapped(cast<FunctionType>(type)->result());
    };
    auto isLabelled = [](ParamDecl* param) { return bool(param->label); };
    auto unusedLabels =
        isInitialiser(each) && call && call->arguments.empty() ? llvm::count_if(params, isLabelled) : 0;
    return std::tuple(looseness(each), function && function->isFailable,
                      storage && !sema.isSettable(*storage), each.file->module != site.file->module,
                      isInLibrary(each), !isHomogeneous, !requiresOwnConformance(sema, each),
                      llvm::count_if(used, [](Type type) { return type->isAbstract(); }),
                      llvm::count_if(used, isThrowingFunction),
                      isInitialiser(each) ? llvm::count_if(used, givesOptional) : 0,
                      llvm::count_if(params, isDefaultedOptional), unusedLabels);
  };
  if (auto order = traitsOf(decl) <=> traitsOf(than); order != 0) return order < 0;
  // A module hides what it imports.
  return !isInLibrary(decl) && decl.file->module != than.file->module &&
         sema.dependsOn(*decl.file->module, *than.file->module);
}

}  // namespace apus
