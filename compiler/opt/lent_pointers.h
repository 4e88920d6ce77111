#pragma once

#include <deque>

#include "opt/loops.h"
#include "opt/pass.h"

namespace apus::opt {

/// Follows the raw pointers that a function makes from its pinned values, to tell how long each value must
/// last. One that ends early leaves its buffer unique, so that this is changed in place:
///
///   let row = grid[y]
///   grid[y][x] = row[x - 1]
///
/// Values that may be the same reference, through aggregates and block arguments, form a *group*. A pointer
/// *escapes* where it goes out of sight, and from there on any use of raw memory may be a use of it.
class LentPointers {
 public:
  /// `function` must be renumbered.
  LentPointers(PassContext& context, Function& function, const Dominators& dominators,
               const llvm::BitVector& canExit);

  /// Whether `inst`, or a path from it that never returns, may use a pointer into `value`.
  bool mayUse(Inst& inst, Value& value);

 private:
  /// A block's rank, and an instruction's number.
  using Position = std::pair<unsigned, unsigned>;

  struct Group {
    SmallPtrSet<Inst*, 8> users;
    /// Nothing before this can run after an escape.
    Position firstEscape{UINT_MAX, 0};
    bool isUsedAtDeadEnd = false;
  };

  const Group& groupOf(Value& value);
  void visitMember(Value& member, Group& group, SetVector<Value*>& members, SetVector<Value*>& pointers);
  void visitPointer(Value& pointer, Group& group, SetVector<Value*>& pointers);
  void noteUser(Inst& user, Group& group);
  void noteEscape(Inst& user, Group& group);
  bool mayReturnPointer(Inst& call);
  bool mayHoldPointer(Type type);

  PassContext& context;
  const Dominators& dominators;
  const llvm::BitVector& canExit;
  /// By block number: the head of the outermost loop that it is in, if any.
  std::vector<Block*> outermostHeads;
  std::deque<Group> groups;
  DenseMap<Value*, Group*> groupsByValue;
  DenseMap<Type, bool> pointerHolders;
};

}  // namespace apus::opt
