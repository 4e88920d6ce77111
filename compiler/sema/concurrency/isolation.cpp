#include "sema/concurrency/isolation.h"
#include "sema/decls/witnesses.h"

namespace apus::concurrency {
namespace {

using Kind = Isolation::Kind;

Isolation advisory(Isolation isolation) {
  isolation.isAdvisory = true;
  return isolation;
}

bool isLifeCycle(const Decl& decl) {
  const auto* function = dyn_cast<FuncDecl>(&decl);
  return function && (function->funcKind == FuncKind::Init || function->funcKind == FuncKind::Deinit);
}

}  // namespace

Isolation Isolations::mainActor() { return Isolation::of(sema.typeOf(*sema.known(Known::MainActor))); }

Isolation Isolations::of(Decl& decl) {
  // An entry is made first, so that a cycle of inheritance ends.
  if (auto [entry, isNew] = known.try_emplace(&decl); !isNew) return entry->second;
  std::optional<Isolation> written = writtenOn(decl);
  Isolation found = written ? *written : infer(decl);
  const auto* variable = dyn_cast<VarDecl>(&decl);
  found.isAdvisory |= (variable && variable->isLet) ||
                      (decl.isImplicit && found.isActor() && isExcused(decl)) ||
                      decl.attribute("preconcurrency");
  return known[&decl] = found;
}

bool Isolations::isExcused(Decl& decl) {
  auto* function = dyn_cast<FuncDecl>(&decl);
  if (function && function->funcKind == FuncKind::TopLevel) return false;
  Decl* inherited = function && function->funcKind == FuncKind::Init ? sema.overriddenDecl(decl) : nullptr;
  if (inherited && !inherited->isImplicit && !isInLibrary(*inherited) && of(*inherited).isActor())
    return of(*inherited).isAdvisory;
  // A package may be written for Swift 6, where an implicit initialiser is usually nonisolated.
  return !function || function->funcKind != FuncKind::Init || !function->params.empty() ||
         decl.file->module->packageName;
}

Isolation Isolations::within(FuncDecl& function) {
  Isolation isolation = of(function);
  return isolation.kind == Kind::Receiver ? Isolation::of(*sema.selfParam(function)) : isolation;
}

std::optional<Isolation> Isolations::writtenOn(Decl& decl) {
  if (isa<VarDecl>(decl) && decl.isLocal()) return std::nullopt;
  if (decl.attribute("_unsafeInheritExecutor")) return Isolation{Kind::Inherited};
  if (decl.has(Modifier::Nonisolated) || decl.attribute("concurrent")) return Isolation{};
  for (ParamDecl* param : paramsOf(decl))
    if (param->isIsolated) return Isolation::of(*param);
  if (Type actor = sema.globalActorOf(decl)) return Isolation::of(actor);
  return std::nullopt;
}

bool Isolations::isActor(const Decl& container) {
  NominalDecl* nominal = sema.nominalOf(&container);
  if (!nominal || !nominal->isProtocol()) return nominal && nominal->isActor;
  return nominal == sema.known(Known::Actor) ||
         llvm::any_of(sema.inheritedProtocols(*nominal), [&](NominalDecl* each) { return isActor(*each); });
}

Isolation Isolations::infer(Decl& decl) {
  if (auto* container = dyn_cast<ContainerDecl>(&decl)) return inferContainer(*container);
  if (!isa<FuncDecl, StorageDecl>(decl)) return {};
  if (decl.isMember()) return inferMember(decl);
  auto* function = dyn_cast<FuncDecl>(&decl);
  FuncDecl* topLevel = decl.file ? decl.file->topLevelCode : nullptr;
  bool isUnderAsyncTopLevel = topLevel && topLevel->effects.isAsync;
  if (!function) return !decl.parent && isUnderAsyncTopLevel ? advisory(mainActor()) : Isolation{};
  if (function == topLevel) return isUnderAsyncTopLevel ? mainActor() : Isolation{};
  if (function->isAccessor() && !decl.parent->isLocal()) return of(*decl.parent);

  auto* outer = dyn_cast_or_null<FuncDecl>(function->isAccessor() ? decl.parent->parent : decl.parent);
  if (!outer || decl.attribute("Sendable")) return {};
  Isolation inherited = within(*outer);
  return inherited.variable && !mentions(*function, *inherited.variable) ? Isolation{} : inherited;
}

Isolation Isolations::inferMember(Decl& member) {
  auto& container = *cast<ContainerDecl>(member.parent);
  NominalDecl* nominal = sema.nominalOf(&container);
  if (!nominal || member.name == "deinit") return {};
  // A value's stored properties go wherever it does.
  auto* variable = dyn_cast<VarDecl>(&member);
  if (variable && !member.isStatic() && !nominal->isClass() && sema.hasStorage(*variable)) return {};
  if (member.name == "main" && member.isStatic() && nominal->attribute("main")) return mainActor();
  if (isa<ExtensionDecl>(container))
    if (std::optional<Isolation> written = writtenOn(container)) return *written;
  if (isActor(container) && !member.isStatic() && !isLifeCycle(member)) return {Kind::Receiver};
  if (isInLibrary(member)) return of(container);

  if (Decl* overridden = nominal->isClass() ? sema.overriddenDecl(member) : nullptr) {
    if (Isolation inherited = of(*overridden); inherited.globalActor) return inherited;
    // Its callers may know only what it overrides, and so cannot hop unless they await.
    if (!effectsOf(member).isAsync)
      return isInLibrary(*overridden) || isLifeCycle(member) ? advisory(of(container)) : Isolation{};
  }
  Isolation required = fromInherited(container, [&](NominalDecl& protocol) {
    if (protocol.isProtocol())
      for (Decl* requirement : sema.lookupMember(protocol, member.name))
        if (fullNameOf(*requirement) == fullNameOf(member) && isa<NominalDecl>(requirement->parent))
          return of(*requirement);
    return Isolation{};
  });
  return required.globalActor ? required : of(container);
}

Isolation Isolations::inferContainer(ContainerDecl& container) {
  NominalDecl* nominal = sema.nominalOf(&container);
  if (!nominal || nominal->isActor || isInLibrary(container)) return {};
  if (nominal != &container)
    if (Isolation extended = of(*nominal); extended.globalActor) return extended;
  return fromInherited(container, [&](NominalDecl& inherited) { return of(inherited); });
}

Isolation Isolations::fromInherited(ContainerDecl& container, function_ref<Isolation(NominalDecl&)> ask) {
  for (TypeRepr* repr : container.inherited) {
    if (!isa<NamedRepr>(repr)) continue;
    Type type = sema.resolveType(*repr, {container.file, &container});
    SmallVector<NominalDecl*, 2> inherited;
    if (const auto* existential = dyn_cast<ExistentialType>(type))
      llvm::append_range(inherited, existential->protocols);
    else if (type->nominal())
      inherited.push_back(type->nominal());
    for (NominalDecl* each : inherited)
      if (Isolation found = ask(*each); found.globalActor) return found;
  }
  return {};
}

VarDecl* variableBehind(Expr& expr) {
  if (auto* conversion = dyn_cast<ConversionExpr>(&expr)) return variableBehind(*conversion->operand);
  auto* storage = dyn_cast<StorageExpr>(&expr);
  auto* variable = storage && !storage->base ? dyn_cast<VarDecl>(storage->decl) : nullptr;
  Expr* value = variable && variable->isLet && variable->binding ? variable->binding->initialValue : nullptr;
  VarDecl* source =
      value && !variable->has(Modifier::Weak) && variable->isLocal() ? variableBehind(*value) : nullptr;
  return source && (variable->isImplicit || source->name == variable->name) ? source : variable;
}

bool mentions(FuncDecl& function, const VarDecl& variable) {
  return function.body && anyExprIn(*function.body, [&](Expr& expr) {
           return isa<StorageExpr>(expr) && variableBehind(expr) == &variable;
         });
}

}  // namespace apus::concurrency
