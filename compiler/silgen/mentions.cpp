// Finds where variables are used.
#include "silgen/lowering.h"

namespace apus::silgen {

namespace {

auto isUseOf(const Decl& variable) {
  return
      [&variable](Expr& expr) { return isa<StorageExpr>(expr) && cast<StorageExpr>(expr).decl == &variable; };
}

struct GlobalFinder : Walker {
  explicit GlobalFinder(Lowering& lowering) : lowering(lowering), sema(lowering.sema) {}
  using Walker::visit;

  void visit(Expr*& expr) override {
    auto* storage = dyn_cast<StorageExpr>(expr);
    if (storage && !storage->decl->parent && !isInTopLevelCode) used.insert(cast<VarDecl>(storage->decl));
    if (isa<InvokeExpr, CallExpr>(expr) && isInTopLevelCode) noteOverlaps(*expr);
    walkChildren(*expr);
  }

  /// An access to a part of a global is one to all of it, and is checked as the program runs.
  void noteOverlaps(Expr& call) {
    forEachOperand(call, [&](Expr*& lent) {
      VarDecl* variable = variableLentBy(lent);
      if (!variable || variable->parent) return;
      forEachOperand(call, [&](Expr*& other) {
        if (&other != &lent && isa<InOutExpr, ClosureExpr>(withoutConversions(*other)) &&
            mentions(*other, *variable))
          used.insert(variable);
      });
    });
  }

  void visit(Stmt& stmt) override {
    auto* declaration = dyn_cast<DeclStmt>(&stmt);
    if (declaration && isa<ContainerDecl>(declaration->decl)) visitDecl(*declaration->decl);
    walkChildren(stmt);
  }

  void visitDecl(Decl& decl) {
    SaveAndRestore outside(isInTopLevelCode, false);
    for (ParamDecl* param : paramsOf(decl))
      if (param->defaultValue) visitValue(sema.checkedDefaultValue(*param));
    if (auto* container = dyn_cast<ContainerDecl>(&decl)) {
      for (Decl* member : sema.membersOf(*container)) visitDecl(*member);
    } else if (auto* function = dyn_cast<FuncDecl>(&decl)) {
      // An implicit function that is not an accessor holds nothing that the user wrote.
      if (function->isImplicit && !function->isAccessor()) return;
      if (BlockStmt* body = lowering.bodyOf(*function)) visit(*body);
    } else if (auto* storage = dyn_cast<StorageDecl>(&decl)) {
      for (FuncDecl* accessor : accessorsOf(*storage)) visitDecl(*accessor);
    } else if (auto* binding = dyn_cast<PatternBindingDecl>(&decl)) {
      if (binding->parent || !binding->file->topLevelCode) visitValue(binding->initialValue);
    }
  }

  void visitValue(Expr* value) {
    if (value) visit(value);
  }

  Lowering& lowering;
  Sema& sema;
  DenseSet<VarDecl*> used;
  bool isInTopLevelCode = true;
};

}  // namespace

std::optional<SmallVector<VarDecl*, 2>> propertiesReadBy(Sema& sema, FuncDecl& autoclosure, VarDecl& self) {
  struct Finder : Walker {
    Finder(Sema& sema, VarDecl& self) : sema(sema), self(self) {}
    using Walker::visit;
    void visit(Expr*& expr) override {
      bool isOpaque = isa<InOutExpr, AssignExpr>(expr) ||
                      (isa<ClosureExpr>(expr) && !cast<ClosureExpr>(expr)->function->isImplicit);
      if (isOpaque && !mentions(*expr, self)) return;
      auto* call = dyn_cast<InvokeExpr>(expr);
      needsWhole |= isOpaque || isSelf(expr) || (call && call->callee->isLocal());
      auto* use = dyn_cast<StorageExpr>(expr);
      if (!use || !isSelf(use->base) || !sema.hasStorage(*use->decl)) return walkChildren(*expr);
      properties.push_back(cast<VarDecl>(use->decl));
    }
    bool isSelf(Expr* expr) const {
      return isa_and_nonnull<StorageExpr>(expr) && cast<StorageExpr>(expr)->decl == &self;
    }
    Sema& sema;
    VarDecl& self;
    SmallVector<VarDecl*, 2> properties;
    bool needsWhole = false;
  } finder(sema, self);
  finder.walkChildren(autoclosure);
  return finder.needsWhole ? std::nullopt : std::optional(finder.properties);
}

VarDecl* variableLentBy(Expr* operand) {
  auto* lent = operand ? dyn_cast<InOutExpr>(&withoutConversions(*operand)) : nullptr;
  for (Expr* part = lent; part;) {
    auto* storage = dyn_cast<StorageExpr>(part);
    if (storage && !storage->base) return dyn_cast<VarDecl>(storage->decl);
    part = storage ? storage->base : isa<UnaryExpr>(part) ? cast<UnaryExpr>(part)->operand : nullptr;
  }
  return nullptr;
}

bool mentions(Expr& expr, const Decl& variable) { return anyExprIn(expr, isUseOf(variable)); }
bool mentions(Stmt& stmt, const Decl& variable) { return anyExprIn(stmt, isUseOf(variable)); }

DenseSet<VarDecl*> globalsThatNeedAddresses(Lowering& lowering, ModuleDecl& module) {
  GlobalFinder finder(lowering);
  for (SourceFile* file : module.files) {
    for (Decl* decl : file->decls) finder.visitDecl(*decl);
    if (file->topLevelCode) finder.visit(*file->topLevelCode->body);
  }
  return std::move(finder.used);
}

}  // namespace apus::silgen
