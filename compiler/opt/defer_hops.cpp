// Lets a loop that calls an actor stay on it from one call to the next:
//
//   %1 = hop %actor                %1 = hop %actor
//   ...                            ...
//   hop %1                   =>    hopLazily %1
//   add; cond_br loop, exit        add; cond_br loop, exit
//   exit: print                    exit: finishHop; print
//
// Until the next hop or `finishHop`, the task may be on either executor. So what lies between must be short,
// and touch nothing that an actor could own. The runtime leaves at once if another task wants the actor.
#include "opt/loops.h"
#include "opt/pass.h"

namespace apus::opt {
namespace {

constexpr StringRef hopName = "apus_hop", lazyHopName = "apus_hopLazily", finishName = "apus_finishHop";

bool calls(const Inst& inst, StringRef name) {
  Function* callee = inst.opcode == Opcode::Apply ? directCallee(inst) : nullptr;
  return callee && callee->isExternal && callee->name == name;
}

bool isHop(const Inst& inst) {
  return calls(inst, hopName) || calls(inst, lazyHopName) || calls(inst, finishName);
}

/// Whether no other task can change what is at `address`.
bool isSteady(Value* address) {
  Location location(address);
  return location.isConstant() || location.root->as(Opcode::AllocStack) ||
         (location.owner() && isStorageClass(location.owner()->type));
}

bool isActorOrQueue(Type type) {
  NominalDecl* decl = type->nominal();
  return decl && (decl->isActor || (isInLibrary(*decl) && decl->name == "_ActorQueue"));
}

bool canRunAnywhere(Inst& inst) {
  switch (inst.opcode) {
    case Opcode::Br:
    case Opcode::CondBr:
    case Opcode::SwitchEnum:
    case Opcode::SwitchValue:
    case Opcode::CondFail:
    case Opcode::Trap:
    case Opcode::Unreachable:
    case Opcode::DestroyValue: return true;
    case Opcode::LoadCopy: return isSteady(inst.operand(0));
    // An actor's `deinit` runs wherever its last reference happens to end.
    case Opcode::FixLifetime: return isActorOrQueue(inst.operand(0)->type);
    default: return inst.effects() == Effects::None;
  }
}

/// The code that can run between one hop and the next.
class Stretch {
 public:
  Stretch(Inst& hop, const Loops& loops) : loops(loops), depth(loops.depth(*hop.block)) {
    follow(*std::next(hop.getIterator()));
  }

  /// Whether it has no loop, is small, and can lead to another hop without leaving the loop that it is in.
  bool isWorthwhile() const { return isShort && reachesHop; }

  /// The first instructions that need the right executor.
  SetVector<Inst*> ends;

 private:
  void follow(Inst& first) {
    constexpr unsigned longest = 200;
    for (Inst& inst : llvm::make_range(first.getIterator(), first.block->insts.end())) {
      if (isHop(inst)) return void(reachesHop |= calls(inst, hopName) && loops.depth(*inst.block) >= depth);
      if (!canRunAnywhere(inst)) return void(ends.insert(&inst));
      isShort &= ++length <= longest;
    }
    for (Block* next : first.block->insts.back().successors) {
      auto [entry, isNew] = isOnPath.try_emplace(next, true);
      isShort &= isNew || !entry->second;
      if (!isNew || !isShort) continue;
      follow(next->insts.front());
      isOnPath[next] = false;
    }
  }

  const Loops& loops;
  unsigned depth;
  DenseMap<const Block*, bool> isOnPath;
  unsigned length = 0;
  bool isShort = true, reachesHop = false;
};

Function& declare(PassContext& context, Function& hop, StringRef name, const FunctionType* type) {
  Function& function = context.addFunction(hop, name, type);
  function.name = name;
  function.isExternal = true;
  return function;
}

}  // namespace

void deferHops(PassContext& context) {
  auto& functions = context.program.functions;
  auto found = llvm::find_if(functions, [](auto& each) { return each->isExternal && each->name == hopName; });
  if (found == functions.end()) return;
  Function& hop = **found;
  Function& lazyHop = declare(context, hop, lazyHopName, hop.type);
  Function& finish = declare(context, hop, finishName,
                             context.types.function({}, {}, context.types.voidType(), hop.type->traits));

  for (auto& function : functions) {
    auto hopsBack =
        collect(*function, [](const Inst& inst) { return calls(inst, hopName) && !inst.firstUse; });
    if (hopsBack.empty()) continue;
    Loops loops(*function, Dominators(*function));
    for (Inst* call : hopsBack) {
      if (loops.depth(*call->block) == 0) continue;
      Stretch stretch(*call, loops);
      if (!stretch.isWorthwhile()) continue;
      auto* reference = cast<Inst>(call->operand(0));
      call->operands[0].set(context.before(*call).functionRef(lazyHop));
      if (reference->isUnused()) reference->erase();
      for (Inst* end : stretch.ends) {
        Builder builder = context.before(*end);
        builder.apply(builder.functionRef(finish), {});
      }
    }
  }
}

}  // namespace apus::opt
