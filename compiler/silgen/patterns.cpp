// Pattern matching. The items of a `switch` are tried in order, but a run of items that each begin by testing
// an enum's case or an integer shares one switch instruction.
#include "llvm/ADT/ScopeExit.h"
#include "silgen/emitter.h"

namespace apus::silgen {

namespace {

Pattern& withoutType(Pattern& pattern) {
  auto* typed = dyn_cast<TypedPattern>(&pattern);
  return typed ? withoutType(*typed->pattern) : pattern;
}

/// The entry of a switch instruction that selects `pattern`, if there is one.
std::optional<uint64_t> keyOf(TypeContext& types, Pattern& pattern) {
  if (auto* enumCase = dyn_cast<EnumCasePattern>(&pattern)) return enumCase->enumCase->index;
  auto* test = dyn_cast<ExprPattern>(&pattern);
  const BuiltinType* builtin = test && test->expr ? types.wrappedBuiltin(test->type) : nullptr;
  if (!builtin || builtin->builtin != BuiltinKind::Integer || builtin->bits > 64) return std::nullopt;
  if (auto* truth = dyn_cast<BooleanLiteralExpr>(test->expr)) return truth->value ? 1 : 0;
  auto* integer = dyn_cast<IntegerLiteralExpr>(test->expr);
  return integer ? std::optional(integer->value()->trunc(builtin->bits).getZExtValue()) : std::nullopt;
}

SmallVector<VarDecl*, 4> variablesOf(const CaseItem& item) {
  SmallVector<VarDecl*, 4> variables;
  forEachVariable(*item.pattern, [&](VarDecl& variable) { variables.push_back(&variable); });
  return variables;
}

}  // namespace

struct Emitter::CaseDispatch {
  struct Row {
    size_t clause;
    const CaseItem* item;
  };

  ArrayRef<CaseClause> clauses;
  Managed subject;
  Destination done;
  size_t depth;
  bool isSwitch;  ///< Rather than a `catch`, which `fallthrough` passes over.
  std::vector<Row> rows;
  /// For each clause that can be entered in several ways, a block that takes its variables.
  std::vector<Block*> sharedBodies;
  size_t current = 0;
};

void Emitter::distribute(Pattern& pattern, Managed value, function_ref<void(VarDecl&, Managed)> receive) {
  Pattern& plain = withoutType(pattern);
  if (auto* binding = dyn_cast<VariablePattern>(&plain)) return receive(*binding->variable, value);
  auto* tuple = dyn_cast<TuplePattern>(&plain);
  if (!tuple) return discard(value);
  for (auto [element, part] : llvm::zip(tuple->elements, destructure(value)))
    distribute(*element.pattern, part, receive);
}

void Emitter::match(Pattern& pattern, Managed value, Destination mismatch) {
  switch (pattern.kind) {
    case PatternKind::Wildcard: return discard(value);
    case PatternKind::Variable: return bind(*cast<VariablePattern>(pattern).variable, value);
    case PatternKind::Typed: return match(*cast<TypedPattern>(pattern).pattern, value, mismatch);
    case PatternKind::Tuple:
      for (auto [element, part] : llvm::zip(cast<TuplePattern>(pattern).elements, destructure(value)))
        match(*element.pattern, part, mismatch);
      return;
    case PatternKind::EnumCase: {
      auto& enumCase = cast<EnumCasePattern>(pattern);
      requireCase(value.value, *enumCase.enumCase, exitTo(mismatch));
      return matchPayload(enumCase, value, mismatch);
    }
    case PatternKind::Cast: {
      auto& test = cast<CastPattern>(pattern);
      Managed attempt = tryCast(value.value, lowering.lower(test.target));
      Managed result = unwrap(attempt, exitTo(mismatch));
      return test.pattern ? match(*test.pattern, result, mismatch) : discard(result);
    }
    case PatternKind::Expr: {
      auto& test = cast<ExprPattern>(pattern);
      std::optional<uint64_t> key = keyOf(types, pattern);
      if (!key) {
        bind(*test.subject, value);
        return require(*test.test, mismatch);
      }
      Block& matched = newBlock();
      Block& otherwise = exitTo(mismatch);
      builder.emit(Opcode::SwitchValue, nullptr, builder.project(value.value, 0),
                   {.cases = sema.context.arena.list({*key})}, {&matched, &otherwise});
      return enter(matched);
    }
  }
}

void Emitter::matchPayload(EnumCasePattern& pattern, Managed value, Destination mismatch) {
  if (!pattern.payload || isa<WildcardPattern>(pattern.payload)) return discard(value);
  match(*pattern.payload, payloadOf(value, *pattern.enumCase), mismatch);
}

void Emitter::require(Expr& condition, Destination otherwise) {
  Block& holds = newBlock();
  emitBranch(condition, holds, exitTo(otherwise));
  enter(holds);
}

void Emitter::emitConditions(ArrayRef<Condition> conditions, Destination otherwise) {
  for (const Condition& condition : conditions) {
    if (condition.pattern) {
      Managed value = emitScoped(*condition.value);
      if (isNoncopyable(value.type()) && !variablesOf({condition.pattern}).empty()) value = move(value);
      match(*condition.pattern, value, otherwise);
    } else {
      require(*condition.value, otherwise);
    }
  }
}

void Emitter::emitCases(ArrayRef<CaseClause> clauses, Managed given, Destination done, bool isSwitch) {
  Value* subject = given.value;
  CaseDispatch dispatch{clauses, given, done, cleanups.size(), isSwitch};
  dispatch.sharedBodies.resize(clauses.size());
  for (auto [index, clause] : llvm::enumerate(clauses))
    for (const CaseItem& item : clause.items) dispatch.rows.push_back({index, &item});
  auto patternAt = [&](size_t row) -> Pattern& { return withoutType(*dispatch.rows[row].item->pattern); };

  for (size_t row = 0; row < dispatch.rows.size();) {
    Block& afterRun = newBlock();
    // Where each key goes on to be tested by its next item.
    std::map<uint64_t, Block*> pending;
    SmallVector<uint64_t, 8> keys;
    for (size_t next = row; next < dispatch.rows.size() && patternAt(next).kind == patternAt(row).kind;
         ++next) {
      std::optional<uint64_t> key = keyOf(types, patternAt(next));
      if (!key) break;
      keys.push_back(*key);
      if (!pending.contains(*key)) pending[*key] = &newBlock();
    }

    if (keys.empty()) {
      emitCaseItem(dispatch, row++, false, afterRun);
    } else {
      bool isEnum = isa<EnumCasePattern>(patternAt(row));
      auto successors = llvm::to_vector<8>(llvm::make_second_range(pending));
      if (!isEnum || pending.size() < sema.casesOf(*subject->type->nominal()).size())
        successors.push_back(&afterRun);
      auto cases = llvm::to_vector<8>(llvm::make_first_range(pending));
      builder.emit(isEnum ? Opcode::SwitchEnum : Opcode::SwitchValue, nullptr,
                   isEnum ? subject : builder.project(subject, 0), {.cases = sema.context.arena.copy(cases)},
                   successors);
      for (uint64_t key : keys) {
        enter(*pending[key]);
        pending[key] = &newBlock();
        emitCaseItem(dispatch, row++, true, *pending[key]);
      }
      for (auto [key, unmatched] : pending) {
        enter(*unmatched);
        builder.br(afterRun);
      }
    }
    enter(afterRun);
  }
}

void Emitter::emitCaseItem(CaseDispatch& dispatch, size_t row, bool isKeyMatched, Block& next) {
  auto [index, item] = dispatch.rows[row];
  const CaseClause& clause = dispatch.clauses[index];
  builder.loc = item->pattern->loc ? item->pattern->loc : clause.loc;
  auto emitClauseBody = [&] {
    SaveAndRestore inside(currentCases, dispatch.isSwitch ? &dispatch : currentCases);
    dispatch.current = index;
    emit(*clause.body);
    jump(dispatch.done);
  };

  // Each item takes an owned subject on its own path.
  Managed subject = dispatch.subject;
  llvm::scope_exit restore([&] {
    if (subject.isOwned()) restoreCleanup(subject.cleanup);
  });
  {
    Scope scope(*this);
    {
      Scope views(*this);
      Destination mismatch = destination(next);
      Pattern& pattern = withoutType(*item->pattern);
      {
        SaveAndRestore borrowing(isMatchingBorrowed, true);
        if (!isKeyMatched) {
          match(pattern, {subject.value}, mismatch);
        } else if (auto* enumCase = dyn_cast<EnumCasePattern>(&pattern)) {
          matchPayload(*enumCase, {subject.value}, mismatch);
        }
      }
      if (item->guard) require(*item->guard, mismatch);
      if (!subject.isOwned()) views.merge();
    }
    if (subject.isOwned()) bindMatched(*item->pattern, own(take(subject)));
    if (clause.items.size() == 1 && !dispatch.sharedBodies[index]) return emitClauseBody();
    enterSharedBody(*item, index, dispatch);
  }
  if (item != &clause.items.back()) return;

  Scope scope(*this);
  Block& body = *dispatch.sharedBodies[index];
  enter(body);
  auto values = llvm::map_to_vector<4>(body.arguments, [&](Value* argument) { return own(argument); });
  for (auto [variable, value] : llvm::zip(variablesOf(clause.items[0]), values)) bind(*variable, value);
  emitClauseBody();
}

void Emitter::enterSharedBody(const CaseItem& from, size_t clause, CaseDispatch& dispatch) {
  auto wanted = variablesOf(dispatch.clauses[clause].items[0]);
  Block*& body = dispatch.sharedBodies[clause];
  if (!body) {
    body = &newBlock();
    for (VarDecl* variable : wanted) body->addArgument(lowering.storedType(*variable));
  }
  auto bound = variablesOf(from);
  SmallVector<Value*, 4> values;
  for (VarDecl* variable : wanted) {
    VarDecl* namesake = *llvm::find_if(bound, [&](VarDecl* each) { return each->name == variable->name; });
    values.push_back(take(load({{bindingOf(*namesake).value}})));
  }
  jump({body, dispatch.depth}, values);
}

void Emitter::emitFallthrough() {
  size_t current = currentCases->current;
  enterSharedBody(currentCases->clauses[current].items[0], current + 1, *currentCases);
}

}  // namespace apus::silgen
