// Finds declarations that no use could tell apart.
#include "sema/decls/checks.h"

namespace apus {
namespace {

bool isOnType(const Decl& decl) {
  return decl.isStatic() || isa<EnumCaseDecl>(decl) || (decl.isTypeDecl() && decl.isMember());
}

/// Effects, escaping and failability do not distinguish overloads.
Type overloadType(Sema& sema, Decl& decl) {
  const auto* type = cast<FunctionType>(sema.typeOf(decl));
  SmallVector<ParamFlags, 4> flags(type->flags);
  for (ParamFlags& each : flags) each.isNonEscaping = each.isOwned = false;
  return sema.types.function(type->params(), flags,
                             isInitialiser(decl) ? sema.types.voidType() : type->result(),
                             {.isAsync = type->traits.isAsync});
}

bool conflicts(Sema& sema, Decl& a, Decl& b) {
  if (!haveSameLabels(a, b) || (isRequirement(a) != isRequirement(b))) return false;
  if (a.file != b.file &&
      (a.file->module != b.file->module || std::max(accessOf(a), accessOf(b)) < Access::Internal))
    return false;
  if (isOnType(a) != isOnType(b)) return false;
  bool areOverloadable = a.kind == b.kind && isa<FuncDecl, SubscriptDecl>(a);
  if (!areOverloadable) return haveSameGenerics(sema, a.parent, b.parent);
  if (a.has(Modifier::Prefix) != b.has(Modifier::Prefix) || !haveSameGenerics(sema, &a, &b)) return false;
  Type first = sema.types.substitute(overloadType(sema, a), sema.signatureOf(&b).params);
  return !first->hasError() && first == overloadType(sema, b);
}

void reportRedeclaration(Sema& sema, Decl& decl, Decl& earlier) {
  std::string name = fullNameOf(decl);
  if (earlier.isImplicit)
    report(sema, decl.loc, "invalid redeclaration of synthesized {0} '{1}'", kindName(earlier), name);
  else
    report(sema, decl.loc, "invalid redeclaration of '{0}'", name)
        .note(earlier.loc, "'{0}' previously declared here", fullNameOf(earlier));
}

}  // namespace

void checkRedeclaration(Sema& sema, Decl& decl) {
  if (!decl.name || isa<ExtensionDecl, OperatorDecl, PrecedenceGroupDecl>(decl)) return;
  NominalDecl* owner = sema.nominalOf(decl.parent);
  DeclList others = owner ? directMembers(sema, *owner, decl.name)
                          : DeclList(sema.lookupInModule(*decl.file->module, decl.name));
  for (Decl* other : others) {
    bool isEarlier =
        other->isImplicit ? !isa<EnumCaseDecl>(decl) && (!owner || !owner->isClass() || isa<VarDecl>(other)) : other->loc < decl.loc;
    if (isEarlier && conflicts(sema, *other, decl)) return reportRedeclaration(sema, decl, *other);
  }
}

}  // namespace apus
