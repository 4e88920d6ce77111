// Turns a flat sequence of operands and infix operators into a tree, by precedence.

#include "sema/body/body_checker.h"

namespace apus {

namespace {

class Folder {
 public:
  Folder(TreeBuilder builder, ArrayRef<Expr*> elements)
      : builder(builder), sema(builder.sema), elements(elements) {}

  Expr* fold() {
    operands.push_back(elements[0]);
    for (size_t index = 1; index + 1 < elements.size(); index += 2) {
      Operator next{elements[index], groupOf(*elements[index])};
      while (!operators.empty() && comesFirst(operators.back(), next)) reduce();
      operators.push_back(next);
      operands.push_back(elements[index + 1]);
      // A cast already has its right side, so nothing after it can bind tighter.
      if (!operands.back()) reduce();
    }
    while (!operators.empty()) reduce();
    return operands.back();
  }

 private:
  struct Operator {
    Expr* expr;
    PrecedenceGroupDecl* group;
  };

  PrecedenceGroupDecl* groupOf(Expr& op) {
    StringRef name = isa<AssignExpr>(op)    ? "AssignmentPrecedence"
                     : isa<TernaryExpr>(op) ? "TernaryPrecedence"
                     : isa<CastExpr>(op)    ? "CastingPrecedence"
                     : isa<ArrowExpr>(op)   ? "FunctionArrowPrecedence"
                                            : "DefaultPrecedence";
    Name group = sema.context.name(name);
    if (auto* named = dyn_cast<NameExpr>(&op)) {
      OperatorDecl* decl = sema.lookupOperator(*builder.site.file, named->use.name, Fixity::Infix);
      if (!decl) return nullptr;  // Reported when its name is resolved.
      if (decl->group) group = decl->group;
    }
    return sema.lookupPrecedenceGroup(*builder.site.file, group);
  }

  bool comesFirst(const Operator& left, const Operator& right) {
    if (!left.group || !right.group) return true;
    if (left.group == right.group) {
      if (left.group->associativity == Associativity::None)
        sema.context.diagnostics.error(
            left.expr->loc, "operators in '{0}' cannot be chained; add parentheses", left.group->name);
      return left.group->associativity != Associativity::Right;
    }
    if (sema.bindsTighter(*left.group, *right.group)) return true;
    if (sema.bindsTighter(*right.group, *left.group)) return false;
    sema.context.diagnostics.error(left.expr->loc,
                                   "neither of '{0}' and '{1}' binds tighter than the other; add parentheses",
                                   left.group->name, right.group->name);
    return true;
  }

  void reduce() {
    Expr* right = operands.pop_back_val();
    operands.back() = combine(operators.pop_back_val(), operands.back(), right);
  }

  Expr* combine(const Operator& op, Expr* left, Expr* right) {
    // `try` and `await` cover all that follows them, and an assignment through `?` is part of the chain.
    auto* marked = dyn_cast<MarkedExpr>(left);
    bool isAssignment = isa<AssignExpr>(op.expr) || (op.group && op.group->isAssignment);
    bool isCovered = isa<TryExpr>(left) || (marked && marked->marker == Marker::Await);
    if (isCovered || (isAssignment && isa<OptionalChainExpr>(left))) {
      auto* outer = cast<UnaryExpr>(left);
      outer->operand = combine(op, outer->operand, right);
      return outer;
    }
    auto* rightMarked = dyn_cast_or_null<MarkedExpr>(right);
    if (!isAssignment && isa<NameExpr>(op.expr) &&
        (isa<TryExpr>(right) || (rightMarked && rightMarked->marker == Marker::Await)))
      sema.context.diagnostics.error(right->loc, "move this '{0}' to the left of the whole operation",
                                     rightMarked ? "await" : "try");
    Expr* result = op.expr;
    if (auto* assign = dyn_cast<AssignExpr>(result)) {
      std::tie(assign->target, assign->value) = std::pair(left, right);
    } else if (auto* ternary = dyn_cast<TernaryExpr>(result)) {
      std::tie(ternary->condition, ternary->elseValue) = std::pair(left, right);
    } else if (auto* arrow = dyn_cast<ArrowExpr>(result)) {
      std::tie(arrow->params, arrow->result) = std::pair(left, right);
    } else if (auto* castExpr = dyn_cast<CastExpr>(result)) {
      castExpr->operand = left;
    } else {
      builder.loc = op.expr->loc;
      auto* call = builder.node<CallExpr>();
      call->callee = op.expr;
      call->arguments = builder.list({Argument{{}, left}, Argument{{}, right}});
      cast<NameExpr>(op.expr)->fixity = Fixity::Infix;
      result = call;
    }
    result->start = left->start;
    return result;
  }

  TreeBuilder builder;
  Sema& sema;
  ArrayRef<Expr*> elements;
  SmallVector<Expr*, 8> operands;
  SmallVector<Operator, 8> operators;
};

}  // namespace

Expr* BodyChecker::fold(SequenceExpr& sequence) { return Folder(at(sequence.loc), sequence.elements).fold(); }

}  // namespace apus
