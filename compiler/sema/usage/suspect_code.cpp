// Finds code that is well typed but can hardly be what was meant.
#include "sema/decls/state.h"
#include "sema/decls/type_resolver.h"
#include "sema/noncopyable/noncopyable.h"
#include "sema/solver/availability.h"
#include "sema/usage/checker.h"
#include "syntax/lexer.h"

namespace apus::usage {
namespace {

/// Whether `a` and `b` name the same stored variable, or the same stored property of one.
bool isSamePlace(Sema& sema, const Expr& a, const Expr& b) {
  const auto *first = dyn_cast<StorageExpr>(&a), *second = dyn_cast<StorageExpr>(&b);
  if (!first || !second || first->decl != second->decl || !sema.hasStorage(*first->decl) ||
      first->decl->isObserved())
    return false;
  return !first->base || isSamePlace(sema, *first->base, *second->base);
}

bool isFreshObject(const Expr& value) {
  if (const auto* conversion = dyn_cast<ConversionExpr>(&value)) return isFreshObject(*conversion->operand);
  const auto* call = dyn_cast<InvokeExpr>(&value);
  return call && isa<FuncDecl>(call->callee) && cast<FuncDecl>(call->callee)->funcKind == FuncKind::Init;
}

class SuspectCodeChecker final : public Checker {
 public:
  SuspectCodeChecker(Sema& sema, Decl& owner)
      : Checker(sema),
        lacksSelf(isa<ParamDecl>(owner) ? owner.parent->isMember()
                                        : isa<PatternBindingDecl>(owner) && owner.isMember()) {
    if (auto* binding = dyn_cast<PatternBindingDecl>(&owner)) checkInitialValue(*binding);
  }

  void visitFunction(FuncDecl& function) override {
    SaveAndRestore inside(current, &function);
    Checker::visitFunction(function);
  }

  void visitStmt(Stmt& stmt) override {
    wholeValue = isa<ExprStmt>(stmt) ? cast<ExprStmt>(stmt).expr : nullptr;
    while (isa_and_nonnull<TryExpr, MarkedExpr, ForceExpr, ConversionExpr>(wholeValue))
      wholeValue = cast<UnaryExpr>(wholeValue)->operand;
    Checker::visitStmt(stmt);
  }

  void visitPattern(Pattern& pattern) override {
    if (auto* test = dyn_cast<CastPattern>(&pattern);
        test && hasSugar(test->repr, Sugar::ImplicitlyUnwrapped))
      diagnostics.error(test->repr->loc, "using '!' is not allowed here; perhaps '?' was intended?");
    Checker::visitPattern(pattern);
  }

  void visitBinding(PatternBindingDecl& binding) override {
    Checker::visitBinding(binding);
    checkInitialValue(binding);
  }

  void visitExpr(Expr& expr) override {
    if (lacksSelf && isa<TypeExpr>(expr)) checkNotSelf(expr);
    if (auto* conversion = dyn_cast<ConversionExpr>(&expr)) checkHidden(*conversion);
    if (auto* test = dyn_cast<CastExpr>(&expr)) checkTestable(*test);
    if (auto* marked = dyn_cast<MarkedExpr>(&expr); marked && marked->marker == Marker::Consume)
      checkConsumable(*marked);
    if (auto* call = dyn_cast<InvokeExpr>(&expr)) checkCall(*call);
    forEachWrittenBy(sema, expr,
                     [&](StorageExpr& storage) { checkAvailable(storage, storage.decl->setter); });
    if (auto* storage = dyn_cast<StorageExpr>(&expr)) checkAvailable(*storage, storage->decl->getter);
    auto* assignment = dyn_cast<AssignExpr>(&expr);
    auto* target = assignment ? dyn_cast<StorageExpr>(assignment->target) : nullptr;
    if (!target || expr.isImplicit) {
      if (isOwnProperty(expr, FuncKind::Getter))
        diagnostics.warning(expr.loc, "reading '{0}' here calls this getter again", current->name);
      return Checker::visitExpr(expr);
    }

    if (isSamePlace(sema, *target, *assignment->value) &&
        !(current && current->funcKind == FuncKind::Closure))
      diagnostics.error(expr.loc, "this assigns '{0}' to itself", target->decl->name);
    if (isOwnProperty(*target, FuncKind::Setter))
      diagnostics.warning(target->loc, "setting '{0}' here calls this setter again", current->name);
    if (isOwnProperty(*target, FuncKind::WillSet))
      diagnostics.warning(target->loc, "the new value of '{0}' is about to overwrite this one",
                          current->name);
    checkLifetime(*target->decl, *assignment->value);
    Checker::visitExpr(*target);
    walk(assignment->value);
  }

 private:
  void checkCall(const InvokeExpr& call) {
    if (isa<EnumCaseDecl>(call.callee)) checkNone(call);
    if (hasKind(*call.callee, FuncKind::Deinit))
      diagnostics.error(call.loc, "a 'deinit' runs by itself, and cannot be called");
    if (call.isDelegation && &call != wholeValue)
      diagnostics.error(call.loc, "'{0}.init' has to be a statement by itself",
                        call.isSuper ? "super" : "self");
    for (const Requirement& each : sema.signatureOf(call.callee).requirements)
      if (const auto* param = dyn_cast<GenericParamType>(each.subject);
          param && each.protocol && param->index < call.substitutions.size())
        checkConformance(call.substitutions[param->index], *each.protocol, call.loc);
  }

  void checkConformance(Type type, NominalDecl& protocol, SourceLoc loc) {
    NominalDecl* nominal = type->nominal();
    Conformance* used = nominal && !isInLibrary(*nominal) && !isMarkerProtocol(protocol)
                            ? sema.conformanceOf(*nominal, protocol)
                            : nullptr;
    if (used && isUnavailable(*used->context) &&
        isRestrictedAt(availabilityOf(*used->context), {nominal->file, current}))
      diagnostics.error(loc, "the conformance of '{0}' to '{1}' is unavailable", type, protocol.name);
  }

  void checkConsumable(const MarkedExpr& marked) {
    VarDecl* variable = variableNamedBy(*marked.operand);
    if (variable && !variable->parent)
      diagnostics.error(marked.loc, "'{0}' is a global, so it cannot be consumed", variable->name);
    else if (variable ? variable->isComputed() : !isNoncopyable(sema, marked.type, current))
      diagnostics.error(
          marked.loc,
          "'consume' takes a stored variable or a parameter, or a part of one that cannot be copied");
  }

  void checkAvailable(StorageExpr& use, FuncDecl* accessor) {
    if (accessor && !accessor->attributes.empty() && !use.isImplicit &&
        availabilityOf(*accessor).isUnavailable &&
        isRestrictedAt(availabilityOf(*accessor), {accessor->file, current}))
      diagnostics.error(use.loc, "the {0} of '{1}' is unavailable",
                        accessor == use.decl->getter ? "getter" : "setter", use.decl->name);
  }

  void checkInitialValue(PatternBindingDecl& binding) {
    auto* named = dyn_cast<VariablePattern>(binding.pattern);
    if (!binding.initialValue || binding.variables.size() != 1 || binding.variables[0]->isImplicit) return;
    checkLifetime(*binding.variables[0], *binding.initialValue);
    Type type = named ? named->type : nullptr;
    if (type && types.is(type, Known::Array)) type = type->children[0];
    if (type && (type->isVoid() || types.is(type, Known::Never)) && !binding.has(Modifier::Async) &&
        !named->variable->name.text().starts_with("_"))
      diagnostics.warning(named->loc, "'{0}' has the type '{1}', since its initial value gives nothing",
                          named->variable->name, named->type);
  }

  /// `.none`, where it could mean `nil` or a case of the wrapped enum.
  void checkNone(const InvokeExpr& call) {
    Type wrapped =
        call.callee->name == "none" && isInLibrary(*call.callee) ? types.optionalWrapped(call.type) : nullptr;
    if (!wrapped || !wrapped->nominal() || isInLibrary(*wrapped->nominal()) || call.isImplicit || !call.start)
      return;
    if (*sema.context.sources.bufferOf(call.start).byteAt(call.start) == '.' &&
        llvm::any_of(directMembers(sema, *wrapped->nominal(), call.callee->name),
                     [](Decl* each) { return isa<EnumCaseDecl>(each) || each->isStatic(); }))
      diagnostics.warning(call.loc, "this '.none' means 'nil'; write '{0}.none' for the other one", wrapped);
  }

  /// Whether `use` names, without `self.`, the variable whose accessor of `kind` it is in.
  bool isOwnProperty(const Expr& use, FuncKind kind) const {
    const auto* storage = dyn_cast<StorageExpr>(&use);
    return storage && current && current->funcKind == kind && storage->decl == current->parent &&
           isa<VarDecl>(storage->decl) && !storage->isSuper &&
           (!storage->base ||
            (storage->base->isImplicit && variableNamedBy(*storage->base) == sema.selfParam(*current)));
  }

  /// What `some` hides is one type for every caller, and `Self` is not.
  void checkHidden(const ConversionExpr& hiding) {
    if (hiding.conversion != Conversion::Reinterpret || !hiding.type->contains(TypeKind::Opaque)) return;
    auto holdsSelf = [](Type type) {
      return anyWithin(type, [](Type part) { return isa<DynamicSelfType>(part) || classOfOpenedSelf(part); });
    };
    if (holdsSelf(hiding.operand->type) && !holdsSelf(hiding.type))
      diagnostics.error(hiding.operand->loc,
                        "'some' hides one type, but a class's 'Self' differs from subclass to subclass");
  }

  void checkTestable(const CastExpr& test) {
    const auto* target = dyn_cast<ExistentialType>(test.target);
    if (!target || (test.castKind != CastKind::Conditional && test.castKind != CastKind::Is)) return;
    for (NominalDecl* protocol : target->protocols)
      if (protocol == sema.known(Known::Sendable) || (isMarkerProtocol(*protocol) && !isInLibrary(*protocol)))
        diagnostics.error(test.loc, "'{0}' leaves no trace in a running program, so no cast can test for it",
                          protocol->name);
  }

  /// With no `self` to say which class `Self` is, checking has taken the class itself.
  void checkNotSelf(const Expr& named) {
    NominalDecl* nominal = named.type->children[0]->nominal();
    if (!nominal || !nominal->isClass() || !named.loc) return;
    const SourceBuffer& buffer = sema.context.sources.bufferOf(named.loc);
    if (Lexer(buffer, diagnostics).lex(buffer.byteAt(named.loc)).text() == "Self")
      diagnostics.error(named.loc, "no object says which class 'Self' is here; write '{0}'", nominal->name)
          .fixIt({named.loc, named.loc.advanced(4)}, nominal->name.text());
  }

  void checkLifetime(const Decl& variable, const Expr& value) {
    if ((variable.has(Modifier::Weak) || variable.has(Modifier::Unowned)) && isFreshObject(value))
      diagnostics.warning(value.loc, "nothing keeps this object alive, since '{0}' does not own it",
                          variable.name);
  }

  bool lacksSelf;  ///< It is an initial value or default argument of a member.
  FuncDecl* current = nullptr;
  Expr* wholeValue = nullptr;  ///< Of the statement being visited, without its keywords.
};

}  // namespace

std::unique_ptr<Checker> makeSuspectCodeChecker(Sema& sema, Decl& owner) {
  return std::make_unique<SuspectCodeChecker>(sema, owner);
}

}  // namespace apus::usage
