// `discard self`
#include "sema/decls/checks.h"
#include "sema/decls/syntax_builder.h"
#include "sema/noncopyable/noncopyable.h"

namespace apus {
namespace {

class DiscardExpander : public Walker {
 public:
  DiscardExpander(Sema& sema, FuncDecl& function) : sema(sema), function(function) {}

  using Walker::visit;
  void visit(Expr*& expr) override {
    auto* marked = dyn_cast<MarkedExpr>(expr);
    if (!marked || marked->marker != Marker::Discard) return walkChildren(*expr);
    if (!valueDeinitialiser(*sema.nominalOf(function.parent)))
      report(sema, expr->loc, "'discard' needs a noncopyable type that has a deinitializer");
    else if (!function.has(Modifier::Consuming))
      report(sema, expr->loc, "'discard' can only appear in a 'consuming' method");
    else if (llvm::any_of(sema.storedProperties(*sema.nominalOf(function.parent)),
                          [&](VarDecl* each) { return !isPlainData(sema.typeOf(*each)); }))
      report(sema, expr->loc, "'discard' would leak this type's properties; each has to be plain data");
    Decl place(DeclKind::Var, expr->loc);
    SyntaxBuilder build(sema, place);
    expr = build.call(build.name(build.named("_discard")), Argument{.value = marked->operand});
  }

 private:
  bool isPlainData(Type type) {
    NominalDecl* nominal = type->nominal();
    if (isa<TupleType>(type))
      return llvm::all_of(type->children, [&](Type each) { return isPlainData(each); });
    if (!nominal)
      return isa<BuiltinType>(type) ? cast<BuiltinType>(type)->builtin <= BuiltinKind::RawPointer
                                    : type->isAnyMetatype() || type->hasError();
    auto isPlainField = [&](VarDecl* each) {
      return each->has(Modifier::UnownedUnsafe) || isPlainData(sema.types.fieldType(type, *each));
    };
    auto isPlainCase = [&](EnumCaseDecl* each) {
      Type payload = sema.types.caseStorageType(type, *each);
      return !payload || isPlainData(payload);
    };
    // A type that contains itself is reported on its own.
    if (!seen.insert(type).second) return true;
    return !nominal->isClass() && !valueDeinitialiser(*nominal) &&
           llvm::all_of(sema.storedProperties(*nominal), isPlainField) &&
           llvm::all_of(sema.casesOf(*nominal), isPlainCase);
  }

  DenseSet<Type> seen;
  Sema& sema;
  FuncDecl& function;
};

}  // namespace

void expandDiscards(Sema& sema, FuncDecl& function) {
  NominalDecl* owner = sema.nominalOf(function.parent);
  if (owner && suppressesCopying(*owner) && function.body && !function.isBodyChecked)
    DiscardExpander(sema, function).walkChildren(function);
}

}  // namespace apus
