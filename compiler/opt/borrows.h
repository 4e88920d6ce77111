#pragma once

#include "opt/lent_pointers.h"
#include "opt/live_range.h"

namespace apus::opt {

/// Decides, for each counted value of an erased function, whether it needs a count of its own.
///
/// What a call, an allocation or a move from memory gives is always *owned*. A load, a projection, an
/// aggregate or a block argument is *borrowed* if its *supports* hold for as long as it is needed: the owned
/// values that it comes from are still alive, and the memory that it comes from is undisturbed. All of these
/// start as borrowed, and become owned one at a time until the rest are safe.
class Borrows {
 public:
  /// `function` must be renumbered.
  Borrows(PassContext& context, Function& function, const Dominators& dominators,
          const llvm::BitVector& canExit);

  /// An instruction that needs a value to be alive.
  struct Need {
    Inst* user;
    Use* use;  ///< Null unless the value is itself the operand.
  };

  struct Facts {
    Value* value = nullptr;
    bool isOwned = false;
    bool isFlexible = false;  ///< It could be either owned or borrowed.
    bool isImmortal = false;
    bool isConsumed = false;  ///< It, or something that it is passed on to, is consumed on some path.
    SmallVector<Need, 4> needs;
    SmallVector<Inst*, 1> markers;
    llvm::SmallSetVector<Value*, 2> owners;  ///< If borrowed: the owned values among its supports.
    llvm::SmallSetVector<Value*, 2> memory;  ///< If borrowed: the addresses among them.
    std::unique_ptr<LiveRange> neededRange, markedRange;
  };

  /// Every counted value, with definitions before uses.
  MutableArrayRef<Facts> all() { return facts; }
  /// Null for a value that is not counted.
  Facts* factsOf(const Value* value);
  /// Whether the user takes over a count.
  bool consumes(const Use& use);
  /// Where the value is needed, or has a marker still to come.
  const LiveRange& markedRange(Facts& each);

 private:
  void add(Value& value);
  void findNeeds(Facts& each);
  void addNeedsOfMarkers(Facts& each, SmallVectorImpl<Inst*>& pending);
  Value* passesTo(const Use& use);
  void findConsumed();
  bool updateSupports(Facts& each);
  bool isSafe(Facts& each);
  bool isKeptAliveBy(Facts& each, Facts& owner);
  const LiveRange& neededRange(Facts& each);
  void trimRanges();

  PassContext& context;
  const SideEffects& effects;
  const Dominators& dominators;
  const llvm::BitVector& canExit;
  std::optional<LentPointers> pointers;
  std::vector<Facts> facts;
  std::vector<unsigned> positions;  ///< By value number: one more than the index in `facts`.
  SmallVector<Facts*> withRanges;
  size_t extentKept = 0;
  DenseSet<const void*> exposed;  ///< Families of `Location`.
};

}  // namespace apus::opt
