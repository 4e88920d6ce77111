// Finds the integers that are known before the program runs, to fold the branches on them and to reject
// arithmetic that is certain to trap. It interprets calls of transparent functions rather than inlining them,
// so it knows nothing of `Int` but what the library says, and leaves no more code than it found.
#include "check/passes.h"
#include "sil/cfg.h"
#include "sil/fold.h"

namespace apus {
namespace {

using sil::Block;
using sil::Function;
using sil::Inst;
using sil::Opcode;
using sil::Value;

/// What is known of a value. Null is nothing.
struct Constant {
  std::optional<APInt> integer;
  SmallVector<Constant*, 2> parts;  ///< Of a struct or tuple; or, of a variable's address, its contents.
  Constant* whole = nullptr;        ///< For the address of a field, that of what it is in.
  unsigned index = 0;
};

Constant* partOf(const Constant* aggregate, unsigned index) {
  return aggregate && index < aggregate->parts.size() ? aggregate->parts[index] : nullptr;
}

Constant* load(const Constant* address) {
  return address && address->whole ? partOf(load(address->whole), address->index) : partOf(address, 0);
}

/// The integer that is, or is wrapped by, `constant`; or null.
const APInt* integerIn(const Constant* constant) {
  while (constant && constant->parts.size() == 1) constant = constant->parts[0];
  return constant && constant->integer ? &*constant->integer : nullptr;
}

/// Whether nothing can change the variable at `address` but the stores and calls that name it.
bool isTrackable(const Value& address) {
  return llvm::all_of(address.uses(), [](const sil::Use* use) {
    switch (use->user->opcode) {
      case Opcode::StructElementAddr:
      case Opcode::TupleElementAddr:
      case Opcode::BeginAccess: return isTrackable(*use->user);
      case Opcode::EndAccess:
      case Opcode::EndBorrow:
      case Opcode::LoadTake:
      case Opcode::LoadCopy:
      case Opcode::LoadBorrow:
      case Opcode::StoreInit:
      case Opcode::StoreAssign:
      case Opcode::Apply:
      case Opcode::DebugValue:
      case Opcode::DestroyAddr:
      case Opcode::DeallocStack: return true;
      default: return false;
    }
  });
}

class Evaluator {
 public:
  Evaluator(Lowering& lowering, Function& function)
      : lowering(lowering), sema(lowering.sema), function(function) {}

  void run() {
    Frame frame(function.valueCount);
    llvm::BitVector isLive(function.blockCount);
    isLive.set(function.entry().number);
    SmallVector<std::pair<Block*, SourceLoc>> notTaken;
    for (Block* block : sil::reversePostOrder(function)) {
      for (Constant* variable : filled) variable->parts[0] = nullptr;
      filled.clear();
      for (Inst& inst : llvm::make_early_inc_range(block->insts)) {
        // As in swiftc, nothing is known of a global, even one that lowering has made a local.
        bool namesGlobal = (inst.opcode == Opcode::DebugValue || inst.opcode == Opcode::AllocStack) &&
                           inst.decl && !inst.decl->parent;
        frame[inst.number] = namesGlobal ? nullptr : evaluate(inst, frame);
        if (!namesGlobal || inst.opcode != Opcode::DebugValue) continue;
        frame[inst.operand(0)->number] = nullptr;
        inst.erase();
      }
      Inst& branch = block->terminator();
      if (Block* taken = branch.opcode == Opcode::CondBr ? knownSuccessor(branch, frame) : nullptr) {
        notTaken.emplace_back(branch.successors[taken == branch.successors[0] ? 1 : 0], branch.loc);
        sil::replaceWithBranch(sema.types, branch, *taken);
      }
      if (isLive[block->number])
        for (Block* successor : block->successors()) isLive.set(successor->number);
    }
    if (notTaken.empty()) return;
    for (auto [block, condition] : notTaken) warnNeverExecuted(*block, condition, isLive);
    sil::removeUnreachableBlocks(function);
  }

 private:
  using Frame = std::vector<Constant*>;
  static constexpr unsigned maxDepth = 8, maxBlocks = 16;

  Constant* make(Constant constant) { return &constants.emplace_back(std::move(constant)); }

  void store(Constant* value, Constant* address) {
    if (!address) return;
    if (!address->whole) {
      filled.emplace_back(address)->parts[0] = value;
      return;
    }
    Constant* old = load(address->whole);
    Constant* changed = make(old ? *old : Constant());
    changed->parts.resize(std::max<size_t>(changed->parts.size(), address->index + 1));
    changed->parts[address->index] = value;
    store(changed, address->whole);
  }

  static Block* knownSuccessor(const Inst& branch, const Frame& frame) {
    if (branch.opcode == Opcode::Br) return branch.successors[0];
    const APInt* condition =
        branch.opcode == Opcode::CondBr ? integerIn(frame[branch.operand(0)->number]) : nullptr;
    return condition ? branch.successors[condition->isZero() ? 1 : 0] : nullptr;
  }

  Constant* evaluate(Inst& inst, const Frame& frame) {
    SmallVector<Constant*, 2> operands;
    for (const sil::Use& use : inst.operands) operands.push_back(frame[use.value->number]);

    switch (inst.opcode) {
      case Opcode::IntegerLiteral: return make({.integer = *inst.integer});
      case Opcode::Struct:
      case Opcode::Tuple: return make({.parts = operands});
      case Opcode::StructExtract:
      case Opcode::TupleExtract: return partOf(operands[0], inst.index);
      case Opcode::StructElementAddr:
      case Opcode::TupleElementAddr:
        return operands[0] ? make({.whole = operands[0], .index = inst.index}) : nullptr;
      case Opcode::AllocStack: return isTrackable(inst) ? make({.parts = {nullptr}}) : nullptr;
      case Opcode::CopyValue:
      case Opcode::BeginAccess: return operands[0];
      case Opcode::LoadCopy:
      case Opcode::LoadTake:
      case Opcode::LoadBorrow: return load(operands[0]);
      case Opcode::StoreInit:
      case Opcode::StoreAssign: store(operands[0], operands[1]); return nullptr;
      case Opcode::CondFail:
        if (const APInt* fails = integerIn(operands[0]); fails && fails->isOne() && !failure) failure = &inst;
        return nullptr;
      case Opcode::Builtin: return evaluateBuiltin(inst, operands);
      case Opcode::Apply: return evaluateCall(inst, ArrayRef(operands).drop_front());
      default: return nullptr;
    }
  }

  Constant* evaluateBuiltin(const Inst& inst, ArrayRef<Constant*> operands) {
    SmallVector<APInt, 2> integers;
    for (const Constant* operand : operands) {
      if (!operand || !operand->integer) return nullptr;
      integers.push_back(*operand->integer);
    }
    std::optional<sil::FoldedInteger> folded = sil::foldBuiltin(inst, integers);
    if (!folded) return nullptr;
    Constant* value = make({.integer = folded->value});
    if (!folded->overflows) return value;
    return make({.parts = {value, make({.integer = APInt(1, *folded->overflows ? 1 : 0)})}});
  }

  Constant* evaluateCall(Inst& call, ArrayRef<Constant*> arguments) {
    Inst* reference = call.operand(0)->as(Opcode::FunctionRef);
    std::optional<Constant*> result;
    if (reference && isWorthFollowing(*reference, arguments)) {
      Arithmetic arithmetic = {*reference->function, call.loc, {}};
      for (const Constant* argument : arguments) arithmetic.operands.push_back(integerIn(argument));
      if (depth == 0) failure = nullptr;
      result = interpret(*reference->function, arguments);
      if (failure) result.reset();
      if (failure && depth == 0) reportTrap(arithmetic);
    }
    if (result) return *result;
    for (auto [argument, flags] : llvm::zip_equal(arguments, call.calleeType()->flags))
      if (flags.isInOut) store(nullptr, argument);
    return nullptr;
  }

  /// One known operand tells nothing, unless it is a zero that something may be divided by.
  bool isWorthFollowing(const Inst& reference, ArrayRef<Constant*> arguments) {
    Function& callee = *reference.function;
    if (depth == maxDepth || callee.inlining != sil::Inlining::Transparent ||
        !reference.substitutions.empty())
      return false;
    bool hasUnknown = false, hasZero = false;
    for (auto [argument, type] : llvm::zip_equal(arguments, callee.type->params())) {
      const APInt* integer = integerIn(argument);
      hasUnknown |= !integer && !isa<MetatypeType>(type);
      hasZero |= integer && integer->isZero();
    }
    return (!hasUnknown || hasZero) && canonicalise(lowering, callee) &&
           callee.stage == sil::Stage::Canonical && callee.isDefined();
  }

  /// Returns nothing if it cannot tell which way `callee` goes, or what it does with a variable.
  std::optional<Constant*> interpret(Function& callee, ArrayRef<Constant*> arguments) {
    SaveAndRestore deeper(depth, depth + 1);
    Frame frame(callee.valueCount);
    SmallVector<Constant*, 4> passed(arguments);
    Block* block = &callee.entry();
    for (Value* parameter : block->arguments)
      if (parameter->isAddress && !isTrackable(*parameter)) return std::nullopt;
    for (unsigned step = 0; block && step < maxBlocks; ++step) {
      for (auto [argument, constant] : llvm::zip(block->arguments, passed))
        frame[argument->number] = constant;
      for (Inst& inst : block->insts) frame[inst.number] = evaluate(inst, frame);
      Inst& exit = block->terminator();
      passed.clear();
      for (const sil::Use& use : exit.operands) passed.push_back(frame[use.value->number]);
      if (exit.opcode == Opcode::Return) return passed[0];
      block = knownSuccessor(exit, frame);
    }
    return std::nullopt;
  }

  /// A call, with its operands as they were before it.
  struct Arithmetic {
    const Function& callee;
    SourceLoc loc;
    SmallVector<const APInt*, 3> operands;
  };

  void reportTrap(const Arithmetic& call) {
    const auto* decl = dyn_cast<FuncDecl>(call.callee.ref.decl);
    if (!decl || !decl->isOperator) return;
    StringRef spelling = decl->name.text().take_front();
    Diagnostics& diagnostics = sema.context.diagnostics;
    bool isUnary = decl->params.size() == 1;
    const APInt* right = call.operands[isUnary ? 0 : 1];
    if ((spelling == "/" || spelling == "%") && right && right->isZero()) {
      diagnostics.error(call.loc, "division by zero");
      return;
    }
    if (!StringRef("+-*/%").contains(spelling) || !right || !call.operands[0]) return;
    Type type = call.callee.type->params()[0];
    auto& signedProtocol = cast<NominalDecl>(sema.libraryDecl("SignedInteger"));
    auto show = [&](const APInt* value) {
      return llvm::toString(*value, 10, sema.signatureOf(nullptr).conforms(type, signedProtocol));
    };
    diagnostics.error(call.loc, "'{0} {1} {2}' always overflows '{3}'",
                      isUnary ? "0" : show(call.operands[0]), spelling, show(right), type);
  }

  /// Lowering adds code of its own on each side of a branch, so only a later call shows that the user did.
  void warnNeverExecuted(Block& start, SourceLoc condition, llvm::BitVector& isSeen) {
    for (Block* block = &start; !isSeen[block->number]; block = block->successors()[0]) {
      isSeen.set(block->number);
      for (Inst& inst : block->insts) {
        if (!inst.isCall() || inst.loc <= condition) continue;
        // Code on the condition's own line is mostly an operand of `&&`, `||` or `?:`, skipped on purpose.
        const SourceManager& sources = sema.context.sources;
        if (sources.positionOf(inst.loc).line == sources.positionOf(condition).line) return;
        sema.context.diagnostics.warning(inst.loc, "will never be executed")
            .note(condition, "the condition always has the same value");
        return;
      }
      if (block->terminator().opcode != Opcode::Br) return;
    }
  }

  Lowering& lowering;
  Sema& sema;
  Function& function;

  std::deque<Constant> constants;
  SmallVector<Constant*> filled;  ///< The variables stored to in this block; the next may have other ways in.
  unsigned depth = 0;
  const Inst* failure = nullptr;  ///< The first check that failed in the call being interpreted.
};

}  // namespace

void propagateConstants(Lowering& lowering, Function& function) { Evaluator(lowering, function).run(); }

}  // namespace apus
