#include "sema/objc/mentions.h"

#include "sema/decls/state.h"
#include "sema/objc/objc.h"

namespace apus::objc {
namespace {

struct MentionFinder : Walker {
  explicit MentionFinder(Sema& sema) : sema(sema) {}

  void visit(Expr*& expr) override {
    if (auto* literal = dyn_cast<StringLiteralExpr>(expr)) found.insert(literal->value);
    if (auto* call = dyn_cast<InvokeExpr>(expr);
        call && lookupReceiver(call->self) && isObjC(sema, *call->callee))
      found.insert(selectorOf(sema, *call->callee));
    walkChildren(*expr);
  }

  void visit(Stmt& stmt) override {
    if (auto* local = dyn_cast<DeclStmt>(&stmt); local && isa<ContainerDecl>(local->decl))
      visitDecl(*local->decl);
    walkChildren(stmt);
  }
  using Walker::visit;

  void visitDecl(Decl& decl) {
    if (auto* container = dyn_cast<ContainerDecl>(&decl))
      for (Decl* member : container->members) visitDecl(*member);
    if (auto* function = dyn_cast<FuncDecl>(&decl); function && function->body) visit(*function);
    if (auto* binding = dyn_cast<PatternBindingDecl>(&decl); binding && binding->initialValue)
      visit(binding->initialValue);
    if (auto* storage = dyn_cast<StorageDecl>(&decl))
      for (FuncDecl* accessor : accessorsOf(*storage)) visitDecl(*accessor);
    for (ParamDecl* param : paramsOf(decl))
      if (param->defaultValue) visit(param->defaultValue);
  }

  Sema& sema;
  llvm::StringSet<> found;
};

}  // namespace

llvm::StringSet<> mentionedSelectors(Sema& sema) {
  MentionFinder finder(sema);
  for (ModuleDecl* module : sema.state->modules) {
    if (module->isLibrary) continue;
    for (SourceFile* file : module->files) {
      for (Decl* decl : file->decls) finder.visitDecl(*decl);
      if (file->topLevelCode) finder.visitDecl(*file->topLevelCode);
    }
  }
  return std::move(finder.found);
}

Expr* lookupReceiver(Expr* self) {
  auto* conversion = dyn_cast_or_null<ConversionExpr>(self);
  if (conversion && conversion->conversion == Conversion::Open) return lookupReceiver(conversion->operand);
  bool isLookup =
      conversion && conversion->conversion == Conversion::Downcast && isAnyObject(conversion->operand->type);
  return isLookup ? conversion->operand : nullptr;
}

}  // namespace apus::objc
