// Turns each `assign` into an initialisation or an overwrite, and makes each `destroy_addr` destroy only what
// is there. An element whose state depends on the path taken gets a flag.
#include "check/definite.h"
#include "sil/cfg.h"

namespace apus::definite {

using sil::Inst;
using sil::Opcode;
using sil::Value;

namespace {

class Rewriter {
 public:
  Rewriter(TypeContext& types, sil::Function& function, Facts& facts)
      : types(types), facts(facts), builder(types, function), flags(facts.elements.size()) {}

  void run() {
    settleMovables();
    for (const Access& access : facts.accesses) addFlags(access);
    for (const Access& access : facts.accesses) updateFlags(access);
    for (const Access& access : facts.accesses) resolve(access);
    for (const Variable& variable : facts.variables) {
      Value* memory = variable.mark->operand(0);
      bool isSlot = variable.kind() == Mark::Movable && !types.context.options.debugInfo;
      variable.mark->replaceAllUsesWith(memory);
      variable.mark->erase();
      if (isSlot) forwardOnlyStore(*cast<Inst>(memory));
    }
  }

 private:
  static bool isQuery(const Access& access) {
    return access.action == Action::Event && access.event() == InitEvent::IsComplete;
  }

  /// Destroys a movable variable on each edge that loses it, after which it is never in doubt.
  void settleMovables() {
    DenseMap<std::pair<sil::Block*, unsigned>, sil::Block*> edges;
    for (const Loss& loss : llvm::reverse(facts.losses)) {
      if (!needsDestroying(loss.element)) continue;
      Inst& branch = loss.from->terminator();
      sil::Block*& edge = edges[{loss.from, loss.successor}];
      if (!edge)
        edge = branch.opcode == Opcode::Br ? loss.from : sil::splitEdge(types, branch, loss.successor);
      builder.moveBefore(edge->terminator());
      destroy(loss.variable, facts.elements[loss.element]);
    }
    for (Access& access : facts.accesses) {
      if (access.action == Action::Take) access.inst->flag = false;
      if (facts.variables[access.variable].isMovable())
        std::ranges::replace(access.before, State::Maybe, State::Empty);
    }
  }

  /// A variable that is only set and then consumed needs no memory, so a generic function costs no more for
  /// accepting what cannot be copied.
  static void forwardOnlyStore(Inst& slot) {
    Inst* store = nullptr;
    for (const sil::Use* use : slot.uses()) {
      Opcode opcode = use->user->opcode;
      if (opcode == Opcode::StoreInit && !store)
        store = use->user;
      else if (opcode != Opcode::LoadTake && opcode != Opcode::DestroyAddr && opcode != Opcode::DeallocStack)
        return;
    }
    if (!store) return;
    Value* value = store->operand(0);
    for (sil::Use* use : slot.uses()) {
      Inst& user = *use->user;
      if (user.opcode == Opcode::DestroyAddr) {
        user.opcode = Opcode::DestroyValue;
        use->set(value);
      } else {
        user.replaceAllUsesWith(value);
        user.erase();
      }
    }
    slot.erase();
  }

  bool needsDestroying(unsigned element) const {
    Type type = facts.elements[element].type;
    return type && !sil::isTrivial(types, type);
  }

  Value* bit(bool value) { return builder.integer(types.builtinInteger(1), APInt(1, value ? 1 : 0)); }

  void addFlags(const Access& access) {
    bool destroys = access.action == Action::Store || access.action == Action::Destroy;
    for (auto [index, state] : llvm::zip(access.span.indices(), access.before)) {
      if (state != State::Maybe || flags[index] || !(isQuery(access) || (destroys && needsDestroying(index))))
        continue;
      builder.moveBefore(builder.function.entry().insts.front());
      flags[index] = builder.allocStack(types.builtinInteger(1));
      for (sil::Block& block : builder.function.blocks) {
        Opcode end = block.terminator().opcode;
        if (end != Opcode::Return && end != Opcode::Throw && end != Opcode::Unwind) continue;
        builder.moveBefore(block.terminator());
        builder.emit(Opcode::DeallocStack, nullptr, flags[index]);
      }
    }
  }

  void updateFlags(const Access& access) {
    std::optional<State> after = access.after();
    if (!after) return;
    for (unsigned index : access.span.indices()) {
      if (!flags[index]) continue;
      builder.moveAfter(*access.inst);
      builder.storeInit(bit(after == State::Full), flags[index]);
    }
  }

  void resolve(const Access& access) {
    Inst& inst = *access.inst;
    if (access.action == Action::Event) {
      if (isQuery(access)) inst.replaceAllUsesWith(answer(access));
      inst.erase();
    } else if (inst.opcode == Opcode::Assign) {
      bool overwrites =
          access.action == Action::Change || (access.isAll(State::Full) && !access.before.empty());
      if (!overwrites) destroyElements(access);
      inst.opcode = overwrites ? Opcode::StoreAssign : Opcode::StoreInit;
      inst.flag = false;
    } else if (access.action == Action::Destroy && !access.isAll(State::Full)) {
      destroyElements(access);
      inst.erase();
    }
  }

  Value* answer(const Access& access) {
    builder.moveBefore(*access.inst);
    Value* result = bit(!llvm::is_contained(access.before, State::Empty));
    for (auto [index, state] : llvm::zip(access.span.indices(), access.before)) {
      if (state != State::Maybe) continue;
      result =
          builder.builtin(sil::BuiltinId::And, result->type,
                          {result, builder.load(Opcode::LoadCopy, flags[index])}, types.intern(result->type));
    }
    return result;
  }

  void destroyElements(const Access& access) {
    for (auto [index, state] : llvm::zip(access.span.indices(), access.before)) {
      if (state == State::Empty || !needsDestroying(index)) continue;
      builder.moveBefore(*access.inst);
      if (state == State::Full) {
        destroy(access.variable, facts.elements[index]);
        continue;
      }
      Value* isFull = builder.load(Opcode::LoadCopy, flags[index]);
      sil::Block& head = *access.inst->block;
      sil::Block& rest = *sil::splitBefore(*access.inst);
      sil::Block& full = *builder.function.addBlockAfter(head);
      builder.moveToEnd(head);
      builder.condBr(isFull, full, rest);
      builder.moveToEnd(full);
      destroy(access.variable, facts.elements[index]);
      builder.br(rest);
    }
  }

  void destroy(unsigned variable, const Element& element) {
    Value* address = facts.variables[variable].mark;
    if (!address->isAddress) address = builder.refElementAddr(address, *element.field);
    for (unsigned step : element.steps) address = builder.project(address, step);
    builder.emit(Opcode::DestroyAddr, nullptr, address);
  }

  TypeContext& types;
  Facts& facts;
  sil::Builder builder;
  std::vector<Value*> flags;
};

}  // namespace

void rewrite(TypeContext& types, sil::Function& function, Facts& facts) {
  Rewriter(types, function, facts).run();
}

}  // namespace apus::definite
