// Finds the uses that consume a noncopyable value, and those that would need a copy.
#include "sema/decls/checks.h"
#include "sema/noncopyable/noncopyable.h"

namespace apus {
namespace {

void checkParamOwnership(Sema& sema, Decl& decl) {
  for (ParamDecl* param : paramsOf(decl))
    if (param->passing == Passing::Default && param->typeRepr && !param->isImplicit && param->type &&
        isNoncopyable(sema, param->type, &decl))
      report(sema, param->loc, "parameter of noncopyable type '{0}' must specify ownership", param->type);
}

void checkContents(Sema& sema, NominalDecl& nominal) {
  if (nominal.isProtocol()) return;
  if (suppressesCopying(nominal)) {
    if (nominal.isClass()) report(sema, nominal.loc, "classes cannot be '~Copyable'");
    for (Conformance* conformance : sema.conformancesOf(nominal))
      if (!isMarkerProtocol(*conformance->protocol) && !suppressesCopying(*conformance->protocol) &&
          isNoncopyable(sema, sema.typeOf(nominal), conformance->context))
        report(sema, conformance->context->loc, "type '{0}' does not conform to protocol 'Copyable'",
               nominal.name);
  } else if (!nominal.isClass()) {
    SmallVector<VarDecl*, 8> parts(sema.storedProperties(nominal));
    for (EnumCaseDecl* each : sema.casesOf(nominal)) llvm::append_range(parts, each->params);
    for (VarDecl* part : parts)
      if (isNoncopyable(sema, sema.typeOf(*part), &nominal))
        report(sema, part->loc, "{0} of 'Copyable'-conforming {1} '{2}' has non-Copyable type '{3}'",
               nominal.isEnum() ? "associated value" : "stored property", kindName(nominal), nominal.name,
               sema.typeOf(*part));
  }
}

class UseChecker : public Walker {
 public:
  UseChecker(Sema& sema, Decl& site) : sema(sema), site(&site) {}

  void visit(FuncDecl& function) override {
    SaveAndRestore<Decl*> inside(site, &function);
    if (function.funcKind != FuncKind::Closure) checkParamOwnership(sema, function);
    walkChildren(function);
  }

  using Walker::visit;
  void visit(Stmt& stmt) override {
    if (auto* result = dyn_cast<ReturnStmt>(&stmt)) consume(result->value);
    if (auto* result = dyn_cast<ThenStmt>(&stmt)) consume(result->value);
    if (auto* declaration = dyn_cast<DeclStmt>(&stmt))
      if (auto* binding = dyn_cast<PatternBindingDecl>(declaration->decl)) consume(binding->initialValue);
    auto* branch = dyn_cast<IfStmt>(&stmt);
    auto* guard = dyn_cast<GuardStmt>(&stmt);
    for (Condition& condition : branch  ? branch->conditions
                                : guard ? guard->conditions
                                        : MutableArrayRef<Condition>())
      if (bindsNoncopyable(condition.pattern)) consume(condition.value);
    walkChildren(stmt);
    balanceBranches(sema, stmt, *site);
  }

  void visit(Expr*& expr) override {
    if (auto* assignment = dyn_cast<AssignExpr>(expr); assignment && !isa<DiscardExpr>(assignment->target))
      consume(assignment->value);
    if (auto* call = dyn_cast<InvokeExpr>(expr)) visitCall(*call);
    if (auto* storage = dyn_cast<StorageExpr>(expr))
      checkSubstitutions(*storage->decl, storage->substitutions, expr->loc);
    if (auto* marked = dyn_cast<MarkedExpr>(expr);
        marked && marked->marker == Marker::Copy && isNoncopyable(marked->type))
      report(sema, expr->loc, "'copy' cannot be applied to noncopyable types");
    if (auto* conversion = dyn_cast<ConversionExpr>(expr);
        conversion && conversion->conversion == Conversion::Erase)
      visitErasure(*conversion);
    if (isa<TupleExpr, ArrayLiteralExpr>(expr) && expr->type)
      for (Type element : expr->type->children)
        if (isNoncopyable(element))
          report(sema, expr->loc, "{0} with noncopyable element type '{1}' is not supported",
                 isa<TupleExpr>(expr) ? "tuple" : "array", element);
    walkChildren(*expr);
  }

 private:
  bool isNoncopyable(Type type) const { return type && apus::isNoncopyable(sema, type, site); }

  bool bindsNoncopyable(Pattern* pattern) const {
    bool found = false;
    if (pattern) forEachVariable(*pattern, [&](VarDecl& variable) { found |= isNoncopyable(variable.type); });
    return found;
  }

  void visitCall(InvokeExpr& call) {
    checkSubstitutions(*call.callee, call.substitutions, call.loc);
    if (call.callee->has(Modifier::Consuming)) consume(call.self);
    bool storesArguments = isa<EnumCaseDecl>(call.callee) || isInitialiser(*call.callee);
    for (auto [param, argument] : llvm::zip(paramsOf(*call.callee), call.arguments))
      if (param->passing == Passing::Consuming || (storesArguments && param->passing == Passing::Default))
        consume(argument);
  }

  void visitErasure(ConversionExpr& erasure) {
    const auto* existential = dyn_cast<ExistentialType>(erasure.type);
    if (!existential || !isNoncopyable(erasure.operand->type)) return;
    auto allowsIt = [](NominalDecl* protocol) { return suppressesCopying(*protocol); };
    if (llvm::any_of(existential->protocols, allowsIt)) return consume(erasure.operand);
    report(sema, erasure.loc, "noncopyable type '{0}' cannot be erased to copyable existential type '{1}'",
           erasure.operand->type, erasure.type);
  }

  bool holdsDeinitialiser(Type type) const {
    if (!type->nominal() || !isNoncopyable(type)) return false;
    NominalDecl& nominal = *type->nominal();
    auto inField = [&](VarDecl* field) { return holdsDeinitialiser(sema.types.fieldType(type, *field)); };
    auto inCase = [&](EnumCaseDecl* each) {
      Type payload = sema.types.caseStorageType(type, *each);
      return payload && anyWithin(payload, [&](Type part) { return holdsDeinitialiser(part); });
    };
    return valueDeinitialiser(nominal) || llvm::any_of(sema.storedProperties(nominal), inField) ||
           llvm::any_of(sema.casesOf(nominal), inCase);
  }

  void checkSubstitutions(Decl& decl, Substitutions substitutions, SourceLoc loc) {
    NominalDecl* owner = sema.nominalOf(decl.parent);
    for (auto [param, argument] : llvm::zip(sema.signatureOf(&decl).params, substitutions)) {
      if (!isNoncopyable(argument)) continue;
      // The library does not say which of its parameters may be noncopyable; its collections' may not.
      bool isAllowed = isInLibrary(decl)
                           ? !owner || !sema.conformanceOf(*owner, *sema.known(Known::Sequence)) ||
                                 owner->name.text().starts_with("Unsafe")
                           : acceptsNoncopyable(sema, *cast<GenericParamType>(param), &decl);
      if (!isAllowed)
        report(sema, loc, "{0} '{1}' requires that '{2}' conform to 'Copyable'", kindName(decl), decl.name,
               argument);
      else if (owner && isInLibrary(*owner) && owner->name == "MemoryLayout" && holdsDeinitialiser(argument))
        sema.context.diagnostics.unsupported(loc, "the layout of a struct with a 'deinit'");
    }
  }

  void consume(Expr*& expr) {
    if (!expr || !isNoncopyable(expr->type)) return;
    if (auto* ternary = dyn_cast<TernaryExpr>(expr)) {
      consume(ternary->thenValue);
      consume(ternary->elseValue);
    } else if (isa<TryExpr, ForceExpr, ConversionExpr>(expr)) {
      consume(cast<UnaryExpr>(expr)->operand);
    } else if (auto* storage = dyn_cast<StorageExpr>(expr); storage && isMovable(*storage)) {
      auto* marked = sema.context.arena.make<MarkedExpr>(expr->loc, expr);
      marked->marker = Marker::Consume;
      marked->type = expr->type;
      marked->isImplicit = true;
      expr = marked;
    }
  }

  /// Whether consuming `use` ends the life of a variable. Reports if it cannot be consumed at all.
  bool isMovable(StorageExpr& use) {
    auto* variable = dyn_cast<VarDecl>(use.decl);
    if (!variable || !sema.hasStorage(*variable)) return false;
    if (!variable->isLocal()) {
      bool isInValue =
          variable->parent && !variable->isStatic() && variable->parent->kind == DeclKind::Struct;
      if (!isInValue)
        report(sema, use.loc, "cannot consume noncopyable stored property '{0}' {1}", variable->name,
               variable->parent && !variable->isStatic() ? "of a class" : "that is global");
      else if (auto* base = dyn_cast<StorageExpr>(use.base))
        isMovable(*base);
      return false;
    }
    auto* param = dyn_cast<ParamDecl>(variable);
    if (!param || param->passing == Passing::Consuming) return true;
    bool isOwned =
        param->isImplicit && (isInitialiser(*param->parent) || hasKind(*param->parent, FuncKind::Deinit));
    bool isUnstated =
        hasKind(*param->parent, FuncKind::Closure) || (param->name != "self" && !param->typeRepr);
    if (param->passing == Passing::Borrowing ||
        (param->passing == Passing::Default && !isOwned && !isUnstated))
      report(sema, param->loc, "'{0}' is borrowed and cannot be consumed", param->name)
          .note(use.loc, "consumed here");
    return false;
  }

  Sema& sema;
  Decl* site;
};

}  // namespace

void checkNoncopyableUses(Sema& sema, ArrayRef<Decl*> decls) {
  for (Decl* decl : decls) {
    if (auto* nominal = dyn_cast<NominalDecl>(decl)) checkContents(sema, *nominal);
    if (decl->isLocal()) continue;
    UseChecker checker(sema, *decl);
    if (auto* function = dyn_cast<FuncDecl>(decl)) checker.visit(*function);
    if (auto* binding = dyn_cast<PatternBindingDecl>(decl); binding && binding->initialValue)
      checker.visit(binding->initialValue);
    if (auto* storage = dyn_cast<StorageDecl>(decl))
      for (FuncDecl* accessor : accessorsOf(*storage)) checker.visit(*accessor);
  }
}

}  // namespace apus
