// What a declaration's own global actor must agree with, and what the rest of the compiler asks about
// isolation.
#include "sema/concurrency/concurrency.h"
#include "sema/concurrency/isolation.h"
#include "sema/decls/checks.h"
#include "sema/decls/type_resolver.h"
#include "sema/decls/witnesses.h"
#include "sema/usage/checker.h"

namespace apus {

WitnessActor actorOfWitness(Sema& sema, Decl& witness) {
  concurrency::Isolation isolation = concurrency::Isolations(sema).of(witness);
  return {isolation.kind == concurrency::Isolation::Kind::Receiver, isolation.globalActor};
}

bool isOpeningCall(const Expr& expr) {
  if (isa<MarkedExpr, TryExpr>(expr) && expr.isImplicit) return isOpeningCall(*cast<UnaryExpr>(expr).operand);
  const auto* call = dyn_cast<CallExpr>(&expr);
  const auto* closure = call ? dyn_cast<ClosureExpr>(call->callee) : nullptr;
  return closure && !closure->opens.empty();
}

void adoptGlobalActor(Sema& sema, Expr& value, TypeRepr& written, Site site) {
  auto* closure = dyn_cast<ClosureExpr>(&usage::withoutFunctionConversions(value));
  Type actor = closure && sema.known(Known::Actor) ? sema.globalActorOf(written, site) : nullptr;
  if (!actor || !actor->nominal() || sema.globalActorOf(*closure->function)) return;
  SmallVector<Attribute, 2> attributes(closure->function->attributes);
  Attribute& added = attributes.emplace_back(Attribute{actor->nominal()->name, written.loc});
  auto* named =
      cast<NamedRepr>(added.customType = makeComputedRepr(sema, written.loc, [actor] { return actor; }));
  named->name = added.name;
  closure->function->attributes = sema.context.arena.copy(attributes);
}

void checkIsolation(Sema& sema, Decl& decl) {
  Type actor = sema.known(Known::Actor) ? sema.globalActorOf(decl) : nullptr;
  if (!actor) return;
  auto isActor = [&](const Attribute& each) {
    return isGlobalActorAttribute(sema, each, {decl.file, decl.parent});
  };
  if (llvm::count_if(decl.attributes, isActor) > 1)
    return void(report(sema, decl.loc, "'{0}' can belong to just one global actor", decl.name));
  if (isa<EnumCaseDecl>(decl))
    return void(report(sema, decl.loc, "a case is only a value, so it cannot belong to an actor"));

  if (!isa<FuncDecl, StorageDecl, ContainerDecl>(decl) || (isa<VarDecl>(decl) && decl.isLocal()))
    return void(report(sema, decl.loc, "this kind of declaration cannot belong to an actor"));
  concurrency::Isolations isolations(sema);
  if (auto* nominal = dyn_cast<NominalDecl>(&decl)) {
    Type base = nominal->isClass() ? sema.superclassOf(*nominal) : nullptr;
    Type inherited = base && base->nominal() ? isolations.of(*base->nominal()).globalActor : nullptr;
    if (inherited && inherited != actor)
      report(sema, decl.loc, "'{0}' must stay on '{1}', as its superclass does", decl.name, inherited);
    return;
  }
  // A caller that awaits can be taken to any actor.
  Decl* overridden = decl.isMember() && !effectsOf(decl).isAsync ? sema.overriddenDecl(decl) : nullptr;
  if (!overridden || isInLibrary(*overridden) || decl.attribute("preconcurrency")) return;
  if (isolations.of(*overridden).globalActor != actor)
    report(sema, decl.loc, "'{0}' cannot belong to '{1}', since what it overrides does not", fullNameOf(decl),
           actor);
}

}  // namespace apus
