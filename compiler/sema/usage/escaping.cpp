// Checks that nothing confined to a call outlives it: a non-escaping parameter, an `inout` one, or a
// mutating `self`. Also that a closure which may keep an object alive says `self` to show that it does.
#include "sema/usage/checker.h"

namespace apus::usage {
namespace {

bool isAsyncLet(Type type) {
  return type && type->nominal() && type->nominal()->name == "_AsyncLet" && isInLibrary(*type->nominal());
}

class EscapeChecker final : public Checker {
 public:
  using Checker::Checker;

  void visitFunction(FuncDecl& function) override {
    if (function.funcKind != FuncKind::Closure && function.funcKind != FuncKind::TopLevel) {
      noteParams(function.params, sema.typeOf(function));
      if (auto* subscript = dyn_cast_or_null<SubscriptDecl>(function.parent))
        noteParams(subscript->params, sema.typeOf(*subscript));
    }
    ParamDecl* self = function.isLocal() && !function.isAccessor() ? nullptr : sema.selfParam(function);
    if (self) {
      bool isValueInit = function.funcKind == FuncKind::Init && !sema.nominalOf(function.parent)->isClass();
      if (self->passing == Passing::InOut || isValueInit) confined[self] = "mutating 'self' parameter";
      if (!self->isStatic() && holdsObject(function, *self)) objectSelf = self;
    }
    SaveAndRestore outer(capturer, function.funcKind == FuncKind::Closure ? capturer : &function);
    enclosing.push_back(&function);
    Checker::visitFunction(function);
    enclosing.pop_back();
  }

  void visitBinding(PatternBindingDecl& binding) override {
    if (binding.initialValue) noteAliases(*binding.pattern, *binding.initialValue);
    Checker::visitBinding(binding);
  }

  void visitExpr(Expr& expr) override {
    if (auto* closure = dyn_cast<ClosureExpr>(&expr)) return visitClosure(*closure);
    if (VarDecl* variable = variableNamedBy(expr)) return visitVariable(expr, *variable);
    allowConfinedUses(expr);
    if (auto* invoke = dyn_cast<InvokeExpr>(&expr)) {
      if (invoke->callee->isLocal()) noteCapture(*invoke->callee, expr.loc);
      checkExplicitSelf(invoke->self, expr, "call to method", *invoke->callee);
    } else if (auto* storage = dyn_cast<StorageExpr>(&expr)) {
      checkExplicitSelf(storage->base, expr, "reference to property", *storage->decl);
    }
    Checker::visitExpr(expr);
  }

  void finish() override {
    for (ClosureExpr* closure : escapingClosures) {
      SmallPtrSet<const Decl*, 4> seen;
      std::optional<Capture> capture = confinedCapture(*closure->function, *closure, seen);
      if (!capture) continue;
      diagnostics.error(closure->start, "escaping closure captures {0}", confined[capture->decl])
          .note(capture->loc, "captured here");
    }
  }

 private:
  struct Capture {
    const Decl* decl;  ///< A confined variable, or something local whose body may capture one.
    SourceLoc loc;
  };

  static Expr& withoutReinterpretation(Expr& expr) {
    auto* conversion = dyn_cast<ConversionExpr>(&expr);
    bool isSkipped = conversion && conversion->conversion == Conversion::Reinterpret;
    return isSkipped ? withoutReinterpretation(*conversion->operand) : expr;
  }

  /// A local name for a non-escaping function, or for a tuple that holds one, is non-escaping too.
  void noteAliases(Pattern& pattern, Expr& initialValue) {
    Expr& value = withoutReinterpretation(initialValue);
    if (auto* tuple = dyn_cast<TupleExpr>(&value)) {
      auto* parts = dyn_cast<TuplePattern>(&pattern);
      for (auto [index, element] : llvm::enumerate(tuple->elements))
        noteAliases(parts && index < parts->elements.size() ? *parts->elements[index].pattern : pattern,
                    *element.value);
      return;
    }
    if (auto* choice = dyn_cast<TernaryExpr>(&value))
      for (Expr* branch : {choice->thenValue, choice->elseValue}) noteAliases(pattern, *branch);
    VarDecl* source = variableNamedBy(value);
    if (!source || !nonEscaping.contains(source) || isa<TypedPattern>(pattern)) return;
    allowed.insert(&value);
    forEachVariable(pattern, [&](VarDecl& alias) {
      if (!alias.type->contains(TypeKind::Function)) return;
      nonEscaping.insert(&alias);
      confined[&alias] = confined.lookup(source);
    });
  }

  bool holdsObject(FuncDecl& function, ParamDecl& self) {
    Type type = sema.typeOf(self);
    if (isa<DynamicSelfType>(type)) return true;
    if (type->isAbstract()) return sema.signatureOf(&function).boundsOf(type).isClass;
    return type->isClass();
  }

  void noteParams(ArrayRef<ParamDecl*> params, Type function) {
    const auto* type = dyn_cast_or_null<FunctionType>(function);
    if (!type) return;
    for (auto [param, flags] : llvm::zip(params, type->flags)) {
      if (flags.isInOut) confined[param] = message("'inout' parameter '{0}'", param->name);
      if (!flags.isNonEscaping || param->isImplicit) continue;
      confined[param] = message("non-escaping parameter '{0}'", param->name);
      nonEscaping.insert(param);
    }
  }

  void allowConfinedUses(Expr& expr) {
    auto allow = [&](Expr* value) { allowed.insert(&withoutReinterpretation(*value)); };
    if (auto* call = dyn_cast<CallExpr>(&expr)) {
      allow(call->callee);
      checkReentry(*call);
    }
    if (auto* query = dyn_cast<DynamicTypeExpr>(&expr)) allow(query->operand);
    if (auto* element = dyn_cast<TupleElementExpr>(&expr);
        element && (allowed.contains(&expr) || !expr.type->contains(TypeKind::Function)))
      allow(element->operand);
    if (auto* assignment = dyn_cast<AssignExpr>(&expr);
        assignment && (isa<DiscardExpr>(assignment->target) ||
                       nonEscaping.contains(variableNamedBy(*assignment->target)))) {
      allow(assignment->target);
      allow(assignment->value);
    }
    if (auto* ternary = dyn_cast<TernaryExpr>(&expr); ternary && allowed.contains(&expr)) {
      allow(ternary->thenValue);
      allow(ternary->elseValue);
    }
    auto* invoke = dyn_cast<InvokeExpr>(&expr);
    if (invoke && isAsyncLet(expr.type) && !invoke->arguments.empty())
      childTasks.insert(&withoutReinterpretation(*invoke->arguments.front()));
    if (invoke && isLoan(*invoke)) allow(invoke->arguments.front());
    if (invoke)
      for (auto [argument, param] : llvm::zip(invoke->arguments, paramsOf(*invoke->callee)))
        if (param->attribute("_implicitSelfCapture"))
          mayOmitSelf.insert(&withoutFunctionConversions(*argument));
    for (const PassedArgument& argument : argumentsOf(sema, expr)) {
      if (ClosureExpr* closure = autoclosureOf(argument)) autoclosures.insert(closure);
      if (argument.flags.isNonEscaping) allow(argument.value);
    }
  }

  /// Exclusive access is checked statically for non-escaping functions, so one must not be able to reach
  /// itself through its argument.
  void checkReentry(CallExpr& call) {
    auto isLent = [&](Expr& value) {
      VarDecl* variable = variableNamedBy(value);
      return isa_and_nonnull<ParamDecl>(variable) && nonEscaping.contains(variable);
    };
    if (!isLent(withoutReinterpretation(*call.callee))) return;
    for (const PassedArgument& argument : argumentsOf(sema, call))
      if (argument.flags.isNonEscaping && anyExprIn(*argument.value, isLent))
        diagnostics.error(argument.value->start,
                          "one non-escaping parameter cannot be passed to another, even inside a closure; "
                          "mark one '@escaping'");
  }

  void visitVariable(Expr& use, VarDecl& variable) {
    if (capturer && isAsyncLet(variable.type) && variable.parent && !isWithin(variable, *capturer))
      diagnostics.error(use.loc, "an 'async let' cannot be captured; await it outside, into a constant");
    if (confined.contains(&variable)) noteCapture(variable, use.loc);
    if (variable.isLocal())
      for (FuncDecl* accessor : accessorsOf(variable)) noteCapture(*accessor, use.loc);
    if (!nonEscaping.contains(&variable) || allowed.contains(&use)) return;
    Diagnostic& error = diagnostics.error(use.loc, "{0} is passed where an '@escaping' function is needed",
                                          confined[&variable]);
    if (isa<ParamDecl>(variable))
      error.note(variable.loc, "mark '{0}' '@escaping' to let it outlive the call", variable.name);
    if (isa<ParamDecl>(variable) && variable.typeRepr)
      error.fixIt({variable.typeRepr->loc, variable.typeRepr->loc}, "@escaping ");
  }

  void visitClosure(ClosureExpr& closure) {
    noteParams(closure.function->params, closure.type);
    bool escapes = closure.isEscaping && !allowed.contains(&closure);
    if (escapes) escapingClosures.push_back(&closure);
    for (PatternBindingDecl* capture : closure.captureList) visitBinding(*capture);
    bool isWritten = !(closure.isImplicit || closure.function->isImplicit) || autoclosures.contains(&closure);
    SaveAndRestore saved(needsExplicitSelf,
                         !mayOmitSelf.contains(&closure) && (needsExplicitSelf || (escapes && isWritten)));
    bool rebindsSelf = llvm::any_of(closure.captureList, [](PatternBindingDecl* capture) {
      return capture->variables[0]->name == "self" && capture->variables[0]->has(Modifier::Weak);
    });
    WeakSelf inner = rebindsSelf
                         ? (escapes && !mayOmitSelf.contains(&closure) ? WeakSelf::Here : WeakSelf::None)
                     : weakSelf == WeakSelf::None || closure.function->isImplicit ? weakSelf
                                                                                  : WeakSelf::Outside;
    SaveAndRestore savedWeak(weakSelf, inner);
    SaveAndRestore outer(capturer, isWritten || childTasks.contains(&closure) ? closure.function : capturer);
    visitFunction(*closure.function);
  }

  void noteCapture(const Decl& decl, SourceLoc loc) {
    for (FuncDecl* function : llvm::reverse(enclosing)) {
      if (function == enclosing.front() || isWithin(decl, *function)) return;
      captures[function].push_back({&decl, loc});
    }
  }

  /// Something confined that `function` reaches, and that is declared outside `closure`.
  std::optional<Capture> confinedCapture(const Decl& function, const ClosureExpr& closure,
                                         SmallPtrSet<const Decl*, 4>& seen) {
    auto found = captures.find(&function);
    if (found == captures.end() || !seen.insert(&function).second) return std::nullopt;
    for (const Capture& capture : found->second) {
      // A child task ends before its scope does, so it may borrow what a caller has lent.
      const auto* param = dyn_cast<ParamDecl>(capture.decl);
      bool isLent = childTasks.contains(&closure) && (nonEscaping.contains(dyn_cast<VarDecl>(capture.decl)) ||
                                                      (param && param->passing == Passing::InOut));
      if (confined.contains(capture.decl) && !isLent && !isWithin(*capture.decl, *closure.function))
        return capture;
      if (std::optional<Capture> indirect = confinedCapture(*capture.decl, closure, seen)) return indirect;
    }
    return std::nullopt;
  }

  void checkExplicitSelf(Expr* base, const Expr& use, StringRef what, const Decl& member) {
    bool isUnderWeak = weakSelf == WeakSelf::Outside;
    if ((!needsExplicitSelf && !isUnderWeak) || !base || !objectSelf || use.isImplicit) return;
    while (isa<ConversionExpr, InOutExpr>(base)) base = cast<UnaryExpr>(base)->operand;
    const auto* invoke = dyn_cast<InvokeExpr>(&use);
    bool isSuper = invoke ? invoke->isSuper : cast<StorageExpr>(use).isSuper;
    VarDecl* self = variableNamedBy(*base);
    if (!base->isImplicit || isSuper || !self || (isUnderWeak ? self->name != "self" : self != objectSelf))
      return;
    diagnostics
        .error(use.loc, "write 'self.' before {0} '{1}', to show that the closure captures 'self'", what,
               member.name)
        .fixIt({use.loc, use.loc}, "self.");
  }

  SmallVector<FuncDecl*, 4> enclosing;
  DenseMap<const Decl*, std::string> confined;  ///< Each with how a message names it.
  DenseSet<const VarDecl*> nonEscaping;
  DenseSet<const Expr*> allowed;  ///< The places where a non-escaping function may stand.
  DenseSet<const Expr*> autoclosures, childTasks, mayOmitSelf;
  DenseMap<const Decl*, SmallVector<Capture, 2>> captures;
  SmallVector<ClosureExpr*> escapingClosures;
  FuncDecl* capturer = nullptr;  ///< The innermost function that the source shows.
  ParamDecl* objectSelf = nullptr;
  bool needsExplicitSelf = false;
  /// Which closure has `[weak self]`. Once unwrapped, `self` can be left out only in that very closure.
  enum class WeakSelf : uint8_t { None, Here, Outside } weakSelf = WeakSelf::None;
};

}  // namespace

std::unique_ptr<Checker> makeEscapeChecker(Sema& sema, Decl& owner) {
  return std::make_unique<EscapeChecker>(sema);
}

}  // namespace apus::usage
