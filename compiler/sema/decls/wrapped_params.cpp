// Wrappers on parameters.
#include "sema/decls/wrappers.h"
#include "syntax/parse.h"

namespace apus {
namespace {

/// Each doubles the number of overloads.
constexpr size_t maxProjectedParams = 6;

bool takesProjection(Sema& sema, ParamDecl& param) {
  SmallVector<Attribute, 1> wrappers = wrappersOf(sema, param);
  return !wrappers.empty() && !wrappers[0].hasArguments &&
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
    wrappers[0].hasArguments = true;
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
  // The function's bare name means the one that takes wrapped values.
  SmallVector<Attribute, 2> attributes(copy.attributes);
  attributes.push_back({sema.context.name("_disfavoredOverload"), function.loc});
  copy.attributes = arena.copy(attributes);
  copy.body = nullptr;
  parseSkippedBody(sema.context, copy);
  return copy;
}

}  // namespace

SmallVector<VarDecl*, 2> aliasesOf(Sema& sema, ParamDecl& param) {
  if (!param.isProjection) return {};
  SyntaxBuilder build(sema, param);
  StringRef name = param.name.text().drop_front();
  return {build.declare<VarDecl>(build.named(name), &param),
          build.declare<VarDecl>(build.named("$" + name), &param)};
}

Expr* expandAlias(Sema& sema, Decl& found, SourceLoc loc) {
  auto* param = dyn_cast_or_null<ParamDecl>(found.parent);
  if (!param || !param->isProjection) return nullptr;
  Decl place(DeclKind::Var, loc);
  SyntaxBuilder build(sema, place);
  auto* wrapper = cast<NameExpr>(build.name(param->name));
  wrapper->candidates = build.arena.list<Decl*>({param});
  return build.member(wrapper,
                      build.named(found.name.text().starts_with("$") ? "projectedValue" : "wrappedValue"));
}

ArrayRef<Decl*> expandWrappedParams(Sema& sema, FuncDecl& function) {
  auto isWrapped = [&](ParamDecl* param) { return !wrappersOf(sema, *param).empty(); };
  if (!function.body || llvm::none_of(function.params, isWrapped))
    return sema.state->projectedOverloads.lookup(&function);

  SmallVector<size_t, 2> projectable;
  for (auto [index, param] : llvm::enumerate(function.params))
    if (projectable.size() < maxProjectedParams && takesProjection(sema, *param))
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

void declareProjectedOverloads(Sema& sema, BlockStmt& block) {
  for (size_t index = block.statements.size(); index-- > 0;) {
    auto* local = dyn_cast<DeclStmt>(block.statements[index]);
    auto* function = local ? dyn_cast<FuncDecl>(local->decl) : nullptr;
    for (Decl* overload : function ? expandWrappedParams(sema, *function) : ArrayRef<Decl*>()) {
      SmallVector<Stmt*, 8> statements(block.statements);
      statements.insert(statements.begin() + index, SyntaxBuilder(sema, *function).statement(overload));
      block.statements = sema.context.arena.copy(statements);
    }
  }
}

}  // namespace apus
