// Members that look as if they take part in dynamic dispatch, but do not.
#include "sil/print.h"
#include "tools/explain/sites.h"
#include "tools/layout/tables.h"

namespace apus::tools {
namespace {

class SurpriseFinder {
 public:
  explicit SurpriseFinder(Lowering& lowering) : sema(lowering.sema) {}

  void visit(ContainerDecl& container) {
    NominalDecl* nominal = sema.nominalOf(&container);
    for (Decl* member : container.members) {
      if (auto* nested = dyn_cast<ContainerDecl>(member)) visit(*nested);
      if (!nominal->isProtocol() && isa<FuncDecl, VarDecl, SubscriptDecl>(member) &&
          !member->has(Modifier::Override))
        check(*member, *nominal);
    }
  }

  std::vector<Surprise> found;

 private:
  void check(Decl& member, NominalDecl& nominal) {
    Type self = sema.typeOf(nominal);
    SmallVector<Decl*, 2> requirements, extras;
    for (Decl* other : sema.lookupMember(nominal, member.name)) {
      NominalDecl* owner = sema.nominalOf(other->parent);
      if (owner && owner->isProtocol() && looksLike(member, *other, self))
        (other->parent == owner ? requirements : extras).push_back(other);
    }
    for (Decl* requirement : requirements) checkHidden(member, nominal, *requirement);
    if (!requirements.empty()) return;
    for (Decl* extra : extras) {
      if (extra->file->module->isLibrary) continue;
      Name protocol = sema.nominalOf(extra->parent)->name;
      found.push_back(
          {member.loc, "shadowed-extension",
           message("'{0}' only shadows the one in an extension of '{1}'. A call through 'any {1}' or a "
                   "generic parameter runs the extension's.",
                   name(member), protocol),
           message("declare it in the body of '{0}', which makes it a requirement", protocol)});
    }
  }

  void checkHidden(Decl& member, NominalDecl& nominal, Decl& requirement) {
    auto& protocol = cast<NominalDecl>(*requirement.parent);
    Conformance* conformance = sema.conformanceOf(nominal, protocol);
    if (!conformance || conformance->nominal == &nominal) return;
    Decl* witness = witnessOf(sema, requirement, sema.typeOf(*conformance->nominal));
    if (!witness || !sema.nominalOf(witness->parent)->isProtocol()) return;
    found.push_back(
        {member.loc, "hidden-by-default",
         message("'{0}' is never called through '{1}'. It shares the witness table of '{2}', which holds "
                 "the protocol's default.",
                 name(member), protocol.name, conformance->nominal->name),
         message("implement it in the body of '{0}', and mark this one 'override'",
                 conformance->nominal->name)});
  }

  /// Whether `member` has the name and type that `general`, of a protocol, has when `Self` is `self`.
  bool looksLike(Decl& member, Decl& general, Type self) {
    auto hasSameLabel = [](const ParamDecl* a, const ParamDecl* b) { return a->label == b->label; };
    if (member.kind != general.kind || member.isStatic() != general.isStatic() ||
        !llvm::equal(paramsOf(member), paramsOf(general), hasSameLabel))
      return false;
    size_t ownCount = sema.signatureOf(&general).params.size() - 1;
    ArrayRef<Type> params = sema.signatureOf(&member).params;
    if (params.size() != self->children.size() + ownCount) return false;
    SmallVector<Type, 4> substitutions{self};
    llvm::append_range(substitutions, params.take_back(ownCount));
    return sema.types.substitute(sema.typeOf(general), substitutions) == sema.typeOf(member);
  }

  std::string name(Decl& member) { return sil::describe(sema, {&member}); }

  Sema& sema;
};

}  // namespace

std::vector<Surprise> findSurprises(Lowering& lowering, ModuleDecl& module) {
  SurpriseFinder finder(lowering);
  for (SourceFile* file : module.files)
    for (Decl* decl : file->decls)
      if (auto* container = dyn_cast<ContainerDecl>(decl)) finder.visit(*container);
  return std::move(finder.found);
}

}  // namespace apus::tools
