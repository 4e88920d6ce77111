// Observing and swizzling change only what messages do. This finds where they are aimed at a member that
// Swift calls in some other way.
#include "sema/objc/objc.h"
#include "sil/print.h"
#include "tools/explain/sites.h"

namespace apus::tools {
namespace {

/// Follows the constants that `expr` names back to what they were made from.
Expr& originOf(Expr& expr) {
  if (isa<ConversionExpr, ForceExpr>(expr)) return originOf(*cast<UnaryExpr>(expr).operand);
  auto* storage = dyn_cast<StorageExpr>(&expr);
  auto* variable = storage ? dyn_cast<VarDecl>(storage->decl) : nullptr;
  bool isKnown = variable && variable->isLet && variable->binding && variable->binding->initialValue &&
                 variable->binding->isChecked && variable->binding->variables.size() == 1;
  return isKnown && variable->binding->initialValue->loc < expr.loc
             ? originOf(*variable->binding->initialValue)
             : expr;
}

/// The text of a string literal, or of a selector made from one.
StringRef textOf(Expr& expr) {
  Expr& origin = originOf(expr);
  if (auto* made = dyn_cast<InvokeExpr>(&origin); made && made->arguments.size() == 1)
    return textOf(*made->arguments[0]);
  auto* literal = dyn_cast<StringLiteralExpr>(&origin);
  return literal ? literal->value : "";
}

class MissedMessageFinder : public Walker {
 public:
  explicit MissedMessageFinder(Sema& sema) : sema(sema) {}
  using Walker::visit;

  void visit(Expr*& expr) override {
    auto* call = dyn_cast<InvokeExpr>(expr);
    StringRef name = call && call->callee->file->module->isLibrary ? call->callee->name.text() : "";
    if (name == "class_getInstanceMethod" || name == "class_getClassMethod" || name == "class_replaceMethod")
      noteMethod(*call, name == "class_getClassMethod");
    swizzles |= name == "method_exchangeImplementations" || name == "method_setImplementation" ||
                name == "class_replaceMethod";
    if (name == "addObserver" && call->self && call->arguments.size() > 1)
      noteObserved(expr->loc, originOf(*call->self).type, textOf(*call->arguments[1]));
    if (auto* step = dyn_cast<StorageExpr>(expr); step && observation && step->base)
      noteObserved(observation, *step->decl);
    if (name == "observe" && !call->arguments.empty()) {
      SaveAndRestore inKeyPath(observation, expr->loc);
      Expr* keyPath = &originOf(*call->arguments[0]);
      visit(keyPath);
    }
    walkChildren(*expr);
  }

  std::vector<Surprise> take() {
    std::vector<Surprise> found;
    auto add = [&](const Uses& uses, StringRef kind, StringRef text) {
      for (auto [member, loc] : uses)
        found.push_back({loc, kind, message(text, sil::describe(sema, {member})),
                         message("declare '{0}' as '@objc dynamic'", member->name)});
    };
    add(observed, "observed-not-dynamic",
        "'{0}' is observed, but assigning to it in Swift sends no message, so observers are not told.");
    if (swizzles)
      add(swizzled, "swizzled-not-dynamic",
          "'{0}' is swizzled, but calling it in Swift sends no message, so those calls keep the old code.");
    return found;
  }

 private:
  /// Each member, with the first place that names it.
  using Uses = MapVector<Decl*, SourceLoc>;

  void noteMethod(InvokeExpr& call, bool isStatic) {
    StringRef selector = textOf(*call.arguments[1]);
    Type named = originOf(*call.arguments[0]).type;
    Type receiver = isa<MetatypeType>(named) && named->children[0]->nominal() ? named->children[0] : nullptr;
    for (NominalDecl* nominal : objc::candidateTypes(sema)) {
      if (!nominal->isClass() || nominal->file->module->isLibrary ||
          (receiver && !sema.types.asInstanceOf(receiver, *nominal)))
        continue;
      for (Decl* member : objc::exposedMembers(sema, *nominal))
        if (member->isStatic() == isStatic && objc::selectorOf(sema, *member) == selector &&
            !objc::isMessage(sema, *member))
          swizzled.insert({member, call.loc});
    }
  }

  void noteObserved(SourceLoc loc, Type object, StringRef path) {
    for (StringRef key : llvm::split(path, '.')) {
      while (Type wrapped = sema.types.optionalWrapped(object)) object = wrapped;
      if (!object->nominal() || key.empty()) return;
      ArrayRef<Decl*> members = sema.lookupMember(*object->nominal(), sema.context.name(key));
      if (members.empty() || !isa<VarDecl>(members.front())) return;
      noteObserved(loc, *cast<VarDecl>(members.front()));
      object = sema.typeOf(*members.front());
    }
  }

  void noteObserved(SourceLoc loc, StorageDecl& property) {
    if (!property.file->module->isLibrary && sema.nominalOf(property.parent)->isClass() &&
        sema.isSettable(property) && !objc::isMessage(sema, property))
      observed.insert({&property, loc});
  }

  Sema& sema;
  Uses observed, swizzled;
  SourceLoc observation;  ///< Set inside the key path of a call of `observe`.
  bool swizzles = false;
};

}  // namespace

std::vector<Surprise> findMissedMessages(Lowering& lowering, ArrayRef<sil::Function*> functions) {
  if (!objc::runtimeModule(lowering.sema)) return {};
  MissedMessageFinder finder(lowering.sema);
  for (sil::Function* function : functions) {
    if (!function->ref) continue;
    if (Expr* value = lowering.valueOf(function->ref)) finder.visit(value);
    if (FuncDecl* source = lowering.sourceOf(function->ref); source && !source->isLocal())
      finder.visit(*source);
  }
  return finder.take();
}

}  // namespace apus::tools
