// Finds declarations that no use could tell apart.
#include "sema/decls/checks.h"
#include "sema/decls/witnesses.h"

namespace apus {
namespace {

bool isOnType(const Decl& decl) {
  return decl.isStatic() || isa<EnumCaseDecl>(decl) || (decl.isTypeDecl() && decl.isMember());
}

/// Effects, escaping, failability and what `some` promises do not distinguish overloads.
Type overloadType(Sema& sema, Decl& decl) {
  const auto* type = cast<FunctionType>(sema.typeOf(decl));
  SmallVector<ParamFlags, 4> flags(type->flags);
  for (ParamFlags& each : flags) each.isNonEscaping = each.isOwned = false;
  Type result = sema.types.transform(
      type->result(), [&](Type part) { return isa<OpaqueType>(part) ? sema.types.placeholder() : nullptr; });
  return sema.types.function(type->params(), flags, isInitialiser(decl) ? sema.types.voidType() : result,
                             {.isAsync = type->traits.isAsync});
}

/// Every type counts as `Sendable`, but asking for it still makes another overload.
size_t markerCount(Sema& sema, Decl& decl) {
  return llvm::count_if(sema.signatureOf(&decl).requirements, [](const Requirement& each) {
    return each.protocol && isMarkerProtocol(*each.protocol);
  });
}

bool conflicts(Sema& sema, Decl& a, Decl& b) {
  if (isa<EnumCaseDecl>(a) && isa<EnumCaseDecl>(b))
    return haveSameLabels(a, b) || paramsOf(a).empty() || paramsOf(b).empty();
  if ((isa<EnumCaseDecl>(a) && isa<FuncDecl>(b)) || (isa<FuncDecl>(a) && isa<EnumCaseDecl>(b)))
    return isOnType(a) && isOnType(b) && !paramsOf(a).empty() && haveSameLabels(a, b) &&
           sema.typeOf(a) == sema.typeOf(b);
  // The library declares what C does, where a struct and a function may share a name.
  bool isGlobalType = !a.parent && !isInLibrary(a) && (a.isTypeDecl() || b.isTypeDecl());
  if ((!isGlobalType && !haveSameLabels(a, b)) || (isRequirement(a) != isRequirement(b))) return false;
  if (a.file != b.file && std::max(accessOf(a), accessOf(b)) < Access::Internal) return false;
  if (isOnType(a) != isOnType(b)) return false;
  // A method may be called `init` or `subscript`.
  if (isa<SubscriptDecl>(a) != isa<SubscriptDecl>(b) || isInitialiser(a) != isInitialiser(b)) return false;
  bool areOverloadable = a.kind == b.kind && isa<FuncDecl, SubscriptDecl>(a);
  if (isa<NominalDecl>(a) && isa<NominalDecl>(b)) return true;
  // An `async` function may share a property's name.
  if (isa<FuncDecl>(a) != isa<FuncDecl>(b) && !a.isTypeDecl() && !b.isTypeDecl() &&
      effectsOf(isa<FuncDecl>(a) ? a : b).isAsync)
    return false;
  if (!areOverloadable) return haveSameGenerics(sema, a.parent, b.parent);
  if (isUnavailable(a) != isUnavailable(b) || markerCount(sema, a) != markerCount(sema, b)) return false;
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

/// Declarations that conflict have one hash, so that many overloads need not be compared in pairs.
size_t overloadHash(Sema& sema, Decl& decl) {
  llvm::hash_code hash = 0;
  for (ParamDecl* param : paramsOf(decl)) {
    Type shape = sema.types.transform(sema.typeOf(*param), [&](Type each) {
      return each->isAbstract() ? sema.types.placeholder() : nullptr;
    });
    hash = llvm::hash_combine(hash, param->label, shape);
  }
  return hash;
}

/// Local values are checked as they come into scope.
void checkLocalType(Sema& sema, Decl& decl) {
  auto* function = dyn_cast<FuncDecl>(decl.parent);
  if (!function || !decl.isTypeDecl()) return;
  const auto* own =
      llvm::find_if(function->localTypes, [&](const LocalType& each) { return each.decl == &decl; });
  if (own == function->localTypes.end()) return;
  for (const LocalType& other : function->localTypes)
    if (other.decl->name == decl.name && other.scope.begin == own->scope.begin && other.decl->loc < decl.loc)
      return reportRedeclaration(sema, decl, *other.decl);
}

bool comesBefore(const Decl& other, const Decl& decl) {
  // Between files, the one that is private is at fault.
  bool isOtherShared = accessOf(other) >= Access::Internal;
  if (other.file != decl.file && !other.isImplicit && isOtherShared != (accessOf(decl) >= Access::Internal))
    return isOtherShared;
  if (!other.isImplicit) return other.loc < decl.loc;
  // An extension may replace what a class inherits, and a case may have the name of a derived member.
  return !isa<EnumCaseDecl>(decl) && decl.name != "rawValue" &&
         (isa<VarDecl>(other) || !other.parent || other.parent->kind != DeclKind::Class ||
          (isInitialiser(other) && other.modifiers == 0));
}

}  // namespace

bool Sema::redeclares(Decl& later, Decl& earlier) {
  if (&later == &earlier || later.isImplicit || isInLibrary(later) || !later.file || !earlier.file ||
      later.file->module != earlier.file->module || later.name != earlier.name)
    return false;
  // Local namesakes may be in different blocks; if not, that has been reported as they came into scope.
  bool shareScope =
      later.isMember() ? nominalOf(later.parent) == nominalOf(earlier.parent)
                       : later.parent == earlier.parent && (!later.parent || context.diagnostics.hasErrors());
  return shareScope && comesBefore(earlier, later) && conflicts(*this, earlier, later);
}

void checkRedeclaration(Sema& sema, Decl& decl) {
  if (decl.isLocal()) return checkLocalType(sema, decl);
  if (!decl.name || isa<ExtensionDecl, OperatorDecl, PrecedenceGroupDecl>(decl)) return;
  NominalDecl* owner = sema.nominalOf(decl.parent);
  ModuleDecl* module = decl.file->module;
  if (!sema.state->checkedNames.insert({owner ? static_cast<Decl*>(owner) : module, decl.name}).second)
    return;
  DeclList namesakes =
      owner ? directMembers(sema, *owner, decl.name) : DeclList(sema.lookupInModule(*module, decl.name));
  llvm::erase_if(namesakes, [&](Decl* each) { return each->file->module != module; });
  if (namesakes.size() < 2) return;

  // A case, or a type at file scope, may conflict with something that has other parameters.
  bool isOneGroup = llvm::any_of(
      namesakes, [&](Decl* each) { return owner ? isa<EnumCaseDecl>(each) : each->isTypeDecl(); });
  std::map<size_t, DeclList> groups;
  for (Decl* each : namesakes) groups[isOneGroup ? 0 : overloadHash(sema, *each)].push_back(each);
  for (const DeclList& group : llvm::make_second_range(groups)) {
    for (Decl* later : group) {
      auto clashes = [&](Decl* other) {
        return comesBefore(*other, *later) && conflicts(sema, *other, *later);
      };
      const auto* earlier = later->isImplicit ? group.end() : llvm::find_if(group, clashes);
      if (earlier == group.end()) continue;
      // Files have no order that a reader could see, and swiftc blames the one that it checks first.
      bool blamesFirst =
          !(*earlier)->isImplicit && (*earlier)->file != later->file && accessOf(*later) >= Access::Internal;
      reportRedeclaration(sema, blamesFirst ? **earlier : *later, blamesFirst ? *later : **earlier);
    }
  }
}

}  // namespace apus
