// Code that other modules may copy, such as an `@inlinable` body, can use only what those modules can see.
#include "sema/decls/checks.h"
#include "sema/decls/state.h"
#include "sema/usage/checker.h"

namespace apus::usage {
namespace {

bool isInlinable(const Decl& decl) {
  return decl.attribute("inlinable") || decl.attribute("_alwaysEmitIntoClient") ||
         (isa_and_nonnull<StorageDecl>(decl.parent) && isInlinable(*decl.parent));
}

/// No other package can name such a type, so none copies its code.
bool isInPackageType(const Decl& decl, Sema& sema) {
  if (!decl.parent) return false;
  NominalDecl* owner = decl.isMember() ? sema.nominalOf(decl.parent) : nullptr;
  return (owner && accessOf(*owner) == Access::Package && !owner->attribute("usableFromInline")) ||
         isInPackageType(*decl.parent, sema);
}

class ExposureChecker final : public Checker {
 public:
  ExposureChecker(Sema& sema, Decl& owner) : Checker(sema), owner(owner) {
    if (isa<ParamDecl>(owner) && !isa<EnumCaseDecl>(owner.parent) &&
        effectiveAccess(sema, *owner.parent) >= Access::Public)
      place = "a public default argument";
    else if (isa<FuncDecl>(owner) && isInlinable(owner) && isExposed(sema, owner) &&
             !isInPackageType(owner, sema))
      place = "inlinable code";
  }

  void visitFunction(FuncDecl& function) override {
    SaveAndRestore inside(isInInitialiser, isInitialiser(function));
    if (!place.empty()) Checker::visitFunction(function);
  }

  void visitStmt(Stmt& stmt) override {
    if (auto* declaration = dyn_cast<DeclStmt>(&stmt); declaration && isa<NominalDecl>(declaration->decl))
      diagnostics.error(declaration->decl->loc, "{0} cannot declare a type", place);
    Checker::visitStmt(stmt);
  }

  void visitExpr(Expr& expr) override {
    if (place.empty()) return;
    Checker::visitExpr(expr);
    Decl* used = isa<InvokeExpr>(expr)    ? cast<InvokeExpr>(expr).callee
                 : isa<StorageExpr>(expr) ? cast<StorageExpr>(expr).decl

                                          : nullptr;
    if (!expr.isImplicit) checkUse(used, expr.loc);
    if (isa<TypeExpr>(expr)) checkUse(expr.type->children[0]->nominal(), expr.loc);
    auto* assignment = dyn_cast<AssignExpr>(&expr);
    auto* target = assignment ? dyn_cast<StorageExpr>(assignment->target) : nullptr;
    if (target && !target->decl->attribute("usableFromInline") &&
        !(isInInitialiser && sema.hasStorage(*target->decl)) &&
        target->decl->setterAccess != Access::Unwritten && target->decl->setterAccess < Access::Internal)
      diagnostics.error(target->loc, "{0} cannot set '{1}', since its setter is private", place,
                        target->decl->name);
  }

  void visitPattern(Pattern& pattern) override {
    if (!place.empty() && isa<TypedPattern>(pattern))
      anyWithin(pattern.type, [&](Type part) { return checkUse(part->nominal(), pattern.loc), false; });
    Checker::visitPattern(pattern);
  }

 private:
  void checkUse(const Decl* used, SourceLoc loc) {
    if (used && (!used->isImplicit || isInitialiser(*used)) && !used->isLocal() &&
        used->file->module == owner.file->module && !isExposed(sema, *used))
      diagnostics.error(loc, "{0} cannot use '{1}', which other modules cannot see", place,
                        fullNameOf(*used));
  }

  Decl& owner;
  StringRef place;  ///< Empty if the code stays in its module.
  bool isInInitialiser = false;
};

}  // namespace

std::unique_ptr<Checker> makeExposureChecker(Sema& sema, Decl& owner) {
  return std::make_unique<ExposureChecker>(sema, owner);
}

}  // namespace apus::usage
