// Walks the dominator tree, reusing the result of an equal instruction above, and folding the branches and
// checks that a branch or check above has already decided.
#include "llvm/ADT/ScopedHashTable.h"
#include "opt/pass.h"

namespace apus::opt {
namespace {

struct SameComputation : llvm::DenseMapInfo<Inst*> {
  static unsigned getHashValue(const Inst* inst) {
    llvm::hash_code hash =
        llvm::hash_combine(inst->opcode, inst->type, inst->index, inst->function, inst->builtin);
    if (inst->integer) hash = llvm::hash_combine(hash, *inst->integer);
    if (inst->opcode == Opcode::GlobalAddr) hash = llvm::hash_combine(hash, inst->decl);
    for (const Use& use : inst->operands) hash = llvm::hash_combine(hash, use.value);
    return hash;
  }

  static bool isEqual(const Inst* a, const Inst* b) {
    if (a == b) return true;
    if (a == getEmptyKey() || a == getTombstoneKey() || b == getEmptyKey() || b == getTombstoneKey())
      return false;
    auto fields = [](const Inst* inst) {
      return std::tie(inst->opcode, inst->type, inst->index, inst->function, inst->builtin, inst->decl,
                      inst->slot, inst->typeOperand, inst->substitutions);
    };
    return fields(a) == fields(b) && (!a->integer || *a->integer == *b->integer) &&
           llvm::equal(a->operands, b->operands,
                       [](const Use& x, const Use& y) { return x.value == y.value; });
  }
};

class Walker {
 public:
  explicit Walker(PassContext& context) : context(context) {}

  bool run(Function& function) {
    Dominators dominators(function);
    struct Level {
      Level(Walker& walker, ArrayRef<Block*> children)
          : computations(walker.computations), decisions(walker.decisions), children(children) {}
      Computations::ScopeTy computations;
      Decisions::ScopeTy decisions;
      ArrayRef<Block*> children;
    };
    std::deque<Level> path;
    auto enter = [&](Block& block) {
      path.emplace_back(*this, dominators.children(block));
      if (ArrayRef<Block*> sources = dominators.predecessors.of(block); sources.size() == 1)
        learnFromEdge(sources[0]->terminator(), block);
      for (Inst& inst : llvm::make_early_inc_range(block.insts)) visit(inst);
    };
    enter(function.entry());
    while (!path.empty()) {
      if (path.back().children.empty())
        path.pop_back();
      else
        enter(*path.back().children.consume_front());
    }
    for (auto [branch, target] : decided) replaceWithBranch(context.types, *branch, *target);
    if (!decided.empty()) removeUnreachableBlocks(function);
    return changed || !decided.empty();
  }

 private:
  using Computations = llvm::ScopedHashTable<Inst*, Inst*, SameComputation>;
  using Decisions = llvm::ScopedHashTable<Value*, uint64_t>;

  void learnFromEdge(Inst& terminator, Block& block) {
    size_t position = llvm::find(terminator.successors, &block) - terminator.successors.begin();
    if (terminator.opcode == Opcode::CondBr)
      decisions.insert(terminator.operand(0), position == 0 ? 1 : 0);
    else if (position < terminator.cases.size())
      decisions.insert(terminator.operand(0), terminator.cases[position]);
  }

  bool isRepeatable(Inst& inst) {
    bool readsClass = inst.opcode == Opcode::TypeId || inst.opcode == Opcode::ClassMethod ||
                      inst.opcode == Opcode::IsSubclass || inst.opcode == Opcode::ValueMetatype;
    if (readsClass && context.program.changesClasses) return false;
    if (inst.opcode == Opcode::TypeId) return !inst.operand(0)->isAddress;
    if (inst.opcode == Opcode::Once || inst.opcode == Opcode::CondFail) return true;
    // Each use of a function counts as a reference, and one that is shared would hide that.
    if (inst.effects() != Effects::None || inst.opcode == Opcode::StringLiteral ||
        inst.opcode == Opcode::FunctionRef)
      return false;
    // Sharing a value that is built from references would only lengthen their lives.
    return !context.isCounted(inst) || isProjection(inst);
  }

  void visit(Inst& inst) {
    if (isDecision(inst) && decisions.count(inst.operand(0))) {
      if (Block* target = successorFor(inst, decisions.lookup(inst.operand(0))))
        decided.emplace_back(&inst, target);
    } else if (isRepeatable(inst)) {
      Inst* earlier = computations.lookup(&inst);
      if (!earlier) return computations.insert(&inst, &inst);
      changed |= context.isCounted(inst) || inst.opcode == Opcode::TypeId;
      replace(inst, earlier);
    }
  }

  PassContext& context;
  Computations computations;
  Decisions decisions;
  SmallVector<std::pair<Inst*, Block*>> decided;
  bool changed = false;
};

}  // namespace

bool shareCommonValues(PassContext& context, Function& function) { return Walker(context).run(function); }

}  // namespace apus::opt
