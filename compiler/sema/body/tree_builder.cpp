#include "sema/body/tree_builder.h"

#include "sema/solver/solver.h"

namespace apus {

VarDecl* TreeBuilder::variable(Type type, bool isLet) {
  auto* made = node<VarDecl>();
  made->name = sema.context.name("$temporary");
  made->type = type;
  made->isLet = isLet;
  made->isImplicit = true;
  made->file = site.file;
  // Without a parent it would be a global. Outside any function, a parent of its own keeps it local.
  made->parent = site.decl;
  if (!isa_and_nonnull<FuncDecl>(site.decl)) made->parent = newFunction();
  return made;
}

FuncDecl* TreeBuilder::newFunction() {
  auto* function = node<FuncDecl>();
  function->funcKind = FuncKind::Closure;
  function->isImplicit = function->isBodyChecked = true;
  function->parent = site.decl;
  function->file = site.file;
  return function;
}

Pattern* TreeBuilder::pattern(VarDecl* variable) {
  auto* made = node<VariablePattern>();
  made->variable = variable;
  made->type = variable->type;
  return made;
}

Pattern* TreeBuilder::somePattern(Type optional, Pattern* payload) {
  auto* made = node<EnumCasePattern>();
  made->enumCase = sema.casesOf(*sema.known(Known::Optional))[payload ? 1 : 0];
  made->payload = payload;
  made->type = optional;
  return made;
}

Stmt* TreeBuilder::declare(VarDecl* variable, Expr* value) {
  auto* binding = node<PatternBindingDecl>();
  binding->pattern = pattern(variable);
  binding->initialValue = value;
  binding->variables = list({variable});
  binding->isImplicit = binding->isChecked = true;
  binding->parent = variable->parent;
  binding->file = site.file;
  variable->binding = binding;
  auto* made = node<DeclStmt>();
  made->decl = binding;
  return made;
}

Stmt* TreeBuilder::statement(Expr* value) {
  auto* made = node<ExprStmt>();
  made->expr = value;
  return made;
}

Stmt* TreeBuilder::assign(Expr* target, Expr* value) {
  auto* made = expr<AssignExpr>(types.voidType());
  made->target = target;
  made->value = value;
  return statement(made);
}

Stmt* TreeBuilder::conditional(ArrayRef<Condition> conditions, BlockStmt* body) {
  auto* made = node<IfStmt>();
  made->conditions = list(conditions);
  made->body = body;
  return made;
}

BlockStmt* TreeBuilder::block(ArrayRef<Stmt*> statements) {
  auto* made = node<BlockStmt>();
  made->statements = list(statements);
  made->closingBrace = loc;
  return made;
}

Expr* TreeBuilder::blockExpr(ArrayRef<Stmt*> statements, Expr* result) {
  if (statements.empty()) return result;
  auto* made = expr<BlockExpr>(result->type);
  made->statements = list(statements);
  made->result = result;
  return made;
}

Expr* TreeBuilder::use(VarDecl& variable) {
  auto* made = expr<StorageExpr>(variable.type);
  made->decl = &variable;
  return made;
}

Expr* TreeBuilder::typeValue(Type instance) {
  auto* made = expr<TypeExpr>(types.metatype(instance));
  made->instance = instance;
  return made;
}

Expr* TreeBuilder::tuple(Type type, ArrayRef<Expr*> elements) {
  SmallVector<Argument, 4> labelled;
  for (auto [label, value] : llvm::zip(cast<TupleType>(type)->labels, elements))
    labelled.push_back({label, value});
  auto* made = expr<TupleExpr>(type);
  made->elements = list(labelled);
  return made;
}

Expr* TreeBuilder::element(Expr* tuple, unsigned index) {
  auto* made = expr<TupleElementExpr>(tuple->type->children[index], tuple);
  made->index = index;
  return made;
}

Expr* TreeBuilder::array(Type element, ArrayRef<Expr*> elements) {
  auto* made = expr<ArrayLiteralExpr>(types.array(element));
  made->elements = list(elements);
  return made;
}

Expr* TreeBuilder::convert(Conversion conversion, Expr* operand, Type type) {
  auto* made = expr<ConversionExpr>(type, operand);
  made->conversion = conversion;
  made->loc = operand->loc;
  made->start = operand->start;
  return made;
}

Expr* TreeBuilder::callValue(Expr* function, ArrayRef<Expr*> arguments) {
  auto* made = expr<CallExpr>(cast<FunctionType>(function->type)->result());
  made->callee = function;
  made->arguments = list(llvm::map_to_vector(arguments, [](Expr* value) { return Argument{{}, value}; }));
  markNonEscaping(function);
  return made;
}

InvokeExpr* TreeBuilder::invoke(Decl& callee, Substitutions substitutions, Expr* self,
                                ArrayRef<Expr*> arguments) {
  auto lowered =
      llvm::map_to_vector(substitutions, [&](Type type) { return withoutDynamicSelf(types, type); });
  Type declared = sema.typeOf(callee);
  Type result = isa<FunctionType>(declared) ? cast<FunctionType>(declared)->result() : declared;
  auto* made = expr<InvokeExpr>(reduce(types.substitute(withoutDynamicSelf(types, result), lowered)));
  made->callee = &callee;
  made->substitutions = types.intern(lowered);
  made->self = self;
  made->arguments = list(arguments);
  return made;
}

Expr* TreeBuilder::invokeLibrary(StringRef name, Substitutions substitutions, ArrayRef<Expr*> arguments) {
  return invoke(sema.libraryDecl(name), substitutions, nullptr, arguments);
}

Expr* TreeBuilder::invokeRequirement(NominalDecl& protocol, StringRef name, StringRef label, Type selfType,
                                     Expr* self, ArrayRef<Expr*> arguments) {
  for (Decl* member : sema.membersOf(protocol)) {
    ArrayRef<ParamDecl*> params = paramsOf(*member);
    if (member->name == name && params.size() == arguments.size() &&
        (params.empty() || params[0]->label == label))
      return invoke(*member, selfType, self ? self : typeValue(selfType), arguments);
  }
  internalError("the library's " + protocol.name.text() + " lacks " + name + "(" + label + ":)");
}

ClosureExpr* TreeBuilder::closure(const FunctionType& type, function_ref<Expr*(ArrayRef<Expr*>)> body) {
  FuncDecl* function = newFunction();
  SmallVector<ParamDecl*, 4> params;
  SmallVector<Expr*, 4> uses;
  for (auto [paramType, flags] : llvm::zip(type.params(), type.flags)) {
    auto* param = params.emplace_back(node<ParamDecl>());
    param->name = sema.context.name(message("${0}", uses.size()));
    param->type = paramType;
    param->isImplicit = true;
    param->isLet = !flags.isInOut;
    param->passing = flags.isInOut       ? Passing::InOut
                     : flags.isConsuming ? Passing::Consuming
                                         : Passing::Default;
    param->parent = function;
    param->file = site.file;
    uses.push_back(flags.isInOut ? inOut(use(*param)) : use(*param));
  }
  function->params = list(params);
  auto* result = node<ReturnStmt>();
  result->value = coerce(body(uses), type.result());
  function->body = block(result);
  auto* made = expr<ClosureExpr>(&type);
  made->function = function;
  return made;
}

Expr* TreeBuilder::marked(Expr* value, FunctionTraits effects) {
  if (effects.isAsync) value = expr<MarkedExpr>(value->type, value);
  return effects.throws ? expr<TryExpr>(value->type, value) : value;
}

Expr* TreeBuilder::uncheckedCall(Expr* base, StringRef name, ArrayRef<Argument> arguments) {
  auto* callee = expr<MemberExpr>(nullptr);
  callee->base = base;
  callee->use.name = sema.context.name(name);
  auto* call = expr<CallExpr>(nullptr);
  call->callee = callee;
  call->arguments = list(arguments);
  return call;
}

void markNonEscaping(Expr* value) {
  while (auto* conversion = dyn_cast<ConversionExpr>(value)) {
    if (conversion->conversion != Conversion::Reinterpret) return;
    value = conversion->operand;
  }
  if (auto* block = dyn_cast<BlockExpr>(value)) markNonEscaping(block->result);
  if (auto* closure = dyn_cast<ClosureExpr>(value)) closure->isEscaping = false;
}

}  // namespace apus
