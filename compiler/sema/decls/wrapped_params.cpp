// Wrappers on parameters.
#include "sema/decls/wrappers.h"
#include "syntax/parse.h"

namespace apus {
namespace {

/// Each doubles the number of overloads.
constexpr size_t maxProjectedParams = 6;

bool takesProjection(Sema& sema, ParamDecl& param) {
  SmallVector<Attribute, 1> wrappers = wrappersOf(sema, param);
  return !wrappers.empty() && wrappers[0].arguments.empty() &&
         hasInitialiser(sema, *wrapperDecl(sema, wrappers[0], param), sema.context.name("projectedValue"));
}

/// Renames `param`, and declares the wrapped variable that takes its name.
Stmt* declareWrapped(Sema& sema, FuncDecl& function, ParamDecl& param, bool isProjected) {
  SyntaxBuilder build(sema, param);
  MutableArrayRef<Attribute> wrappers = build.arena.copy(wrappersOf(sema, param));
  Name name = std::exchange(param.name, build.named(param.name.text() + " argument"));
  Expr* argument = build.name(param.name);
  VarDecl* local = build.variable(name, &function, isProjected ? param.typeRepr : build.typeOf(param),
                                  isProjected ? nullptr : argument);
  local->attributes = local->binding->attributes = wrappers;
  param.attributes = {};
  if (isProjected) {
    wrappers[0].arguments = build.arena.list({Argument{build.named("projectedValue"), argument}});
    param.label = build.named("$" + (param.label ? param.label.text() : "_"));
    param.defaultValue = nullptr;
    param.typeRepr = makeComputedRepr(sema, param.loc, [&sema, local, wrappers, written = param.typeRepr] {
      Type wrapped = sema.resolveType(*written, siteOf(*local));
      return propertyType(sema, wrapperType(sema, *local, wrappers, wrapped), "projectedValue");
    });
  }
  return build.statement(local->binding);
}

void moveWrappersToBody(Sema& sema, FuncDecl& function, function_ref<bool(size_t index)> isProjected) {
  SmallVector<Stmt*, 8> statements;
  for (auto [index, param] : llvm::enumerate(function.params))
    if (!wrappersOf(sema, *param).empty())
      statements.push_back(declareWrapped(sema, function, *param, isProjected(index)));
  // The declarations would cost a lone expression its implicit `return`.
  MutableArrayRef<Stmt*> written = function.body->statements;
  if (auto* lone = written.size() == 1 && function.resultRepr ? dyn_cast<ExprStmt>(written[0]) : nullptr)
    written[0] = SyntaxBuilder(sema, function).returning(lone->expr);
  llvm::append_range(statements, written);
  function.body->statements = sema.context.arena.copy(statements);
}

/// A copy of an unchecked function, with a body and parameters of its own.
FuncDecl& copyOf(Sema& sema, const FuncDecl& function) {
  Arena& arena = sema.context.arena;
  auto& copy = *arena.make<FuncDecl>(function);
  auto adopted = [&]<class T>(ArrayRef<T*> originals) {
    MutableArrayRef<T*> copies = arena.copy(originals);
    for (T*& each : copies) (each = arena.make<T>(*each))->parent = &copy;
    return copies;
  };
  copy.params = adopted(function.params);
  copy.genericParams = adopted(function.genericParams);
  for (ParamDecl* param : copy.params)
    param->defaultValue = SyntaxBuilder(sema, function).clone(param->defaultValue);
  copy.isImplicit = true;
  copy.body = nullptr;
  parseSkippedBody(sema.context, copy);
  return copy;
}

}  // namespace

ArrayRef<Decl*> expandWrappedParams(Sema& sema, FuncDecl& function) {
  auto isWrapped = [&](ParamDecl* param) { return !wrappersOf(sema, *param).empty(); };
  if (!function.body || llvm::none_of(function.params, isWrapped))
    return sema.state->projectedOverloads.lookup(&function);

  SmallVector<size_t, 2> projectable;
  for (auto [index, param] : llvm::enumerate(function.params))
    if (!function.isLocal() && projectable.size() < maxProjectedParams && takesProjection(sema, *param))
      projectable.push_back(index);
  DeclList overloads;
  for (size_t choice = 1; choice < size_t{1} << projectable.size(); ++choice) {
    FuncDecl& overload = copyOf(sema, function);
    moveWrappersToBody(sema, overload, [&](size_t index) {
      return (choice >> (llvm::find(projectable, index) - projectable.begin()) & 1) != 0;
    });
    overloads.push_back(&overload);
    if (function.isMember()) addImplicitMember(sema, *cast<ContainerDecl>(function.parent), overload);
  }
  moveWrappersToBody(sema, function, [](size_t) { return false; });
  return sema.state->projectedOverloads[&function] = sema.context.arena.copy(overloads);
}

}  // namespace apus
