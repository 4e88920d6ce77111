// A class's `Self` is known only at run time, but generic code needs it as a type: `Box<Self>`, `x is Self`,
// or a member of a protocol's extension. A body that may use it so is checked as if it were generic in that
// class, with an opened type for `Self`. Lowering opens the class of `self` on entry, and specialisation then
// makes a copy of the body for each class that can arrive.
#include "sema/decls/state.h"
#include "sema/decls/type_resolver.h"
#include "syntax/ast.h"

namespace apus {
namespace {

/// Looks in an unchecked body for any use of `Self`, or of a `self` of that type, other than to return `self`
/// or to reach a member that is the same for every subclass.
class SelfFinder : public Walker {
 public:
  SelfFinder(Sema& sema, NominalDecl& owner, const FuncDecl& function)
      : sema(sema),
        owner(owner),
        isSelfDynamic(hasDynamicSelf(function)),
        givesSelf(isSelfDynamic && !isInitialiser(function)) {}

  void visit(Expr*& expr) override {
    if (auto* name = dyn_cast<NameExpr>(expr)) {
      isFound |= namesSelf(expr) || (isSelfDynamic && dependsOnSelf(name->use.name));
      search(name->use.genericArguments);
    } else if (auto* member = dyn_cast<MemberExpr>(expr)) {
      search(member->use.genericArguments);
      if (namesSelf(member->base) && !dependsOnSelf(member->use.name)) return;
    } else if (auto* cast = dyn_cast<CastExpr>(expr)) {
      search(cast->repr);
    } else if (auto* type = dyn_cast<TypeExpr>(expr)) {
      search(type->repr);
    }
    walkChildren(*expr);
  }

  void visit(Stmt& stmt) override {
    auto* exit = dyn_cast<ReturnStmt>(&stmt);
    auto* statement = dyn_cast<ExprStmt>(&stmt);
    if (namesSelf(exit ? exit->value : statement ? statement->expr : nullptr)) return;
    // Any other result may take `Self` from its context, as `.init()` and a generic call do.
    if (exit && exit->value) isFound |= givesSelf && !isa<NilLiteralExpr>(exit->value);
    if (auto* local = dyn_cast<DeclStmt>(&stmt); local && isa<TypeAliasDecl>(local->decl))
      search(cast<TypeAliasDecl>(local->decl)->underlying);
    walkChildren(stmt);
  }

  void visit(Pattern& pattern) override {
    if (auto* typed = dyn_cast<TypedPattern>(&pattern)) search(typed->repr);
    if (auto* cast = dyn_cast<CastPattern>(&pattern)) search(cast->repr);
    walkChildren(pattern);
  }

  void visit(FuncDecl& function) override {
    for (ParamDecl* param : function.params) search(param->typeRepr);
    search(function.resultRepr);
    walkChildren(function);
  }

  /// Whether `body` may give a `Self`, other than `self`, without a `return`.
  bool returnsImplicitly(const BlockStmt& body) const {
    if (!givesSelf || body.statements.size() != 1) return false;
    const auto* lone = dyn_cast<ExprStmt>(body.statements[0]);
    return lone ? !namesSelf(lone->expr) : isa<IfStmt, SwitchStmt>(body.statements[0]);
  }

  bool isFound = false;

 private:
  void search(ArrayRef<TypeRepr*> reprs) {
    for (TypeRepr* repr : reprs) isFound |= mentionsName(repr, "Self");
  }

  bool namesSelf(const Expr* expr) const {
    const auto* name = dyn_cast_or_null<NameExpr>(expr);
    return name && (name->use.name == "Self" || (isSelfDynamic && name->use.name == "self"));
  }

  bool dependsOnSelf(Name member) {
    return member == "self" || member == "Type" || (member == "init" && !isSelfDynamic) ||
           llvm::any_of(sema.lookupMember(owner, member), [&](Decl* each) {
             return mentionsName(resultReprOf(*each), "Self") ||
                    (isa<ExtensionDecl>(each->parent) && sema.nominalOf(each->parent)->isProtocol());
           });
  }

  Sema& sema;
  NominalDecl& owner;
  bool isSelfDynamic, givesSelf;
};

}  // namespace

bool hasDynamicSelf(const FuncDecl& function) {
  return function.has(Modifier::Convenience) ||
         mentionsName(resultReprOf(function.isAccessor() ? *function.parent : cast<Decl>(function)), "Self");
}

Type Sema::openedSelfOf(FuncDecl& function) {
  if (isInLibrary(function) || !function.body) return nullptr;
  Decl* container = function.isAccessor() ? function.parent->parent : function.parent;
  NominalDecl* owner = function.funcKind == FuncKind::Closure ? nullptr : nominalOf(container);
  if (!owner || !owner->isClass() || isFinal(*owner)) return nullptr;
  if (auto [entry, isNew] = state->openedSelves.try_emplace(&function); !isNew) return entry->second;

  SelfFinder finder(*this, *owner, function);
  finder.visit(*function.body);
  if (!finder.isFound && !finder.returnsImplicitly(*function.body)) return nullptr;
  Type classType = signatureOf(&function).reduce(typeOf(*owner));
  // `any AnyObject & Class`, which `existential` would shorten to the class itself.
  Type bound = types.withChildren(types.existential({}, /*isClassBound=*/true), classType);
  return state->openedSelves[&function] = types.freshOpened(bound);
}

Type closeSelf(TypeContext& types, Type type) { return types.transform(type, classOfOpenedSelf); }

}  // namespace apus
