// An `init` accessor becomes a static function, which takes the properties that it accesses and returns those
// that it initialises:
//
//   @storageRestrictions(initializes: a, accesses: b)     static func `x init`(_ newValue: X, _ b: inout B)
//   -> A { init { self.a = newValue + b }                    =>    var a: A; a = newValue + b; return a }
#include "sema/decls/wrappers.h"

namespace apus {
namespace {

/// The stored properties listed after `label` in the accessor's `@storageRestrictions`.
SmallVector<VarDecl*, 2> listedProperties(Sema& sema, VarDecl& variable, StringRef label) {
  SmallVector<VarDecl*, 2> properties;
  const Attribute* restrictions = variable.initAccessor->attribute("storageRestrictions");
  if (!restrictions) return properties;
  StringRef current;
  for (StringRef item : llvm::split(restrictions->argumentText, ',')) {
    if (item.contains(':')) std::tie(current, item) = item.split(':');
    if (current.trim() != "initializes" && current.trim() != "accesses")
      sema.context.diagnostics.error(restrictions->loc, "expected 'initializes:' or 'accesses:'");
    if (current.trim() != label) continue;
    ArrayRef<Decl*> members = cast<NominalDecl>(variable.parent)->members;
    const auto* found = llvm::find_if(members, [&](Decl* each) {
      return each->name == item.trim() && isa<VarDecl>(each) && !each->isStatic() &&
             !cast<VarDecl>(each)->isComputed();
    });
    if (found == members.end())
      sema.context.diagnostics.error(restrictions->loc, "'{0}' is not a stored property of '{1}'",
                                     item.trim(), variable.parent->name);
    else
      properties.push_back(cast<VarDecl>(*found));
  }
  return properties;
}

Expr* tupleOf(SyntaxBuilder& build, ArrayRef<VarDecl*> properties, function_ref<Expr*(VarDecl&)> element) {
  if (properties.size() == 1) return element(*properties[0]);
  SmallVector<Argument, 4> elements;
  for (VarDecl* each : properties) elements.push_back({{}, element(*each)});
  auto* tuple = build.make<TupleExpr>();
  tuple->elements = build.arena.copy(elements);
  return tuple;
}

/// Turns `self.a` into `a`, and makes each `return` give the results.
struct BodyRewriter : Walker {
  BodyRewriter(SyntaxBuilder& build, ArrayRef<VarDecl*> initialised)
      : build(build), initialised(initialised) {}

  Expr* results() {
    return tupleOf(build, initialised, [&](VarDecl& each) { return build.name(localName(each.name)); });
  }
  /// A name that no variable of the body can hide.
  Name localName(Name property) { return build.named("self." + property.text()); }

  void visit(Expr*& expr) override {
    auto* member = dyn_cast<MemberExpr>(expr);
    auto* name = dyn_cast_or_null<NameExpr>(member ? member->base : expr);
    if (name && !member && llvm::is_contained(properties, name->use.name) &&
        !llvm::is_contained(locals, name->use.name))
      name->use.name = localName(name->use.name);
    if (!name || name->use.name != "self") return walkChildren(*expr);
    if (member && llvm::is_contained(properties, member->use.name)) {
      name->use.name = localName(member->use.name);
      expr = name;
      return;
    }
    build.sema.context.diagnostics.error(
        expr->loc, "an 'init' accessor can use only the properties that its '@storageRestrictions' lists");
    expr = build.make<ErrorExpr>();
  }

  void visit(Stmt& stmt) override {
    size_t outerCount = locals.size();
    auto* declaration = dyn_cast<DeclStmt>(&stmt);
    auto* binding = declaration ? dyn_cast<PatternBindingDecl>(declaration->decl) : nullptr;
    if (binding && binding->initialValue) visit(binding->initialValue);
    walkChildren(stmt);
    if (!isa<DeclStmt, GuardStmt>(stmt)) locals.truncate(outerCount);
    if (auto* exit = dyn_cast<ReturnStmt>(&stmt); exit && !exit->value && !isInClosure)
      exit->value = results();
  }

  void visit(Pattern& pattern) override {
    forEachVariable(pattern, [&](VarDecl& variable) { locals.push_back(variable.name); });
  }

  void visit(FuncDecl& function) override {
    SaveAndRestore inner(isInClosure, true);
    SaveAndRestore outer(locals);
    for (ParamDecl* param : function.params) locals.push_back(param->name);
    walkChildren(function);
  }

  SyntaxBuilder& build;
  ArrayRef<VarDecl*> initialised;
  SmallVector<Name, 4> properties, locals;
  bool isInClosure = false;
};

}  // namespace

SmallVector<VarDecl*, 2> initialisedBy(Sema& sema, VarDecl& variable) {
  return listedProperties(sema, variable, "initializes");
}

Backing expandInitAccessor(Sema& sema, VarDecl& variable) {
  FuncDecl& function = *variable.initAccessor;
  SyntaxBuilder build(sema, function);
  Backing backing;
  backing.initialValue = std::exchange(variable.binding->initialValue, nullptr);
  if (!backing.initialValue && hasDefaultValue(variable)) backing.initialValue = build.make<NilLiteralExpr>();
  variable.binding->isChecked = true;

  SmallVector<VarDecl*, 2> initialised = initialisedBy(sema, variable);
  BodyRewriter rewriter(build, initialised);
  SmallVector<ParamDecl*, 4> params(function.params);
  params[0]->typeRepr = build.typeOf(variable);
  rewriter.locals.push_back(params[0]->name);
  for (VarDecl* property : listedProperties(sema, variable, "accesses")) {
    ParamDecl* param =
        params.emplace_back(build.declare<ParamDecl>(rewriter.localName(property->name), &function));
    param->typeRepr = build.typeOf(*property);
    param->isLet = property->isLet;
    param->passing = property->isLet ? Passing::Default : Passing::InOut;
    rewriter.properties.push_back(property->name);
  }
  SmallVector<Stmt*, 8> statements;
  SmallVector<TupleElementRepr, 2> results;
  for (VarDecl* property : initialised) {
    results.push_back({{}, build.typeOf(*property)});
    statements.push_back(build.statement(build
                                             .variable(rewriter.localName(property->name), &function,
                                                       results.back().type, nullptr, property->isLet)
                                             ->binding));
    rewriter.properties.push_back(property->name);
  }
  rewriter.walkChildren(function);
  llvm::append_range(statements, function.body->statements);
  statements.push_back(build.returning(rewriter.results()));
  function.body->statements = build.arena.copy(statements);

  auto* result = build.make<TupleRepr>();
  result->elements = build.arena.copy(results);
  function.resultRepr = result;
  function.params = build.arena.copy(params);
  function.name = build.named(variable.name.text() + " init");
  function.isImplicit = true;
  function.add(Modifier::Static);
  addImplicitMember(sema, *cast<ContainerDecl>(variable.parent), function);
  return backing;
}

Stmt* callInitAccessor(Sema& sema, VarDecl& variable, Expr* value) {
  Decl place(DeclKind::Var, value->loc);
  SyntaxBuilder build(sema, place);
  SmallVector<Argument, 4> arguments{{{}, value}};
  for (VarDecl* property : listedProperties(sema, variable, "accesses")) {
    Expr* field = build.reference(*property);
    arguments.push_back({{}, property->isLet ? field : build.arena.make<InOutExpr>(value->loc, field)});
  }
  Expr* call =
      build.call(build.member(build.name(build.named("Self")), variable.initAccessor->name), arguments);
  SmallVector<VarDecl*, 2> initialised = initialisedBy(sema, variable);
  if (initialised.empty()) return build.statement(call);
  return build.assign(tupleOf(build, initialised, [&](VarDecl& each) { return build.reference(each); }),
                      call);
}

}  // namespace apus
