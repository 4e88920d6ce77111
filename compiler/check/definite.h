// Definite initialisation. Each marked variable is split into elements (its tuple elements and, for `self`,
// its stored properties), and one forward dataflow finds which of them hold values at each of its uses.
#pragma once

#include "check/check.h"
#include "llvm/ADT/Sequence.h"
#include "sil/builder.h"
#include "silgen/marks.h"

namespace apus::definite {

using silgen::InitEvent;
using silgen::Mark;

/// A part of a variable that is initialised on its own.
struct Element {
  std::string name;
  Type type = nullptr;  ///< Null for the superclass's part of `self`.
  bool isLet = false;
  VarDecl* field = nullptr;        ///< The stored property of `self` that it is, or is in.
  SmallVector<unsigned, 2> steps;  ///< The way to it from the mark, or from `field` in an object.
};

/// A run of elements.
struct Span {
  unsigned first = 0, count = 0;

  unsigned end() const { return first + count; }
  auto indices() const { return llvm::seq(first, end()); }
};

struct Variable {
  sil::Inst* mark;
  Span span;

  Mark kind() const { return static_cast<Mark>(mark->index); }
  /// If so, it needs no flags: where paths meet, it is destroyed on those that have not consumed it.
  bool isMovable() const { return kind() >= Mark::Movable && kind() <= Mark::DyingSelf; }
};

enum class Action : uint8_t {
  Declare,
  Read,
  Change,  ///< An `inout` access, or a store to part of an element.
  Store,
  Take,
  Destroy,
  Event,  ///< An `init_state`.
};

enum class State : uint8_t { Empty, Full, Maybe };

struct Access {
  sil::Inst* inst;
  unsigned variable;
  Span span;
  Action action;
  bool isWhole = false;          ///< It is of the mark itself.
  bool isInside = false;         ///< It is of only a part of one element.
  SmallVector<State, 4> before;  ///< For each element of `span`. Empty if nothing reaches it.

  InitEvent event() const { return static_cast<InitEvent>(inst->index); }
  bool isAll(State state) const {
    return llvm::all_of(before, [&](State each) { return each == state; });
  }
  /// What it leaves its elements as, if it changes them.
  std::optional<State> after() const;
};

/// An edge along which a movable variable's element has a value that the target cannot rely on.
struct Loss {
  sil::Block* from;
  unsigned successor;
  unsigned variable, element;
};

struct Facts {
  std::vector<Element> elements;
  std::vector<Variable> variables;
  std::vector<Access> accesses;
  std::vector<SmallVector<Access*, 2>> inBlock;  ///< In order, by block number.
  std::vector<Loss> losses;
};

/// Returns whether the function is free of errors.
bool diagnose(Diagnostics& diagnostics, const Facts& facts);
/// If `access` is wrong because its variable may have been consumed, reports that and returns true.
bool diagnoseMove(Diagnostics& diagnostics, const Facts& facts, const Access& access);
/// Replaces the instructions that only raw SIL may have.
void rewrite(TypeContext& types, sil::Function& function, Facts& facts);

}  // namespace apus::definite
