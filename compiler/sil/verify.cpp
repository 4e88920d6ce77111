// The verifier's checks of structure and dominance.
#include "sil/verify.h"

#include "sil/verifier.h"

namespace apus::sil {

void Verifier::run() {
  if (!function.isDefined()) return;
  checkLayout();
  for (Block& block : function.blocks)
    for (Inst& inst : block.insts) checkShape(inst);
  Dominators dominators(function);
  require(dominators.predecessors.of(function.entry()).empty(), nullptr, "the entry block has a predecessor");
  for (Block* block : dominators.order) {
    for (Inst& inst : block->insts) {
      checkDominance(inst, dominators);
      checkTypes(inst);
    }
    checkEdges(block->terminator(), dominators.predecessors);
  }
  if (function.hasOwnership) checkOwnership(dominators);
}

void Verifier::refuse(const Value* at, StringRef problem) {
  const auto* inst = dyn_cast_or_null<Inst>(at);
  SourceLoc loc = inst ? inst->loc : function.entry().insts.front().loc;
  Diagnostics& diagnostics = sema.context.diagnostics;
  diagnostics.error(loc, "invalid SIL: {0}", problem);
  for (const Diagnostic& diagnostic : diagnostics.take()) diagnostics.print(diagnostic, llvm::errs());
  // Each check relies on those before it, so there is no going on.
  std::_Exit(EXIT_FAILURE);
}

void Verifier::fail(const Value* at, StringRef problem) {
  if (after == afterParsing) refuse(at, problem);
  print(sema, function, llvm::errs(), at);
  const auto* inst = dyn_cast_or_null<Inst>(at);
  std::string place = inst ? message(", at '{0}' ({1})", inst->info().mnemonic, show(at)) : "";
  SourcePosition position = sema.context.sources.positionOf(inst && inst->loc ? inst->loc : function.loc);
  if (position.buffer) place += message(", from {0}:{1}", position.buffer->path, position.line);
  internalError(
      message("invalid SIL after '{0}': {1}\n  in {2}{3}", after, problem, describe(sema, function), place));
}

void Verifier::checkLayout() {
  for (Block& block : function.blocks) {
    blocks.insert(&block);
    require(block.function == &function && block.number < function.blockCount, nullptr,
            "{0} belongs to another function", &block);
    require(!block.insts.empty(), nullptr, "{0} is empty", &block);
    unsigned position = 1;
    auto place = [&](Value& value) {
      require(value.block == &block, &value, "{0} does not know that it is in {1}", &value, &block);
      require(value.number < positions.size() && positions[value.number] == 0, &value,
              "{0} has no number of its own", &value);
      positions[value.number] = position;
    };
    for (auto [index, argument] : llvm::enumerate(block.arguments)) {
      place(*argument);
      require(argument->type && argument->index == index, argument, "{0} has no type, or the wrong index",
              argument);
    }
    for (Inst& inst : block.insts) {
      ++position;
      place(inst);
      require(inst.isTerminator() == (&inst == &block.insts.back()), &inst,
              "{0} must end with its only terminator", &block);
    }
  }

  const FunctionType& type = *function.type;
  ArrayRef<BlockArgument*> parameters = function.entry().arguments;
  require(parameters.size() == type.params().size(), nullptr,
          "the entry block has {0} arguments for {1} parameters", parameters.size(), type.params().size());
  for (auto [argument, param, flags] : llvm::zip_equal(parameters, type.params(), type.flags))
    require(argument->type == reduceIn(types, function, param) && argument->isAddress == flags.isInOut,
            argument, "{0} does not match its parameter, of type {1}", argument, param);
}

void Verifier::checkShape(Inst& inst) {
  StringRef letters = inst.info().operands;
  bool isVariadic = letters.consume_back("*") || letters.ends_with("p");
  size_t count = inst.operands.size();
  require(isVariadic ? count + 1 >= letters.size() : count == letters.size(), &inst,
          "it has {0} operands, but takes '{1}'", count, inst.info().operands);
  require((inst.type == nullptr) == (inst.info().result == ResultKind::None), &inst,
          inst.type ? "it should have no result" : "it should have a result");
  require(!inst.type || !inst.type->hasError(), &inst, "its type has an error");
  for (auto [index, use] : llvm::enumerate(inst.operands)) {
    const Value* value = use.value;
    require(value && blocks.contains(value->block) && positions[value->number] != 0, &inst,
            "operand {0} is null, erased or of another function", index);
    require(use.user == &inst && *use.previous == &use, &inst, "operand {0} is not on its list of uses",
            index);
    require(value->type != nullptr, &inst, "{0} has no result to use", value);
    char letter = letters[std::min(index, letters.size() - 1)];
    if (letter == 'a') require(value->isAddress, &inst, "{0} should be an address", value);
    if ((letter == 'b' || letter == 'c') && inst.opcode != Opcode::Br)
      require(!value->isAddress, &inst, "{0} should be a value, not an address", value);
  }
  for (const Block* successor : inst.successors)
    require(blocks.contains(successor), &inst, "a successor is erased or of another function");
}

void Verifier::checkEdges(Inst& terminator, const Predecessors& predecessors) {
  size_t count = terminator.successors.size();
  size_t expected = 0;
  switch (terminator.opcode) {
    case Opcode::Br: expected = 1; break;
    case Opcode::CondBr:
    case Opcode::TryApply:
    case Opcode::Yield: expected = 2; break;
    case Opcode::SwitchEnum:
    case Opcode::SwitchValue:
      expected = terminator.cases.size() + (count > terminator.cases.size() ? 1 : 0);
      break;
    default: break;
  }
  require(count == expected, &terminator, "it has {0} successors, not {1}", count, expected);

  size_t passed = terminator.opcode == Opcode::Br ? terminator.operands.size() : 0;
  if (terminator.opcode == Opcode::TryApply) passed = 1;
  for (Block* successor : terminator.successors)
    require(successor->arguments.size() == passed, &terminator, "{0} takes {1} arguments, but is given {2}",
            successor, successor->arguments.size(), passed);
  if (terminator.opcode == Opcode::Br)
    for (BlockArgument* argument : terminator.successors[0]->arguments)
      checkArgument(terminator, argument->index, argument->type, argument->isAddress);
  if (terminator.opcode != Opcode::TryApply) return;
  for (Block* successor : terminator.successors)
    require(predecessors.of(*successor).size() == 1, &terminator, "{0} has another predecessor", successor);
  requireType(terminator, terminator.successors[0]->arguments[0], terminator.calleeType()->result());
  requireType(terminator, terminator.successors[1]->arguments[0], types.known(Known::Error));
}

void Verifier::checkDominance(Inst& inst, const Dominators& dominators) {
  for (const Use& use : inst.operands) {
    const Value& value = *use.value;
    bool isAvailable = value.block == inst.block ? positions[value.number] < positions[inst.number]
                                                 : dominators.dominates(*value.block, *inst.block);
    require(isAvailable, &inst, "{0}, of {1}, is not defined on every path to here", &value, value.block);
  }
}

void verify(Sema& sema, Function& function, StringRef after) { Verifier(sema, function, after).run(); }

void verify(Sema& sema, Program& program, StringRef after) {
  for (auto& function : program.functions) verify(sema, *function, after);
}

}  // namespace apus::sil
