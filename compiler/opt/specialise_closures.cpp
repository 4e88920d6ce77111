// Where a known closure is passed to a function that is too large to inline, calls a copy of that function
// which takes the captures instead and makes the closure itself, so that its calls become direct:
//
//   %c = partial_apply [on_stack] @less(%x)
//   apply @sort(%a, %c)                       =>   apply @sort.less(%a, %x)
#include "opt/cost.h"
#include "sil/cloner.h"

namespace apus::opt {
namespace {

/// Whether `value` is called, here or by a function that it is given to or captured by.
bool isCalled(Value& value, unsigned depth) {
  return llvm::any_of(value.uses(), [&](Use* use) {
    Inst& user = *use->user;
    if (user.opcode == Opcode::Convert) return isCalled(user, depth);
    if (!user.isCall() && !isPartialApply(user)) return false;
    if (use->index() == 0) return true;
    Function* callee = directCallee(user);
    return depth > 0 && callee && callee->isDefined() && isCalled(parameterFor(*use, *callee), depth - 1);
  });
}

/// The function value that `argument` is, if making it again costs nothing.
Inst* knownClosure(Value* argument) {
  auto* closure = dyn_cast<Inst>(stripConversions(argument));
  if (!closure || argument->isAddress || !isa<FunctionType>(argument->type)) return nullptr;
  bool isFree = closure->opcode == Opcode::PartialApplyOnStack || closure->opcode == Opcode::FunctionRef ||
                (closure->opcode == Opcode::PartialApply && closure->operands.size() == 1);
  return isFree && (closure->function || directCallee(*closure)) ? closure : nullptr;
}

ArrayRef<Use> capturesOf(const Inst& closure) {
  return closure.operands.drop_front(closure.function ? 0 : 1);
}

Function& codeOf(const Inst& closure) {
  return closure.function ? *closure.function : *directCallee(closure);
}

/// The captures take the place of the parameter at `index`.
Function& makeCopy(PassContext& context, Function& callee, unsigned index, Inst& closure) {
  SmallVector<Type, 8> params(callee.type->params().take_front(index));
  SmallVector<ParamFlags, 8> flags(callee.type->flags.take_front(index));
  for (const Use& capture : capturesOf(closure)) {
    params.push_back(capture.value->type);
    flags.push_back({.isInOut = capture.value->isAddress});
  }
  llvm::append_range(params, callee.type->params().drop_front(index + 1));
  llvm::append_range(flags, callee.type->flags.drop_front(index + 1));
  std::string suffix = "closure." + std::to_string(context.closureCopies.size());
  Function& copy = context.addFunction(callee, suffix,
                                       context.types.function(params, flags, callee.type->result(),
                                                              callee.type->traits, callee.type->thrown()));
  copy.inlining = callee.inlining;

  Block& entry = *copy.addEntry();
  SmallVector<Value*, 8> arguments(entry.arguments.begin(), entry.arguments.end());
  Builder builder(context.types, copy);
  builder.loc = callee.loc;
  builder.moveToEnd(entry);
  auto* captures = arguments.begin() + index;
  auto* capturesEnd = captures + capturesOf(closure).size();
  Value* remade = builder.functionRef(codeOf(closure));
  if (!closure.function) {
    SmallVector<Value*, 8> operands{remade};
    operands.append(captures, capturesEnd);
    remade = builder.emit(closure.opcode, closure.type, operands);
  }
  arguments.insert(arguments.erase(captures, capturesEnd),
                   convertTo(builder, remade, callee.type->params()[index]));
  Cloner(context.types, callee, copy).cloneBody(entry, arguments);
  return copy;
}

bool specialise(PassContext& context, Inst& call) {
  constexpr unsigned largestCallee = 2000, deepestUse = 4, deepestNesting = 8, mostParams = 16;
  Function& callee = *directCallee(call);
  for (auto [index, argument] : llvm::enumerate(call.operands.drop_front())) {
    Inst* closure = knownClosure(argument.value);
    if (!closure || callee.type->flags[index].isOwned) continue;
    std::tuple key(&callee, static_cast<unsigned>(index), &codeOf(*closure), closure->type);
    Function* copy = context.closureCopies.lookup(key);
    if (!copy) {
      // A recursive function may wrap its closure again at each level.
      if (!context.finished.contains(&callee) || context.copyDepth >= deepestNesting ||
          call.operands.size() + closure->operands.size() > mostParams ||
          !isCalled(*callee.entry().arguments[index], deepestUse) || sizeOf(callee) > largestCallee)
        continue;
      copy = &makeCopy(context, callee, index, *closure);
      context.closureCopies[key] = copy;
      SaveAndRestore nest(context.copyDepth, context.copyDepth + 1);
      context.finish(*copy);
    }
    SmallVector<Value*, 8> operands = call.operandValues();
    auto* position = operands.erase(operands.begin() + index + 1);
    for (const Use& capture : capturesOf(*closure)) position = operands.insert(position, capture.value) + 1;
    operands[0] = context.before(call).functionRef(*copy);
    call.setOperands(operands);
    return true;
  }
  return false;
}

}  // namespace

bool specialiseClosures(PassContext& context, Function& function) {
  if (context.options.optLevel == OptLevel::Size) return false;
  bool changed = false;
  for (Inst* call : collect(function, [](const Inst& inst) { return inst.isCall() && directCallee(inst); }))
    changed |= specialise(context, *call);
  return changed;
}

}  // namespace apus::opt
