// What definite initialisation rejects in a variable that can be consumed. Most of these are blamed on the
// variable, with notes at the two uses that do not agree.
#include "check/definite.h"
#include "sil/cfg.h"

namespace apus::definite {
namespace {

using sil::Opcode;

bool overlap(Span a, Span b) { return a.first < b.end() && b.first < a.end(); }

/// A move that control can follow with `use`, without a store between them; or null.
const Access* moveBefore(const Facts& facts, const Access& use) {
  sil::Predecessors predecessors(*use.inst->block->function);
  llvm::BitVector isSeen(facts.inBlock.size());
  ArrayRef<Access*> first = facts.inBlock[use.inst->block->number];
  SmallVector<std::pair<sil::Block*, ArrayRef<Access*>>> pending{
      {use.inst->block, first.take_until([&](const Access* each) { return each == &use; })}};
  while (!pending.empty()) {
    auto [block, accesses] = pending.pop_back_val();
    auto change = llvm::find_if(llvm::reverse(accesses), [&](const Access* each) {
      return overlap(each->span, use.span) && each->after();
    });
    if (change != accesses.rend()) {
      if ((*change)->action == Action::Take) return *change;
      continue;
    }
    for (sil::Block* source : predecessors.of(*block)) {
      if (!isSeen[source->number]) pending.emplace_back(source, facts.inBlock[source->number]);
      isSeen.set(source->number);
    }
  }
  return nullptr;
}

bool isDiscard(const Access& access) {
  return access.action == Action::Take && llvm::any_of(access.inst->uses(), [](const sil::Use* use) {
           return use->user->opcode == Opcode::ForgetValue && use->user->flag;
         });
}

/// What is wrong with `access` whatever came before it, or nothing.
StringRef misuse(const Facts& facts, const Access& access) {
  const Variable& variable = facts.variables[access.variable];
  if (access.action == Action::Take && access.isInside)
    return "'{0}' has a 'deinit', so only the whole of it can be consumed";
  if (access.action == Action::Take && access.isWhole && variable.kind() == Mark::DyingSelf)
    return "a 'deinit' can consume the properties of '{0}', but not the whole of it";
  if (access.action != Action::Destroy || !variable.isMovable() || variable.mark->decl->name != "self" ||
      access.isAll(State::Empty))
    return "";
  bool discards = llvm::any_of(facts.accesses, [&](const Access& other) {
    return other.variable == access.variable && isDiscard(other);
  });
  return discards ? "this method discards '{0}' on some paths, so each must say how it is consumed" : "";
}

}  // namespace

bool diagnoseMove(Diagnostics& diagnostics, const Facts& facts, const Access& access) {
  const Variable& variable = facts.variables[access.variable];
  Decl& decl = *variable.mark->decl;
  SourceLoc loc = access.inst->loc;
  if (StringRef problem = misuse(facts, access); !problem.empty()) {
    diagnostics.error(loc, problem, decl.name);
    return true;
  }

  bool storesPart = access.action == Action::Store && !access.isWhole && variable.isMovable();
  bool needsValue = access.action == Action::Read || access.action == Action::Change ||
                    access.action == Action::Take || storesPart ||
                    (access.action == Action::Event && access.event() != InitEvent::IsComplete);
  if (!needsValue || access.isAll(State::Full)) return false;
  if (storesPart) {
    diagnostics.error(loc, "'{0}' may lack a value here, so only the whole of it can be assigned", decl.name);
    return true;
  }
  const Access* move = moveBefore(facts, access);
  if (!move) return false;

  bool isExit = access.action == Action::Event && access.event() == InitEvent::Return;
  StringRef problem = isExit            ? "'{0}' is consumed, and must be given a new value before leaving"
                      : move == &access ? "'{0}' is consumed each time round a loop"
                      : access.action == Action::Take ? "'{0}' may be consumed twice"
                                                      : "'{0}' is used when it may have been consumed";
  Diagnostic& error =
      diagnostics.error(decl.loc, problem, decl.name).note(move->inst->loc, "it is consumed here");
  if (!isExit && move != &access) error.note(loc, "and needed here");
  return true;
}

}  // namespace apus::definite
