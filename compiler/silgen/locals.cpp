// A function captures each variable that it mentions but does not declare, and likewise what is captured by
// the closures that it makes and the local functions that it calls. Those may be recursive, so captures
// flow from callee to caller until nothing changes.
#include "silgen/locals.h"

#include "sema/body/tree_builder.h"
#include "sema/usage/checker.h"
#include "silgen/emitter.h"

namespace apus::silgen {

namespace {

Decl& keyOf(Decl& decl) {
  auto* function = dyn_cast<FuncDecl>(&decl);
  return function && function->isAccessor() ? *function->parent : decl;
}

/// The types of the elements, if `stmt` is a loop over a pack.
Substitutions elementsOpenedBy(Stmt& stmt) {
  auto* loop = dyn_cast<WhileStmt>(&stmt);
  auto* next =
      loop && !loop->conditions.empty() ? dyn_cast_or_null<InvokeExpr>(loop->conditions[0].value) : nullptr;
  return next && isBuiltin(*next, "_packNext") ? next->substitutions[0]->children : Substitutions();
}

}  // namespace

class Locals::Analysis : public Walker {
 public:
  Analysis(Locals& locals, Decl& owner) : locals(locals), sema(locals.lowering.sema), owner(owner) {
    outermost.signature = &sema.signatureOf(&owner);
    if (Type self = isa<FuncDecl>(owner) ? sema.openedSelfOf(cast<FuncDecl>(owner)) : nullptr)
      outermost.opened = sema.types.intern(self);
  }

  /// Decides which of the variables that top-level code declares stay globals.
  void sortGlobals(FuncDecl& topLevel) {
    DenseSet<VarDecl*> used = globalsThatNeedAddresses(locals.lowering, *topLevel.file->module);
    auto sort = [&](VarDecl& variable, bool hasValue) {
      if (variable.parent) return;
      bool staysGlobal = !hasValue || used.contains(&variable) || variable.isObserved() ||
                         variable.isComputed() || sema.context.options.debugInfo ||
                         locals.lowering.isForReader || isNoncopyable(variable);
      (staysGlobal ? globals : promoted).insert(&variable);
    };
    for (Stmt* stmt : topLevel.body->statements) {
      if (auto* guard = dyn_cast<GuardStmt>(stmt)) {
        for (Condition& condition : guard->conditions)
          if (condition.pattern)
            forEachVariable(*condition.pattern, [&](VarDecl& each) { sort(each, true); });
      } else if (auto* declaration = dyn_cast<DeclStmt>(stmt)) {
        if (auto* binding = dyn_cast<PatternBindingDecl>(declaration->decl))
          for (VarDecl* variable : binding->variables) sort(*variable, binding->initialValue != nullptr);
      }
    }
  }

  void visit(Expr*& expr) override {
    if (!expr->type || expr->type->hasError() || expr->kind < ExprKind::IntegerLiteral) {
      isSound = false;
      return;
    }
    if (auto* closure = dyn_cast<ClosureExpr>(expr)) return visitClosure(*closure);
    if (current != &outermost && isClassOfSelf(*expr)) expr = useClassOfSelf(*expr);
    if (auto* call = dyn_cast<InvokeExpr>(expr)) {
      if (usage::isLoan(*call) && !isInLibrary(owner) && loans.insert(call).second)
        return visit(expr = withLoanChecked(sema, current->key ? *current->key : owner, *call));
      if (Expr* right = shortCircuitedOperand(*call)) {
        visit(call->arguments[0]);
        return visit(right);
      }
      if (call->callee->isLocal()) current->callees.insert(call->callee);
      noteLentVariables(*call);
    } else if (auto* storage = dyn_cast<StorageExpr>(expr); storage && !storage->base) {
      mention(*cast<VarDecl>(storage->decl));
    } else if (auto* argument = dyn_cast<DefaultArgumentExpr>(expr)) {
      current->callees.insert(argument->param);
    } else if (auto* marked = dyn_cast<MarkedExpr>(expr); marked && marked->marker == Marker::Consume) {
      if (auto* operand = dyn_cast<StorageExpr>(marked->operand);
          operand && !operand->base &&
          !(isa<ParamDecl>(operand->decl) &&
            forbidsImplicitCopies(*cast<ParamDecl>(operand->decl), Passing::Borrowing)))
        consumed.push_back(cast<VarDecl>(operand->decl));
    }
    forEachKeptOperand(sema, *expr, [&](Expr*& operand) {
      handOn(operand, Passing::Consuming);
      handOn(operand, Passing::Borrowing);
    });
    if (isa<ForceExpr, BindOptionalExpr>(expr)) handOn(cast<UnaryExpr>(expr)->operand, Passing::Borrowing);
    walkChildren(*expr);
    if (auto* conversion = dyn_cast<ConversionExpr>(expr);
        conversion && conversion->conversion == Conversion::ToCFunction) {
      if (auto* closure = dyn_cast<ClosureExpr>(conversion->operand); closure && isSound)
        locals.functions[closure->function]->isCFunction = true;
    }
  }

  void visit(Stmt& stmt) override {
    if (isa<ForStmt>(stmt)) isSound = false;
    for (Condition& condition : conditionsOf(stmt))
      if (condition.pattern) handOn(condition.value, Passing::Borrowing);
    if (auto* declaration = dyn_cast<DeclStmt>(&stmt)) {
      if (isa<ContainerDecl>(declaration->decl)) nested.insert(declaration->decl);
    }
    SaveAndRestore outside(current->opened);
    if (Substitutions elements = elementsOpenedBy(stmt); !elements.empty())
      current->opened =
          sema.types.intern(llvm::to_vector<4>(llvm::concat<const Type>(current->opened, elements)));
    walkChildren(stmt);
  }

  void visit(Pattern& pattern) override {
    if (auto* binding = dyn_cast<VariablePattern>(&pattern)) declare(*binding->variable);
    if (auto* test = dyn_cast<ExprPattern>(&pattern); test && test->subject) declare(*test->subject);
    walkChildren(pattern);
  }

  void visit(FuncDecl& function) override {
    Decl& key = keyOf(function);
    auto* variable = dyn_cast<VarDecl>(&key);

    for (ParamDecl* param : function.params) {
      if (!hasDefaultFunction(*param)) continue;
      SaveAndRestore inside(current, &begin(*param, sema.signatureOf(&function)));
      visit(param->defaultValue);
    }
    SaveAndRestore inside(current, &begin(key, sema.signatureOf(&function)));
    if (variable && variable->isObserved()) current->captures.insert(variable);
    visitBody(function);
  }

  /// Gives `function`, which is the outermost, the variable that its closures read `Self` from.
  void declareClassOfSelf(FuncDecl& function) {
    if (!classOfSelf) return;
    TreeBuilder builder(sema, {owner.file, &owner}, function.body->loc);
    SmallVector<Stmt*, 8> statements{builder.declare(classOfSelf, dynamicTypeOfSelf)};
    visit(*statements[0]);
    llvm::append_range(statements, function.body->statements);
    function.body->statements = builder.list(statements);
  }

  bool finish(const void* body) {
    if (!isSound) return false;
    for (LocalFunction* function : found)
      function->captures.remove_if([&](VarDecl* variable) { return !isOutside(*variable, *function); });
    propagateCaptures();
    keepSharedGlobals();
    for (LocalFunction* function : found) placeCaptures(*function);
    boxContendedVariables();
    for (VarDecl* variable : consumed) {
      // A plain constant has no lifetime to end.
      if (variable->isLet && variable->binding && variable->binding->initialValue &&
          sil::isTrivial(sema.types, locals.lowering.storedType(*variable)))
        continue;
      auto entry = locals.variables.find(variable);
      if (entry != locals.variables.end() && !entry->second.isCaptured && !entry->second.isPromotedGlobal)
        entry->second.isConsumed = true;
    }
    locals.nested[body] = sema.context.arena.copy(nested);
    return true;
  }

 private:
  LocalFunction& begin(Decl& key, const GenericSignature& signature) {
    LocalFunction*& function = locals.functions[&key];
    if (!function) {
      function = &locals.storage.emplace_back();
      *function = {.key = &key, .signature = &signature, .opened = current->opened};
      found.push_back(function);
      nested.insert(&key);
    }
    return *function;
  }

  bool isClassOfSelf(Expr& expr) const {
    auto* query = dyn_cast<DynamicTypeExpr>(&expr);
    VarDecl* variable = query && query->isImplicit ? usage::variableNamedBy(*query->operand) : nullptr;
    return variable && isa<FuncDecl>(owner) && variable == sema.selfParam(cast<FuncDecl>(owner));
  }

  /// A closure that names `Self` holds the class, so the object may be unfinished, and is not kept alive.
  Expr* useClassOfSelf(Expr& query) {
    TreeBuilder builder(sema, {owner.file, &owner}, query.loc);
    if (!classOfSelf) classOfSelf = builder.variable(query.type);
    dynamicTypeOfSelf = &query;
    return builder.use(*classOfSelf);
  }

  void visitClosure(ClosureExpr& closure) {
    for (PatternBindingDecl* binding : closure.captureList) {
      visit(*binding->pattern);
      visit(binding->initialValue);
    }
    current->callees.insert(closure.function);
    LocalFunction& function = begin(*closure.function, *current->signature);
    function.closure = &closure;
    closure.function->closureType = closure.type;
    if (!closure.opens.empty()) {
      SmallVector<Type, 4> opened(current->opened);
      llvm::append_range(opened, closure.opens);
      function.opened = sema.types.intern(opened);
    }
    SaveAndRestore inside(current, &function);
    visitBody(*closure.function);
  }

  void visitBody(FuncDecl& function) {
    for (ParamDecl* param : function.params) declare(*param);
    if (function.body) visit(*function.body);
  }

  void declare(VarDecl& variable) {
    if (globals.contains(&variable)) return;
    locals.variables[&variable] = {.owner = current->key, .isPromotedGlobal = promoted.contains(&variable)};
  }

  void mention(VarDecl& variable) {
    if (isa<ParamDecl>(variable)) locals.variables.try_emplace(&variable);
    // A global has memory, all zeros, even before its declaration has run.
    if (!locals.find(variable) && promoted.erase(&variable)) globals.insert(&variable);
    if (current == &outermost) return;
    if (variable.isComputed() || variable.isObserved()) current->callees.insert(&variable);
    if (!variable.isComputed()) current->captures.insert(&variable);
  }

  bool isNoncopyable(VarDecl& variable) const {
    return locals.lowering.isNoncopyable(locals.lowering.storedType(variable), &variable);
  }

  bool isOutside(VarDecl& variable, const LocalFunction& function) const {
    const LocalVariable* local = locals.find(variable);
    return local && local->owner != function.key;
  }

  void propagateCaptures() {
    DenseMap<Decl*, SmallVector<LocalFunction*, 1>> callers;
    for (LocalFunction* function : found)
      for (Decl* callee : function->callees)
        if (callee != function->key) callers[callee].push_back(function);
    SetVector<LocalFunction*> pending(found.begin(), found.end());
    while (!pending.empty()) {
      LocalFunction* callee = pending.pop_back_val();
      for (LocalFunction* caller : callers.lookup(callee->key))
        for (VarDecl* variable : callee->captures)
          if (isOutside(*variable, *caller) && caller->captures.insert(variable)) pending.insert(caller);
    }
  }

  /// A global that may outlive a call, or be used by a function, is better off as a global than in a box.
  void keepSharedGlobals() {
    if (promoted.empty()) return;
    for (LocalFunction* function : found) {
      if (function->closure && !function->closure->isEscaping) continue;
      for (VarDecl* variable : function->captures)
        if (promoted.contains(variable)) locals.variables.erase(variable);
    }
    for (LocalFunction* function : found)
      function->captures.remove_if([&](VarDecl* variable) { return !locals.find(*variable); });
  }

  void placeCaptures(LocalFunction& function) {
    for (VarDecl* variable : function.captures) {
      LocalVariable& local = locals.variables[variable];
      local.isCaptured = true;
      if (!function.closure || !function.closure->isEscaping) continue;
      if (auto* param = dyn_cast<ParamDecl>(variable); param && param->passing == Passing::InOut)
        local.isLent = true;
      else
        local.isBoxed |= !isConstant(*variable) || isNoncopyable(*variable);
    }
  }

  /// Treats `value` as if under `consume`, if it is a copyable parameter that is written with `passing`.
  void handOn(Expr*& value, Passing passing) {
    auto* use = dyn_cast_or_null<StorageExpr>(value);
    auto* param = use && !use->base ? dyn_cast<ParamDecl>(use->decl) : nullptr;
    if (!param || !forbidsImplicitCopies(*param, passing) || isNoncopyable(*param)) return;
    auto* marked = TreeBuilder(sema, {owner.file, &owner}, use->loc).expr<MarkedExpr>(use->type, use);
    marked->marker = Marker::Consume;
    value = marked;
  }

  void noteLentVariables(InvokeExpr& call) {
    auto noteFor = [&](Decl* callee) {
      for (Expr* operand : llvm::concat<Expr* const>(ArrayRef(call.self), ArrayRef<Expr*>(call.arguments)))
        if (VarDecl* variable = variableLentBy(operand)) lent.emplace_back(variable, callee);
    };
    if (call.callee->isLocal()) noteFor(call.callee);
    for (Expr* argument : call.arguments)
      if (auto* closure = dyn_cast<ClosureExpr>(&withoutConversions(*argument))) noteFor(closure->function);
  }

  /// A named function that can run while a variable that it captures is lent need not touch it then. So that
  /// is checked at run time, as for an escaping closure, and only what is in a box can be.
  void boxContendedVariables() {
    for (auto [variable, callee] : lent) {
      auto isNamedCaptor = [&](Decl* decl) {
        const LocalFunction* function = locals.functionOf(*decl);
        return function && !function->closure && function->captures.contains(variable);
      };
      const LocalFunction* function = locals.functionOf(*callee);
      if (function && !isa<ParamDecl>(variable) &&
          (isNamedCaptor(callee) || llvm::any_of(function->callees, isNamedCaptor)) &&
          !isNoncopyable(*variable))
        locals.variables[variable].isBoxed = true;
    }
  }

  Locals& locals;
  Sema& sema;
  Decl& owner;
  VarDecl* classOfSelf = nullptr;
  Expr* dynamicTypeOfSelf = nullptr;
  LocalFunction outermost;
  LocalFunction* current = &outermost;
  std::vector<LocalFunction*> found;
  SetVector<Decl*> nested;
  DenseSet<VarDecl*> globals, promoted;
  std::vector<VarDecl*> consumed;
  std::vector<std::pair<VarDecl*, Decl*>> lent;  ///< Each with a local function that may run meanwhile.
  SmallPtrSet<Expr*, 2> loans;
  bool isSound = true;
};

bool Locals::analyse(FuncDecl& function) {
  if (functionOf(function) || nested.contains(&function)) return true;
  Analysis analysis(*this, function);
  if (function.funcKind == FuncKind::TopLevel) analysis.sortGlobals(function);
  analysis.visit(*function.body);
  analysis.declareClassOfSelf(function);
  return analysis.finish(&function);
}

bool Locals::analyseValueOf(Decl& owner) {
  auto* param = dyn_cast<ParamDecl>(&owner);
  Expr*& value = param ? param->defaultValue : cast<PatternBindingDecl>(owner).initialValue;
  if (functionOf(owner) || nested.contains(value)) return true;
  Analysis analysis(*this, owner);
  analysis.visit(value);
  return analysis.finish(value);
}

const LocalVariable* Locals::find(VarDecl& variable) const {
  auto entry = variables.find(&variable);
  return entry == variables.end() ? nullptr : &entry->second;
}

const LocalFunction* Locals::functionOf(Decl& decl) const { return functions.lookup(&keyOf(decl)); }

Capture Locals::captureOf(VarDecl& variable) const {
  if (find(variable)->isBoxed) return Capture::Box;
  if (find(variable)->isLent) return Capture::Pointer;
  return isConstant(variable) ? Capture::Value : Capture::Address;
}

ArrayRef<Decl*> Locals::nestedIn(const void* body) const { return nested.lookup(body); }

// Callers evaluate a default such as `#line` themselves, and a local function's is checked only if it is
// used.
bool hasDefaultFunction(const ParamDecl& param) {
  return param.defaultValue && !isa<MagicLiteralExpr>(param.defaultValue) &&
         (param.defaultValue->type || !param.parent->isLocal());
}

bool isConstant(const VarDecl& variable) {
  const auto* param = dyn_cast<ParamDecl>(&variable);
  return variable.isLet && !(param && param->passing == Passing::InOut);
}

Expr* shortCircuitedOperand(InvokeExpr& call) {
  if (call.arguments.size() != 2 || (call.callee->name != "&&" && call.callee->name != "||")) return nullptr;
  return isInLibrary(*call.callee) ? resultOfAutoclosure(*call.arguments[1]) : nullptr;
}

Expr* resultOfAutoclosure(Expr& argument) {
  auto* closure = dyn_cast<ClosureExpr>(&withoutConversions(argument));
  if (!closure || closure->function->body->statements.size() != 1) return nullptr;
  auto* result = dyn_cast<ReturnStmt>(closure->function->body->statements[0]);
  return result ? result->value : nullptr;
}

}  // namespace apus::silgen
