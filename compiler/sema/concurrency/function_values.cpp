#include "sema/concurrency/function_values.h"

#include "sema/decls/type_resolver.h"

namespace apus::concurrency {
namespace {

using Answer = FunctionValues::Answer;

bool isHigherOrder(const FunctionType& type) {
  return llvm::any_of(type.children, [](Type part) { return part && part->contains(TypeKind::Function); });
}

/// Generic code and conversions change the rest of a function's type.
bool isAlike(const FunctionType& first, const FunctionType& second) {
  return first.params().size() == second.params().size() && isHigherOrder(first) == isHigherOrder(second);
}

bool holds(Type whole, const FunctionType& type) {
  if (!whole || !whole->contains(TypeKind::Function)) return false;
  const auto* function = dyn_cast<FunctionType>(whole);
  return (function && isAlike(*function, type)) ||
         llvm::any_of(whole->children, [&](Type part) { return holds(part, type); });
}

class Consensus {
 public:
  void add(const Answer& answer) {
    isSplit |= !answer || (first && (first->globalActor != answer->globalActor));
    if (!first) first = answer;
    if (first && answer) first->isSendable &= answer->isSendable;
  }
  bool isEmpty() const { return !first && !isSplit; }
  Answer result() const { return isSplit ? std::nullopt : first; }

 private:
  Answer first;
  bool isSplit = false;
};

/// Gathers the spellings of a function type within a written type.
struct ReprSearch {
  Sema& sema;
  const FunctionType& type;
  Consensus found;

  /// `outer` has the attributes around `repr`.
  void visit(TypeRepr* repr, Site site, FunctionSpelling outer = {}) {
    if (!repr) return;
    if (auto* attributed = dyn_cast<AttributedRepr>(repr)) {
      if (!outer.globalActor) outer.globalActor = sema.globalActorOf(*repr, site);
      outer.isSendable |=
          attributed->isSending ||
          llvm::any_of(attributed->attributes, [](const Attribute& each) { return each.name == "Sendable"; });
      visit(attributed->type, site, outer);
    } else if (auto* function = dyn_cast<FunctionRepr>(repr)) {
      outer.function = function;
      bool fits = function->params.size() == type.params().size();
      if (fits && isHigherOrder(type)) return found.add(outer);
      ReprSearch inner{sema, type};
      for (const TupleElementRepr& param : function->params) inner.visit(param.type, site);
      inner.visit(function->result, site);
      if (!inner.found.isEmpty())
        found.add(inner.found.result());
      else if (fits)
        found.add(outer);
    } else if (auto* tuple = dyn_cast<TupleRepr>(repr)) {
      for (const TupleElementRepr& element : tuple->elements) visit(element.type, site, outer);
    } else if (auto* sugar = dyn_cast<SugarRepr>(repr)) {
      for (TypeRepr* part : {sugar->operand, sugar->value}) visit(part, site, outer);
    } else if (auto* named = dyn_cast<NamedRepr>(repr)) {
      for (TypeRepr* argument : named->arguments) visit(argument, site);
      auto* alias = dyn_cast_or_null<TypeAliasDecl>(findTypeDecl(sema, *named, site));
      if (alias && sema.typeOf(*alias)->contains(TypeKind::Function))
        visit(alias->underlying, {alias->file, alias}, outer);
    }
  }
};

bool isImplicit(const ClosureExpr& closure) { return closure.isImplicit || closure.function->isImplicit; }

/// If `closure` stands for a function or method that was named but not called, its call of that.
InvokeExpr* forwardedCall(ClosureExpr& closure) {
  BlockStmt* body = closure.function->body;
  auto* result = body && !body->statements.empty() ? dyn_cast<ReturnStmt>(body->statements.back()) : nullptr;
  Expr* value = result && isImplicit(closure) ? result->value : nullptr;
  while (isa_and_nonnull<MarkedExpr, TryExpr, ConversionExpr>(value)) value = cast<UnaryExpr>(value)->operand;
  return value && value->isImplicit ? dyn_cast<InvokeExpr>(value) : nullptr;
}

}  // namespace

Answer FunctionValues::inValue(Expr& value, const FunctionType& type) {
  constexpr unsigned mostExpressions = 100;
  fuel = mostExpressions;
  return trace(value, type);
}

Answer FunctionValues::inRepr(TypeRepr* repr, Site site, const FunctionType& type) {
  ReprSearch search{sema, type};
  search.visit(repr, site);
  return search.found.result();
}

Answer FunctionValues::inDecl(Decl& decl, const FunctionType& type) {
  if (auto* function = dyn_cast<FuncDecl>(&decl))
    return inRepr(function->resultRepr, {decl.file, &decl}, type);
  auto* storage = dyn_cast<StorageDecl>(&decl);
  if (!storage) return std::nullopt;
  auto* param = dyn_cast<ParamDecl>(&decl);
  if (VarDecl* property = param ? sema.memberwiseProperty(*param) : nullptr) return inDecl(*property, type);
  Decl* owner = isa<VarDecl>(decl) && decl.parent ? decl.parent : &decl;
  Answer answer = inRepr(storage->typeRepr, {owner->file, owner}, type);
  if (answer && param && param->isSending) answer->isSendable = true;
  return answer;
}

void FunctionValues::noteMatch(Pattern& pattern, Expr& value) {
  struct Finder : Walker {
    FunctionValues* values = nullptr;
    Source source;
    void visit(Expr*& /*test*/) override {}
    void visit(Pattern& pattern) override {
      if (auto* named = dyn_cast<VariablePattern>(&pattern)) values->sources[named->variable] = source;
      // What a cast gives has nothing to do with the type of what it is given.
      if (isa<CastPattern>(pattern)) return;
      SaveAndRestore outer(source.declarations);
      if (auto* enumCase = dyn_cast<EnumCasePattern>(&pattern))
        llvm::append_range(source.declarations, enumCase->enumCase->params);
      walkChildren(pattern);
    }
  } finder;
  finder.values = this;
  finder.source.value = &value;
  finder.visit(pattern);
}

void FunctionValues::noteCallback(ClosureExpr& closure, ParamDecl& param, InvokeExpr& call) {
  for (ParamDecl* own : closure.function->params) sources[own] = {{&param}, call.self};
}

Answer FunctionValues::trace(Expr& value, const FunctionType& type) {
  if (fuel == 0 || !holds(value.type, type)) return std::nullopt;
  --fuel;
  if (auto* closure = dyn_cast<ClosureExpr>(&value)) return traceClosure(*closure, type);
  if (auto* block = dyn_cast<BlockExpr>(&value)) return trace(*block->result, type);
  if (auto* call = dyn_cast<CallExpr>(&value)) return trace(*call->callee, type);
  if (isa<CastExpr, TypeExpr>(value)) return std::nullopt;
  auto* storage = dyn_cast<StorageExpr>(&value);
  auto* invoke = dyn_cast<InvokeExpr>(&value);
  if (Decl* decl = storage ? storage->decl : invoke ? invoke->callee : nullptr)
    if (Answer written = inDecl(*decl, type)) return written;
  auto* variable = dyn_cast_or_null<VarDecl>(storage ? storage->decl : nullptr);
  if (variable && !variable->typeRepr) return traceVariable(*variable, type);
  return traceOperands(value, type);
}

Answer FunctionValues::traceVariable(VarDecl& variable, const FunctionType& type) {
  if (variable.binding && variable.binding->initialValue) return trace(*variable.binding->initialValue, type);
  Source source = sources.lookup(&variable);
  Consensus written;
  for (VarDecl* declaration : source.declarations)
    if (Answer answer = inDecl(*declaration, type)) written.add(answer);
  if (written.result() || !source.value) return written.result();
  return trace(*source.value, type);
}

Answer FunctionValues::traceClosure(ClosureExpr& closure, const FunctionType& type) {
  if (!isAlike(*cast<FunctionType>(closure.type), type)) return inDecl(*closure.function, type);
  InvokeExpr* call = forwardedCall(closure);
  if (!call && isImplicit(closure)) return std::nullopt;
  Isolation isolation =
      call ? isolations.of(*call->callee) : Isolation::of(sema.globalActorOf(*closure.function));
  if (isolation.isAdvisory) return std::nullopt;
  return FunctionSpelling{.globalActor = isolation.globalActor};
}

/// What is generic can only give back the functions that it is given.
Answer FunctionValues::traceOperands(Expr& value, const FunctionType& type) {
  Consensus operands;
  forEachOperand(value, [&](Expr*& operand) {
    const auto* function = dyn_cast<FunctionType>(operand->type);
    bool onlyTakes = function && !isAlike(*function, type) && !holds(function->result(), type);
    if (!onlyTakes && holds(operand->type, type)) operands.add(trace(*operand, type));
  });
  return operands.result();
}

}  // namespace apus::concurrency
