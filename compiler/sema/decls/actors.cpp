// What declarations say about actors.
#include "sema/decls/syntax_builder.h"

namespace apus {

bool isGlobalActorAttribute(Sema& sema, const Attribute& attribute, Site site) {
  NominalDecl* nominal = attribute.customType ? namedNominal(sema, *attribute.customType, site) : nullptr;
  return nominal && nominal->attribute("globalActor");
}

static Type globalActorAmong(Sema& sema, ArrayRef<Attribute> attributes, Site site) {
  for (const Attribute& attribute : attributes)
    if (isGlobalActorAttribute(sema, attribute, site)) return sema.resolveType(*attribute.customType, site);
  return nullptr;
}

Type Sema::globalActorOf(Decl& decl) {
  return globalActorAmong(*this, decl.attributes, {decl.file, decl.parent});
}

Type Sema::globalActorOf(TypeRepr& repr, Site site) {
  if (auto* attributed = dyn_cast<AttributedRepr>(&repr)) {
    Type actor = globalActorAmong(*this, attributed->attributes, site);
    return actor ? actor : globalActorOf(*attributed->type, site);
  }
  if (auto* tuple = dyn_cast<TupleRepr>(&repr); tuple && tuple->elements.size() == 1)
    return globalActorOf(*tuple->elements[0].type, site);
  if (hasSugar(&repr, Sugar::Optional)) return globalActorOf(*cast<SugarRepr>(repr).operand, site);
  auto* named = dyn_cast<NamedRepr>(&repr);
  auto* alias = dyn_cast_or_null<TypeAliasDecl>(named ? findTypeDecl(*this, *named, site) : nullptr);
  return alias && !typeOf(*alias)->hasError() ? globalActorOf(*alias->underlying, siteOf(*alias)) : nullptr;
}

VarDecl* Sema::actorQueueOf(NominalDecl& nominal) {
  if (!nominal.isActor || !known(Known::Actor)) return nullptr;
  VarDecl*& queue = state->of(nominal).actorQueue;
  if (queue) return queue;
  SyntaxBuilder build(*this, nominal);
  auto* type = build.make<TypeExpr>();
  type->repr = build.typeOf(libraryDecl("_ActorQueue"));
  queue = build.variable(build.named("$defaultActor"), &nominal, type->repr, build.call(type, {}),
                         /*isLet=*/true);
  for (Decl* each : std::initializer_list<Decl*>{queue->binding, queue}) {
    each->access = Access::Public;
    each->add(Modifier::Nonisolated);
    addImplicitMember(*this, nominal, *each);
  }
  return queue;
}

}  // namespace apus
