// The layer under `Emitter`: blocks, and the stack of cleanups that each way out of a scope runs.
#pragma once

#include "sil/builder.h"

namespace apus::silgen {

using sil::Block;
using sil::Entry;
using sil::Opcode;
using sil::Ref;
using sil::Value;

/// A value or address that is valid until its scope ends. If it has a cleanup it is owned, and can be taken.
struct Managed {
  static constexpr size_t noCleanup = ~size_t{0};

  Value* value = nullptr;
  size_t cleanup = noCleanup;

  bool isOwned() const { return cleanup != noCleanup; }
  Type type() const { return value->type; }
};

/// What every way out of a scope must do: apply `opcode` to `value`, or run `action`.
struct Cleanup {
  Opcode opcode{};
  Value* value = nullptr;
  std::function<void()> action;
  bool isActive = true;
  Block* unwind = nullptr;  ///< Takes an error, runs this and the cleanups below, and goes to the handler.
};

/// Where a jump goes, and how many cleanups are still pending there.
struct Destination {
  Block* block = nullptr;
  size_t depth = 0;

  explicit operator bool() const { return block != nullptr; }
};

class FlowEmitter {
 protected:
  FlowEmitter(TypeContext& types, sil::Function& function)
      : types(types), diagnostics(types.context.diagnostics), function(function), builder(types, function) {}

  /// Runs the cleanups that were pushed during its life.
  class Scope {
   public:
    explicit Scope(FlowEmitter& emitter) : emitter(emitter), depth(emitter.cleanups.size()) {}
    Scope(const Scope&) = delete;
    ~Scope() {
      if (isOpen) emitter.popCleanups(depth);
    }

    /// Ends the scope, and returns `result` as a value of the enclosing one.
    Managed finish(Managed result);
    /// Leaves its cleanups to the enclosing scope.
    void merge() { isOpen = false; }

   private:
    FlowEmitter& emitter;
    size_t depth;
    bool isOpen = true;
  };

  Block& newBlock();
  Block& newBlock(Type argument);
  void enter(Block& block);
  /// Emits `body` into a new block that ends in a terminator, and comes back.
  Block& outOfLine(function_ref<void()> body);
  bool isReachable() const { return builder.block() != nullptr; }
  /// An expression always has a block to go on in, even one that nothing reaches.
  void ensureBlock();
  Destination destination(Block& block) const { return {&block, cleanups.size()}; }
  void jump(Destination to, ArrayRef<Value*> arguments = {});
  /// A block that a conditional branch can name in order to jump.
  Block& exitTo(Destination to);
  /// Continues in `next` if control can reach here.
  void flowInto(Block& next, ArrayRef<Value*> arguments = {});
  void emitThrow(Value* error);
  void trap(StringRef text);

  Managed own(Value* value);
  /// Returns an owned value that is now the caller's to consume.
  Value* take(Managed value);
  void discard(Managed value);
  size_t pushCleanup(Opcode opcode, Value* value);
  size_t pushCleanup(std::function<void()> action);
  void cancelCleanup(size_t index);
  /// Undoes `cancelCleanup`, for another path.
  void restoreCleanup(size_t index);
  void runCleanup(size_t index, bool isUnwinding);
  void runCleanups(size_t depth, bool isUnwinding = false);
  void popCleanups(size_t depth);
  bool hasCleanups(size_t depth) const;
  /// Holds `value` on the stack until the scope ends, when `finish` must consume it.
  Value* temporary(Value* value, std::function<void(Value*)> finish);

  bool isTrivial(Type type) { return sil::isTrivial(types, type); }

  TypeContext& types;
  Diagnostics& diagnostics;
  sil::Function& function;
  sil::Builder builder;

  std::vector<Cleanup> cleanups;
  /// The copyable parameters that are marked `borrowing`, which only `copy` may copy.
  llvm::SmallDenseMap<Value*, VarDecl*, 2> onlyBorrowed;
  Destination handler;  ///< Takes an error. Null where nothing can throw.
  /// Throwing paths cannot share their cleanups if some may have consumed a variable that others have not.
  bool sharesUnwinding = true;
};

}  // namespace apus::silgen
