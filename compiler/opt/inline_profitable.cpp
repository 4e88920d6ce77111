// Inlines the calls that are worth it: where the callee is small for how often the call runs, where an
// argument will simplify it, or where nothing else calls it.
#include "opt/cost.h"
#include "opt/inliner.h"

namespace apus::opt {
namespace {

constexpr unsigned normalLimit = 25, hotLimit = 100, askedLimit = 45, onlyCallLimit = 600;
constexpr unsigned closureBonus = 120, allocationBonus = 40, constantBonus = 5;
/// Past this size a function takes in only what is no larger than the call.
constexpr unsigned callerLimit = 3000;

unsigned bonusFor(Value* argument) {
  auto* inst = dyn_cast<Inst>(stripConversions(argument));
  if (!inst) return 0;
  if (isPartialApply(*inst) || inst->opcode == Opcode::FunctionRef) return closureBonus;
  if (inst->opcode == Opcode::InitExistential || inst->opcode == Opcode::AllocRef) return allocationBonus;
  if (inst->opcode == Opcode::Struct && inst->operands.size() == 1) return bonusFor(inst->operand(0));
  return inst->opcode == Opcode::IntegerLiteral || inst->opcode == Opcode::Enum ? constantBonus : 0;
}

/// Whether `call` makes one of the user's objects, or is given a new one. If all such calls are inlined, the
/// object may need no memory at all.
bool handlesNewObject(const Inst& call) {
  Ref callee = directCallee(call)->ref;
  if (!callee || isInLibrary(*callee.decl)) return false;
  if (callee.entry == Entry::Allocator) return callee.decl->parent->kind == DeclKind::Class;
  return llvm::any_of(call.operands,
                      [](const Use& use) { return stripConversions(use.value)->as(Opcode::AllocRef); });
}

/// The size of the largest callee that is worth inlining at `call`.
unsigned limitFor(PassContext& context, Inst& call, Profile profile, Heat heat) {
  unsigned limit = sizeOf(call);
  if (context.options.optLevel == OptLevel::Size) return limit;
  if (heat == Heat::Cold) return handlesNewObject(call) ? limit + allocationBonus : limit;
  limit += (heat == Heat::Hot ? hotLimit : normalLimit) / (profile.doesMuchWork ? 3 : 1);
  for (Use& argument : call.operands.drop_front()) limit += bonusFor(argument.value);
  return limit;
}

Profile profileOf(PassContext& context, Function& callee) {
  Profile profile{sizeOf(callee), HeatMap(context, callee).doesMuchWork};
  forEachReference(callee, [&](Function& named) { profile.isRecursive |= &named == &callee; });
  return profile;
}

bool decide(PassContext& context, Inst& call, Profile profile, Heat heat) {
  auto answer = [&](bool isInlined, const llvm::Twine& reason) {
    context.remark(isInlined ? Verdict::Inlined : Verdict::NotInlined, call, reason);
    return isInlined;
  };
  Function& callee = *directCallee(call);
  if (callee.inlining == Inlining::Never) return answer(false, "it is @inline(never)");
  if (profile.isRecursive) return answer(false, "it is recursive");
  if (callee.inlining == Inlining::Transparent) return answer(true, "it is transparent");
  bool isAsked = callee.inlining == Inlining::Always;
  // The library asks for the sake of speed, which matters less where code is not hot.
  bool isWorthIt = heat == Heat::Hot || (heat == Heat::Normal && profile.size <= askedLimit);
  if (isAsked && (isWorthIt || !context.sema.context.sources.isInLibrary(callee.loc)))
    return answer(true, "it is @inline(__always)");
  unsigned limit = limitFor(context, call, profile, heat);
  if (profile.size <= limit) return answer(true, "it is small");
  // A prebuilt function takes no time to compile, unless it is inlined.
  bool mayGrow = (callee.isExternal ? heat == Heat::Hot : heat != Heat::Cold) &&
                 context.options.optLevel != OptLevel::Size;
  if (mayGrow && profile.size <= onlyCallLimit && context.referenceCounts.lookup(&callee) == 1)
    return answer(true, "nothing else calls it");
  return answer(false,
                "its size, " + llvm::Twine(profile.size) + ", is over the limit here, " + llvm::Twine(limit));
}

}  // namespace

void countReferences(PassContext& context) {
  context.referenceCounts.clear();
  for (auto& function : context.program.functions) {
    if (function->isExported) ++context.referenceCounts[function.get()];
    forEachReference(*function, [&](Function& named) { ++context.referenceCounts[&named]; });
  }
}

/// LLVM knows less about how often code runs, and would undo the decisions not to inline.
void keepOutOfLine(PassContext& context) {
  DenseMap<Function*, unsigned> callCounts;
  for (auto& function : context.program.functions)
    function->blocks.read([&](Inst& inst) {
      if (inst.isCall() && directCallee(inst)) ++callCounts[directCallee(inst)];
    });
  for (auto [callee, count] : callCounts) {
    sil::Body::Reading reading(callee->blocks);
    if (count > 1 && sizeOf(*callee) > normalLimit) callee->inlining = Inlining::Never;
  }
}

bool inlineProfitable(PassContext& context, Function& function) {
  std::vector<Inst*> calls = collect(function, [&](const Inst& inst) {
    Function* callee = inst.isCall() ? directCallee(inst) : nullptr;
    return callee && context.finished.contains(callee);
  });
  if (calls.empty()) return false;
  for (Inst* call : calls) {
    Function& callee = *directCallee(*call);
    if (context.profiles.contains(&callee)) continue;
    Profile profile = profileOf(context, callee);
    context.profiles[&callee] = profile;
  }
  HeatMap heatMap(context, function);

  unsigned size = sizeOf(function);
  bool changed = false;
  for (Inst* call : llvm::reverse(calls)) {
    Function& callee = *directCallee(*call);
    Profile profile = context.profiles.lookup(&callee);
    Heat heat = size > callerLimit ? Heat::Cold : heatMap.of(*call->block);
    if (!decide(context, *call, profile, heat)) continue;
    // What the callee names now has another reference, unless this was the callee's only one.
    if (context.referenceCounts.lookup(&callee) != 1)
      forEachReference(callee, [&](Function& named) { ++context.referenceCounts[&named]; });
    inlineCall(context, *call, callee);
    size += profile.size;
    changed = true;
  }
  if (changed) removeUnreachableBlocks(function);
  return changed;
}

}  // namespace apus::opt
