// Rejects a noncopyable type wherever a copyable one is required.
#include "sema/decls/checks.h"
#include "sema/noncopyable/noncopyable.h"

namespace apus {
namespace {

void checkParamOwnership(Sema& sema, Decl& decl) {
  for (ParamDecl* param : paramsOf(decl))
    if (param->passing == Passing::Default && param->typeRepr && !param->isImplicit && param->type &&
        isNoncopyable(sema, param->type, &decl))
      report(sema, param->loc,
             "'{0}' cannot be copied, so mark this parameter 'borrowing', 'consuming' or 'inout'",
             param->type);
}

/// Whether a generic parameter of `decl` may stand for a type that cannot be copied.
bool takesNoncopyable(Sema& sema, Decl& decl, Type param) {
  if (!isInLibrary(decl)) return acceptsNoncopyable(sema, *cast<GenericParamType>(param), &decl);
  // The library says so only where it moves values; specialisation rejects any copy in the rest of it.
  NominalDecl* owner = sema.nominalOf(isa<NominalDecl>(decl) ? &decl : decl.parent);
  return decl.name != "appendInterpolation" && decl.name != "unsafeBitCast" &&
         (!owner || !sema.conformanceOf(*owner, *sema.known(Known::Sequence)) ||
          owner->name.text().starts_with("Unsafe"));
}

/// Checks what the types in the head of `decl` are made of.
void checkHeadTypes(Sema& sema, Decl& decl) {
  anyWithin(sema.typeOf(decl), [&](Type type) {
    NominalDecl* nominal = type->nominal();
    for (auto [index, part] : llvm::enumerate(type->children)) {
      bool isRefused = nominal ? !takesNoncopyable(sema, *nominal, sema.signatureOf(nominal).params[index])
                               : isa<TupleType>(type);
      if (!isRefused || !isNoncopyable(sema, part, &decl)) continue;
      report(sema, decl.loc, "'{0}' needs to copy '{1}', which cannot be copied", type, part);
      return true;
    }
    return false;
  });
}

class UseChecker : public Walker {
 public:
  UseChecker(Sema& sema, Decl& site) : sema(sema), site(&site) {}

  void visit(FuncDecl& function) override {
    SaveAndRestore<Decl*> inside(site, &function);
    checkParamOwnership(sema, function);
    walkChildren(function);
  }

  using Walker::visit;
  void visit(Expr*& expr) override {
    if (!expr->type || expr->type->hasError()) return;
    if (auto* call = dyn_cast<InvokeExpr>(expr))
      checkSubstitutions(*call->callee, call->substitutions, call->loc);
    if (auto* test = dyn_cast<CastExpr>(expr))
      for (Type side : {test->operand->type, test->target})
        if (isNoncopyable(side))
          return void(report(sema, expr->loc, "'{0}' cannot be copied, so it cannot be cast", side));
    if (auto* storage = dyn_cast<StorageExpr>(expr))
      checkSubstitutions(*storage->decl, storage->substitutions, expr->loc);
    if (auto* marked = dyn_cast<MarkedExpr>(expr);
        marked && marked->marker == Marker::Copy && isNoncopyable(marked->type))
      report(sema, expr->loc, "this value cannot be copied, even with 'copy'");
    if (auto* conversion = dyn_cast<ConversionExpr>(expr);
        conversion && conversion->conversion == Conversion::Erase)
      visitErasure(*conversion);
    if (isa<TupleExpr, ArrayLiteralExpr>(expr))
      for (Type element : expr->type->children)
        if (isNoncopyable(element))
          report(sema, expr->loc, "no {0} can hold '{1}', which cannot be copied",
                 isa<TupleExpr>(expr) ? "tuple" : "array", element);
    walkChildren(*expr);
  }

 private:
  bool isNoncopyable(Type type) const { return type && apus::isNoncopyable(sema, type, site); }

  void visitErasure(ConversionExpr& erasure) {
    if (isNoncopyable(erasure.operand->type) && !isNoncopyable(erasure.type))
      report(sema, erasure.loc, "'{0}' cannot be copied, so '{1}' cannot hold it", erasure.operand->type,
             erasure.type);
  }

  void checkSubstitutions(Decl& decl, Substitutions substitutions, SourceLoc loc) {
    for (auto [param, argument] : llvm::zip(sema.signatureOf(&decl).params, substitutions)) {
      if (isNoncopyable(argument) && !takesNoncopyable(sema, decl, param))
        report(sema, loc, "{0} '{1}' requires that '{2}' conform to 'Copyable'", kindName(decl), decl.name,
               argument);
    }
  }

  Sema& sema;
  Decl* site;
};

}  // namespace

void checkCopyability(Sema& sema, NominalDecl& nominal) {
  if (suppressesCopying(nominal)) {
    if (nominal.isClass()) report(sema, nominal.loc, "classes cannot be '~Copyable'");
    auto isIndirect = [](const Decl* each) { return each->has(Modifier::Indirect); };
    if (isIndirect(&nominal) || llvm::any_of(sema.casesOf(nominal), isIndirect))
      report(sema, nominal.loc, "an enum that cannot be copied cannot be 'indirect'");
    for (Conformance* conformance : sema.conformancesOf(nominal))
      if (requiresCopying(*conformance->protocol) &&
          isNoncopyable(sema, sema.typeOf(nominal), conformance->context))
        report(sema, conformance->context->loc, "'{0}' cannot be copied, which this protocol requires",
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

void checkNoncopyableUses(Sema& sema, ArrayRef<Decl*> decls) {
  for (Decl* decl : decls) {
    if (isa<FuncDecl, StorageDecl, EnumCaseDecl, TypeAliasDecl>(decl) && decl->name && !decl->isImplicit)
      checkHeadTypes(sema, *decl);
    if (isa<SubscriptDecl>(decl))
      for (ParamDecl* index : paramsOf(*decl))
        if (isNoncopyable(sema, sema.typeOf(*index), decl))
          report(sema, index->loc, "a subscript's index has to be copyable");
    if (decl->isLocal()) continue;
    UseChecker checker(sema, *decl);
    if (auto* function = dyn_cast<FuncDecl>(decl)) checker.visit(*function);
    for (ParamDecl* param : paramsOf(*decl))
      if (param->defaultValue && param->defaultValue->type) checker.visit(param->defaultValue);
    if (auto* binding = dyn_cast<PatternBindingDecl>(decl); binding && binding->initialValue)
      checker.visit(binding->initialValue);
    if (auto* storage = dyn_cast<StorageDecl>(decl))
      for (FuncDecl* accessor : accessorsOf(*storage)) checker.visit(*accessor);
  }
}

}  // namespace apus
