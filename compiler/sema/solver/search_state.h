// What one line of search has decided, kept so that it can be undone or done again.
#pragma once

#include "sema/solver/constraint.h"

namespace apus {

struct SearchState {
  /// What a variable is the type of, where that limits what it can be.
  enum class Origin : uint8_t {
    Plain,
    Literal,
    Closure,
    KeyPath,
    ImplicitMember,
    LiteralArithmetic,  ///< Such as `1 + 2`: like a literal, it takes its type from its context.
    Element,            ///< Of a collection literal: it may fall back to `Any`.
  };

  struct Variable {
    Type type = nullptr;
    Type binding = nullptr;
    Origin origin = Origin::Plain;
    Expr* expr = nullptr;
  };

  struct Mark {
    size_t bindings, choices;
    Score score;
  };

  /// What solving a part did, so that it can be done again.
  struct Outcome {
    std::vector<std::pair<unsigned, Type>> bindings;
    std::vector<Choice> choices;
    Score score;
  };

  Mark mark() const { return {trail.size(), choices.size(), score}; }

  void undo(const Mark& to) {
    for (unsigned id : ArrayRef(trail).drop_front(to.bindings)) variables[id].binding = nullptr;
    trail.resize(to.bindings);
    choices.resize(to.choices);
    score = to.score;
    hasFailed = false;
  }

  void replay(const Outcome& outcome) {
    for (auto [id, type] : outcome.bindings) {
      variables[id].binding = type;
      trail.push_back(id);
    }
    llvm::append_range(choices, outcome.choices);
    score += outcome.score;
  }

  std::vector<Variable> variables;
  std::vector<unsigned> trail;  ///< The variables that are bound, in order.
  std::vector<Choice> choices;
  Score score;
  bool hasFailed = false;
};

}  // namespace apus
