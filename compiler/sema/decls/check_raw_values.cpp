// The rules for an enum's raw type and raw values.
#include "sema/decls/checks.h"
#include "sema/decls/derived.h"

namespace apus {

void checkRawValues(Sema& sema, NominalDecl& nominal) {
  ArrayRef<EnumCaseDecl*> cases = sema.casesOf(nominal);
  TypeRepr* repr = rawTypeRepr(sema, nominal);
  if (!repr) {
    if (inheritedDecls(sema, nominal).entries.empty() && !nominal.inherited.empty() &&
        isa<NamedRepr>(nominal.inherited[0]) &&
        !findTypeDecl(sema, *cast<NamedRepr>(nominal.inherited[0]), siteOf(nominal)))
      return;
    for (TypeRepr* inherited : nominal.inherited)
      if (auto* named = dyn_cast<NamedRepr>(inherited);
          named && isa_and_nonnull<GenericParamDecl>(findTypeDecl(sema, *named, siteOf(nominal))))
        return void(report(sema, named->loc, "only the enum's own generic parameter can be its raw type"));
    if (Type first = nominal.inherited.empty() ? nullptr
                                               : TypeResolver(sema, siteOf(nominal), {.skipsMembers = true})
                                                     .resolveReduced(*nominal.inherited[0]);
        first && (isa<TupleType, FunctionType>(first) || first->isAnyMetatype()))
      return void(report(sema, nominal.inherited[0]->loc,
                         "'{0}' cannot be a raw type, since no number or string literal makes one", first));
    for (EnumCaseDecl* each : cases)
      if (each->rawValue)
        report(sema, each->rawValue->loc, "this case has a raw value, but its enum names no raw type");
    return;
  }
  Type raw = TypeResolver(sema, siteOf(nominal), {.skipsMembers = true}).resolveReduced(*repr);
  auto accepts = [&](Known protocol) {
    return sema.signatureOf(&nominal).conforms(raw, *sema.known(protocol));
  };
  if (llvm::none_of(ArrayRef<Known>{Known::ExpressibleByIntegerLiteral, Known::ExpressibleByFloatLiteral,
                                    Known::ExpressibleByUnicodeScalarLiteral},
                    accepts)) {
    report(sema, repr->loc, "'{0}' cannot be a raw type, since no number or string literal makes one", raw);
    return;
  }
  if (!accepts(Known::Equatable))
    report(sema, repr->loc, "'{0}' cannot be a raw type, since it is not 'Equatable'", raw);
  for (Decl* member : directMembers(sema, nominal, sema.context.name("RawValue")))
    if (member->isTypeDecl() && !member->isImplicit && !sema.typeOf(*member)->hasError() &&
        sema.typeOf(*member) != raw &&
        llvm::all_of(directMembers(sema, nominal, sema.context.name("rawValue")),
                     [](Decl* each) { return each->isImplicit; }))
      return void(report(sema, repr->loc, "this raw type contradicts the enum's own 'RawValue'"));
  if (cases.empty()) report(sema, repr->loc, "a raw type needs at least one case");

  llvm::StringMap<EnumCaseDecl*> used;
  for (auto [each, literal] : llvm::zip(cases, rawValueLiterals(sema, nominal))) {
    std::optional<Known> protocol = each->rawValue ? literalProtocol(*each->rawValue) : std::nullopt;
    if (!each->params.empty())
      report(sema, each->loc, "a case cannot have a payload when its enum has a raw type");
    else if (protocol && !accepts(*protocol))
      report(sema, each->rawValue->loc, "cannot convert this literal to raw type '{0}'", raw);
    else if (literal.empty())
      report(sema, each->loc, "this case needs a raw value, since there is no integer to count on from");
    else if (!fitsRawType(sema, nominal, literal))
      report(sema, each->loc, "the raw value {0} does not fit in '{1}'", literal, raw);
    else if (auto [entry, isNew] = used.try_emplace(
                 StringRef(literal).ends_with(".0") ? StringRef(literal).drop_back(2) : StringRef(literal),
                 each);
             !isNew)
      report(sema, each->loc, "two cases have this raw value")
          .note(entry->second->loc, "raw value previously used here");
  }
}

}  // namespace apus
