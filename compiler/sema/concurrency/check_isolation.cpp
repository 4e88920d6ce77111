// What a declaration's own global actor must agree with.
#include "sema/concurrency/concurrency.h"
#include "sema/concurrency/isolation.h"
#include "sema/decls/checks.h"

namespace apus {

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

  concurrency::Isolations isolations(sema);
  if (auto* nominal = dyn_cast<NominalDecl>(&decl)) {
    Type base = nominal->isClass() ? sema.superclassOf(*nominal) : nullptr;
    Type inherited = base && base->nominal() ? isolations.of(*base->nominal()).globalActor : nullptr;
    if (inherited && inherited != actor)
      report(sema, decl.loc, "'{0}' must stay on '{1}', as its superclass does", decl.name, inherited);
    return;
  }
  // A caller that awaits can be taken to any actor.
  Decl* overridden =
      decl.isMember() && !concurrency::isDeclaredAsync(decl) ? sema.overriddenDecl(decl) : nullptr;
  if (!overridden || isInLibrary(*overridden) || decl.attribute("preconcurrency")) return;
  if (isolations.of(*overridden).globalActor != actor)
    report(sema, decl.loc, "'{0}' cannot belong to '{1}', since what it overrides does not", fullNameOf(decl),
           actor);
}

}  // namespace apus
