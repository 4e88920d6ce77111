// Checks that a `switch` matches every value, and names the ones that it misses.
//
// The patterns form a matrix, with a row for each and at first one column. The first column is split by the
// constructors of its type: each keeps the rows that can match it, with its parts as new columns. A value is
// missed where no row is left. See Maranget, "Warnings for pattern matching" (2007).
#include "sema/decls/state.h"
#include "sema/usage/checker.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace apus::usage {
namespace {

/// The last element is the first column. Null matches anything.
using Row = SmallVector<const Pattern*, 4>;
/// The text of a value for each column, likewise.
using Missed = SmallVector<std::string, 2>;

class Coverage {
 public:
  explicit Coverage(Sema& sema) : sema(sema), types(sema.types) {}

  /// Some of the values that no clause matches.
  std::vector<Missed> missedBy(Type subject, ArrayRef<CaseClause> clauses) {
    if (types.isUninhabited(subject)) return {};
    std::vector<Row> rows;
    for (const CaseClause& clause : clauses)
      for (const CaseItem& item : clause.items)
        if (!item.guard && !clause.isUnknown) rows.push_back({item.pattern});
    if (rows.empty() && subject->nominal() && subject->nominal()->isEnum()) return splitEnum({}, 1, subject);
    return missed(rows, 1);
  }

  bool isTooComplex() const { return work > maxWork; }

 private:
  static constexpr size_t maxReported = 8, maxWork = 20'000'000;

  /// `pattern` without what cannot fail: null if that is all of it.
  const Pattern* essence(const Pattern* pattern) {
    if (!pattern || isa<WildcardPattern, VariablePattern>(pattern)) return nullptr;
    if (const auto* typed = dyn_cast<TypedPattern>(pattern)) return essence(typed->pattern);
    const auto* cast = dyn_cast<CastPattern>(pattern);
    if (!cast || !alwaysSucceeds(cast->type, cast->target)) return pattern;
    const Pattern* inner = essence(cast->pattern);
    return !inner || cast->type == cast->target ? inner : pattern;
  }

  bool alwaysSucceeds(Type source, Type target) {
    if (source == target) return true;
    if (NominalDecl* bridge = target->nominal();
        bridge && bridge->name == "NSError" && isInLibrary(*bridge) && source == types.known(Known::Error))
      return true;
    if (const auto* existential = dyn_cast<ExistentialType>(target)) {
      auto holds = [&](NominalDecl* protocol) {
        return sema.signatureOf(nullptr).conforms(source, *protocol);
      };
      return existential->isAny() ||
             (source->nominal() && !source->contains(TypeKind::GenericParam) && !existential->isClassBound &&
              existential->children.empty() && llvm::all_of(existential->protocols, holds));
    }
    return source->nominal() && target->nominal() && types.asInstanceOf(source, *target->nominal()) == target;
  }

  static const BooleanLiteralExpr* booleanIn(const Pattern* pattern) {
    const auto* test = dyn_cast<ExprPattern>(pattern);
    return test ? dyn_cast_or_null<BooleanLiteralExpr>(test->expr) : nullptr;
  }

  std::vector<Missed> missed(MutableArrayRef<Row> rows, size_t width) {
    if (rows.empty()) return {Missed(width, "_")};
    work += rows.size();
    auto matchesAll = [&](const Row& row) {
      return llvm::none_of(row, [&](auto* each) { return essence(each); });
    };
    if (isTooComplex() || llvm::any_of(rows, matchesAll)) return {};
    const Pattern* sample = nullptr;
    for (Row& row : rows) {
      const Pattern* head = row.back() = essence(row.back());
      if (head && (isa<EnumCasePattern, TuplePattern>(head) || booleanIn(head))) sample = head;
    }
    if (isa_and_nonnull<EnumCasePattern>(sample)) return splitEnum(rows, width, sample->type);
    if (const auto* tuple = dyn_cast_or_null<TuplePattern>(sample)) return splitTuple(rows, width, *tuple);
    std::vector<Missed> all;
    if (!sample) {
      addMissed(rows, width, 0, [](const Pattern*, Row&) { return false; }, [](auto) { return "_"; }, all);
      return all;
    }
    for (bool value : {true, false}) {
      auto expand = [&](const Pattern* head, Row&) {
        return booleanIn(head) && booleanIn(head)->value == value;
      };
      addMissed(rows, width, 0, expand, [&](auto) { return value ? "true" : "false"; }, all);
    }
    return all;
  }

  std::vector<Missed> splitTuple(ArrayRef<Row> rows, size_t width, const TuplePattern& sample) {
    auto expand = [](const Pattern* head, Row& row) {
      const auto* tuple = dyn_cast<TuplePattern>(head);
      if (!tuple) return false;
      for (const TuplePatternElement& element : llvm::reverse(tuple->elements))
        row.push_back(element.pattern);
      return true;
    };
    auto spell = [](ArrayRef<std::string> parts) {
      return "(" + llvm::join(llvm::reverse(parts), ", ") + ")";
    };
    std::vector<Missed> all;
    addMissed(rows, width, sample.elements.size(), expand, spell, all);
    return all;
  }

  bool isRedeclaration(EnumCaseDecl& enumCase) {
    return llvm::any_of(directMembers(sema, *sema.nominalOf(enumCase.parent), enumCase.name),
                        [&](Decl* other) { return sema.redeclares(enumCase, *other); });
  }

  std::vector<Missed> splitEnum(ArrayRef<Row> rows, size_t width, Type type) {
    // Sorting the rows by case first keeps a switch over a large enum linear.
    DenseMap<const EnumCaseDecl*, std::vector<Row>> rowsOf;
    std::vector<Row> general;
    for (const Row& row : rows) {
      if (const auto* head = dyn_cast_or_null<EnumCasePattern>(row.back()))
        rowsOf[head->enumCase].push_back(row);
      if (!row.back()) general.push_back(row);
    }
    std::vector<Missed> all;
    for (EnumCaseDecl* enumCase : sema.casesOf(*type->nominal())) {
      Type payload = sema.payloadType(*enumCase);
      if (!enumCase->attributes.empty() && isUnavailable(*enumCase)) continue;
      if (!rowsOf.contains(enumCase) && isRedeclaration(*enumCase)) continue;
      if (payload && types.isUninhabited(types.substitute(payload, type->children))) continue;
      auto expand = [](const Pattern* head, Row& row) {
        row.push_back(cast<EnumCasePattern>(head)->payload);
        return true;
      };
      auto spell = [&](ArrayRef<std::string> parts) {
        if (!payload) return message(".{0}", enumCase->name);
        return message(enumCase->params.size() > 1 && parts[0][0] == '(' ? ".{0}{1}" : ".{0}({1})",
                       enumCase->name, parts[0]);
      };
      std::vector<Row>& matching = rowsOf[enumCase];
      llvm::append_range(matching, general);
      addMissed(matching, width, 1, expand, spell, all);
    }
    return all;
  }

  /// Adds what `rows` miss among the values of one constructor, which has `arity` parts. `expand` pushes the
  /// parts of a pattern for it, or returns false for any other pattern.
  void addMissed(ArrayRef<Row> rows, size_t width, size_t arity,
                 function_ref<bool(const Pattern*, Row&)> expand,
                 function_ref<std::string(ArrayRef<std::string>)> spell, std::vector<Missed>& all) {
    if (all.size() >= maxReported) return;
    std::vector<Row> narrowed;
    for (Row row : rows) {
      const Pattern* head = row.pop_back_val();
      if (!head) row.append(arity, nullptr);
      if (!head || expand(head, row)) narrowed.push_back(std::move(row));
    }
    for (Missed& value : missed(narrowed, width - 1 + arity)) {
      std::string text = spell(ArrayRef(value).take_back(arity));
      value.pop_back_n(arity);
      value.push_back(std::move(text));
      all.push_back(std::move(value));
    }
  }

  Sema& sema;
  TypeContext& types;
  size_t work = 0;
};

class SwitchChecker final : public Checker {
 public:
  using Checker::Checker;

  void visitStmt(Stmt& stmt) override {
    Checker::visitStmt(stmt);
    if (auto* choice = dyn_cast<SwitchStmt>(&stmt)) check(*choice);
    if (auto* attempt = dyn_cast<DoStmt>(&stmt)) warnOfRepeats(attempt->catches);
  }

 private:
  /// The values that `pattern` matches, or nothing if they are not plain to see.
  std::string spelling(const Pattern* pattern) {
    if (!pattern || isa<WildcardPattern, VariablePattern>(pattern)) return "_";
    if (const auto* enumCase = dyn_cast<EnumCasePattern>(pattern)) {
      std::string payload = spelling(enumCase->payload);
      return payload.empty()
                 ? ""
                 : message(payload == "_" ? ".{0}" : ".{0}({1})", enumCase->enumCase->name, payload);
    }
    if (const auto* tuple = dyn_cast<TuplePattern>(pattern)) {
      auto parts =
          llvm::map_to_vector(tuple->elements, [&](const auto& each) { return spelling(each.pattern); });
      return llvm::is_contained(parts, "") ? "" : "(" + llvm::join(parts, ", ") + ")";
    }
    const auto* test = dyn_cast<ExprPattern>(pattern);
    const auto* match = test ? dyn_cast<InvokeExpr>(test->test) : nullptr;
    const Expr* value = match && isInLibrary(*match->callee) ? match->arguments[0] : nullptr;
    if (const auto* number = dyn_cast_or_null<IntegerLiteralExpr>(value))
      return message(number->isNegative ? "-{0}" : "{0}", number->digits);
    if (const auto* number = dyn_cast_or_null<FloatLiteralExpr>(value))
      return message(number->isNegative ? "-{0}" : "{0}", number->digits);
    if (const auto* text = dyn_cast_or_null<StringLiteralExpr>(value)) return message("\"{0}\"", text->value);
    if (const auto* boolean = dyn_cast_or_null<BooleanLiteralExpr>(value))
      return boolean->value ? "true" : "false";
    return "";
  }

  void warnOfRepeats(ArrayRef<CaseClause> clauses) {
    llvm::StringSet<> seen;
    for (const CaseClause& clause : clauses) {
      for (const CaseItem& item : clause.items) {
        std::string value = spelling(item.pattern);
        if (clause.isDefault || clause.isUnknown) continue;
        if (seen.contains("_"))
          diagnostics.warning(item.pattern->loc, "an earlier case already matches every value");
        else if (seen.contains(value))
          diagnostics.warning(item.pattern->loc, "an earlier case already matches '{0}'", value);
        if (!value.empty() && !item.guard) seen.insert(value);
      }
    }
  }

  void check(const SwitchStmt& choice) {
    warnOfRepeats(choice.cases);
    Type subject = choice.subject->type;
    const CaseClause* last = choice.cases.empty() ? nullptr : &choice.cases.back();
    if (last && last->isDefault && !last->isUnknown) {
      if (choice.cases.size() > 1 && isExhaustive(sema, subject, choice.cases.drop_back()))
        diagnostics.warning(last->loc, "default will never be executed");
      return;
    }
    Coverage coverage(sema);
    std::vector<Missed> missed = coverage.missedBy(subject, choice.cases);
    bool hasFallback = last && last->isUnknown;
    if (missed.empty()) {
      if (coverage.isTooComplex() && !hasFallback)
        diagnostics.error(choice.loc,
                          "this switch has too many cases to prove exhaustive; add a default clause");
      return;
    }
    // `@unknown default` stands for cases, so it does not excuse a subject that has none.
    bool hasCases = isa<TupleType>(subject) || subject == sema.types.known(Known::Bool) ||
                    (subject->nominal() && subject->nominal()->isEnum());
    bool isExcused = hasFallback && hasCases;
    Diagnostic& report = isExcused ? diagnostics.warning(choice.loc, "switch must be exhaustive")
                                   : diagnostics.error(choice.loc, "switch must be exhaustive");
    for (const Missed& value : missed)
      report.note(choice.loc, value[0] == "_" ? "add a default clause" : "add missing case: '{0}'", value[0]);
    if (!last || hasFallback) return;
    std::string patterns =
        llvm::join(llvm::map_range(missed, [](const Missed& value) { return value[0]; }), ", ");
    SourceLoc end = last->body->closingBrace;
    report.fixIt({end, end}, patterns == "_" ? "default: break " : "case " + patterns + ": break ");
  }
};

}  // namespace

bool isExhaustive(Sema& sema, Type subject, ArrayRef<CaseClause> clauses) {
  Coverage coverage(sema);
  return coverage.missedBy(subject, clauses).empty() && !coverage.isTooComplex();
}

std::unique_ptr<Checker> makeSwitchChecker(Sema& sema, Decl& owner) {
  return std::make_unique<SwitchChecker>(sema);
}

}  // namespace apus::usage
