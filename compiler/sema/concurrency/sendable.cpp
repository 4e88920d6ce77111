#include "sema/concurrency/sendable.h"

#include "sema/decls/state.h"

namespace apus {

static bool isSendable(Sema& sema, const GenericSignature& where, Type type,
                       DenseSet<NominalDecl*>& visiting) {
  NominalDecl* sendable = sema.known(Known::Sendable);
  auto holds = [&](Type part) { return isSendable(sema, where, part, visiting); };
  auto implies = [&](NominalDecl* protocol) {
    return protocol == sendable || llvm::is_contained(sema.inheritedProtocols(*protocol), sendable);
  };
  if (const auto* function = dyn_cast<FunctionType>(type)) return function->traits.isSendable;
  if (const auto* existential = dyn_cast<ExistentialType>(type))
    return llvm::any_of(existential->protocols, implies);
  if (type->isAbstract()) return llvm::any_of(where.boundsOf(type).protocols, implies);
  NominalDecl* nominal = type->nominal();
  if (!nominal) return type->isAnyMetatype() || llvm::all_of(type->children, holds);
  if (nominal->isActor || sema.globalActorOf(*nominal)) return true;
  if (Conformance* stated = sema.conformanceOf(*nominal, *sendable))
    return !isUnavailable(*stated->context) &&
           (stated->context->whereClause.empty() || llvm::all_of(type->children, holds));
  if (nominal->isClass()) return false;
  if (isInLibrary(*nominal))
    return !nominal->name.text().starts_with("Unsafe") && llvm::all_of(type->children, holds);
  if (nominal->access >= Access::Public && !nominal->attribute("frozen")) return false;
  if (!visiting.insert(nominal).second) return llvm::all_of(type->children, holds);
  auto holdsWithin = [&](Type part) {
    return !part || holds(where.reduce(sema.types.substitute(part, type->children)));
  };
  return llvm::all_of(sema.storedProperties(*nominal),
                      [&](VarDecl* field) { return holdsWithin(sema.typeOf(*field)); }) &&
         llvm::all_of(sema.casesOf(*nominal),
                      [&](EnumCaseDecl* each) { return holdsWithin(sema.payloadType(*each)); });
}

bool isSendable(Sema& sema, const GenericSignature& where, Type type) {
  DenseSet<NominalDecl*> visiting;
  return isSendable(sema, where, type, visiting);
}

}  // namespace apus
