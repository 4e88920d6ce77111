// Turns a call through a vtable into a direct call, where the receiver's class leaves one target; or into a
// switch on its `type_id` with a direct call in each case, where the targets are few.
#include "opt/cost.h"
#include "opt/dynamic_types.h"

namespace apus::opt {
namespace {

/// For each target that the receiver allows, the ids of the classes that choose it.
using Choices = MapVector<Function*, SmallVector<uint64_t, 4>>;

Choices choicesFor(PassContext& context, Inst& method) {
  ClassBound bound = classBoundOf(context, method.operand(0));
  Choices choices;
  for (auto [type, target] : method.slot->targets)
    if (bound.admits(context.types, type)) choices[target].push_back(context.program.runtimeTypes[type].id);
  return choices;
}

/// Emits a direct call in place of `call`, and passes its outcome to `normal` or `error`.
void callTarget(Builder& builder, Inst& call, Function& target, Block& normal, Block* error) {
  SmallVector<Value*, 8> arguments;
  for (auto [use, type] : llvm::zip_equal(call.operands.drop_front(), target.type->params()))
    arguments.push_back(use.value->isAddress ? use.value : convertTo(builder, use.value, type));
  Value* callee = builder.functionRef(target);
  Value* result = nullptr;
  if (error && target.type->traits.throws) {
    Block* thrown = builder.function.addBlockAfter(*builder.block());
    Block* returned = builder.function.addBlockAfter(*builder.block());
    builder.tryApply(callee, arguments, *returned, *thrown);
    builder.moveToEnd(*thrown);
    builder.br(*error, thrown->arguments[0]);
    builder.moveToEnd(*returned);
    result = returned->arguments[0];
  } else {
    result = builder.apply(callee, arguments);
  }
  builder.br(normal, convertTo(builder, result, normal.arguments[0]->type));
}

void expand(PassContext& context, Inst& call, Value* receiver, Choices& choices) {
  Block& head = *call.block;
  Function& function = *head.function;
  Builder builder = context.before(call);
  Block* rest = splitBefore(call);
  bool isTry = call.opcode == Opcode::TryApply;
  Block* normal = isTry ? call.successors[0] : rest;
  if (!isTry) call.replaceAllUsesWith(rest->addArgument(call.type));

  SmallVector<uint64_t, 8> cases;
  SmallVector<Block*, 8> successors;
  for (auto& [target, ids] : choices) {
    Block* block = function.addBlockAfter(head);
    builder.moveToEnd(*block);
    callTarget(builder, call, *target, *normal, isTry ? call.successors[1] : nullptr);
    llvm::append_range(cases, ids);
    successors.append(ids.size(), block);
  }
  Block* impossible = successors.emplace_back(function.addBlock());
  builder.moveToEnd(*impossible);
  builder.emit(Opcode::Unreachable, nullptr);
  builder.moveToEnd(head);
  if (choices.size() == 1)
    builder.br(*successors[0]);
  else
    builder.emit(Opcode::SwitchValue, nullptr,
                 builder.emit(Opcode::TypeId, context.types.builtinInteger(32), receiver),
                 {.cases = function.arena.copy(cases)}, successors);
  if (isTry)
    eraseBlocks(rest);
  else
    call.erase();
}

/// Processors predict a few comparisons better than one indirect call, so a switch pays even without
/// inlining.
bool isWorthSwitching(const Choices& choices, Heat heat) {
  constexpr size_t mostTargetsInLoop = 12, mostTargets = 8, mostClasses = 24;
  size_t classes = 0;
  for (const auto& ids : llvm::make_second_range(choices)) classes += ids.size();
  return heat != Heat::Cold && classes <= mostClasses &&
         choices.size() <= (heat == Heat::Hot ? mostTargetsInLoop : mostTargets);
}

}  // namespace

bool devirtualise(PassContext& context, Function& function) {
  std::vector<Inst*> calls = collect(
      function, [](const Inst& inst) { return inst.isCall() && inst.operand(0)->as(Opcode::ClassMethod); });
  if (calls.empty()) return false;
  HeatMap heatMap(context, function);
  bool changed = false;
  for (Inst* call : llvm::reverse(calls)) {
    Inst& method = *cast<Inst>(call->operand(0));
    Choices choices = choicesFor(context, method);
    // A class that is made at run time has no id to switch on.
    if (choices.empty() || context.program.changesClasses) continue;
    Heat heat = context.options.optLevel == OptLevel::Size ? Heat::Cold : heatMap.of(*call->block);
    std::string count = std::to_string(choices.size());
    if (choices.size() > 1 && !isWorthSwitching(choices, heat)) {
      context.remark(Verdict::NotDevirtualised, *call,
                     heat == Heat::Cold ? "it rarely runs" : "its " + count + " targets are too many");
      continue;
    }
    context.remark(Verdict::Devirtualised, *call,
                   choices.size() == 1 ? "only one implementation can be reached here"
                                       : "a switch over its " + count + " targets is cheaper");
    expand(context, *call, method.operand(0), choices);
    changed = true;
  }
  if (changed) removeUnreachableBlocks(function);
  return changed;
}

}  // namespace apus::opt
