// Removes the copies of values that cannot be copied, or reports them.
//
//   %1 = load [copy] %0         %1 = load [take] %0      if something consumes it, and %0 is ours to empty
//
//   %1 = load [copy] %0         %2 = alias_value ...     if it is only looked at
//   destroy_value %1            forget_value %2
//
// Definite initialisation then finds each use of memory that may have been emptied. An alias counts as a use
// of its source until it is forgotten.
#include "check/passes.h"
#include "sema/noncopyable/noncopyable.h"
#include "sil/cfg.h"
#include "silgen/marks.h"

namespace apus {
namespace {

using sil::Inst;
using sil::Opcode;
using sil::Value;

/// The address that `address` is a part of.
Value* rootOf(Value* address) {
  while (address->as(Opcode::StructElementAddr) || address->as(Opcode::TupleElementAddr) ||
         address->as(Opcode::BeginAccess))
    address = cast<Inst>(address)->operand(0);
  return address;
}

bool canBeEmptied(Value* address) {
  Inst* mark = rootOf(address)->as(Opcode::MarkUninitialized);
  return mark && mark->index >= static_cast<unsigned>(silgen::Mark::Movable);
}

/// The borrowed variable that `value` is, if any.
Decl* variableOf(Value& value) {
  for (const sil::Use* use = value.firstUse; use; use = use->next)
    if (use->user->opcode == Opcode::DebugValue) return use->user->decl;
  return nullptr;
}

class CopyRemover {
 public:
  CopyRemover(Lowering& lowering, sil::Function& function)
      : lowering(lowering),
        function(function),
        diagnostics(lowering.sema.context.diagnostics),
        builder(lowering.sema.types, function) {}

  void run() {
    SmallVector<Inst*> copies, loads, markers;
    for (sil::Block& block : function.blocks) {
      for (Inst& inst : block.insts) {
        if (inst.opcode == Opcode::CopyValue && isNoncopyable(inst)) copies.push_back(&inst);
        if (inst.opcode == Opcode::LoadCopy && isNoncopyable(inst)) loads.push_back(&inst);
        // The name of a global is left for constants.cpp.
        if (inst.opcode == Opcode::MoveValue || (inst.opcode == Opcode::DebugValue && inst.decl->parent))
          markers.push_back(&inst);
      }
    }
    // To take a part of a value is to consume that value, so later copies are decided first.
    for (Inst* copy : llvm::reverse(copies)) resolveCopy(*copy);
    for (Inst* load : loads) resolveLoad(*load);
    for (Inst* marker : markers) {
      if (marker->opcode == Opcode::MoveValue)
        marker->replaceAllUsesWith(marker->operand(0));
      else if (lowering.sema.context.options.debugInfo ||
               (lowering.isForReader && !isInLibrary(*function.ref.decl)))
        continue;
      marker->erase();
    }
  }

 private:
  bool isNoncopyable(const Value& value) { return lowering.isNoncopyable(value.type, function.ref.decl); }

  static bool forwards(const Inst& user) {
    return user.opcode == Opcode::TakeEnumData || user.opcode == Opcode::Convert;
  }

  bool isConsumed(Value& value) {
    return llvm::any_of(value.uses(), [&](const sil::Use* use) {
      Inst& user = *use->user;
      if (!user.consumes(use->index()) || user.opcode == Opcode::DestroyValue) return false;
      return !forwards(user) || (isNoncopyable(user) && isConsumed(user));
    });
  }

  /// Makes each end of `alias` run no `deinit`, and count as a use of the memory at `source`, if any.
  void forget(Value& alias, Value* source) {
    for (sil::Use* use : alias.uses()) {
      Inst& user = *use->user;
      if (forwards(user) && isNoncopyable(user)) forget(user, source);
      if (user.opcode != Opcode::DestroyValue) continue;
      user.opcode = Opcode::ForgetValue;
      if (!source) continue;
      builder.moveBefore(user);
      builder.emit(Opcode::InitState, builder.types.builtinInteger(1), source,
                   {.index = static_cast<unsigned>(silgen::InitEvent::Use)});
    }
  }

  void resolveLoad(Inst& load) {
    Value* address = load.operand(0);
    if (isConsumed(load)) {
      if (!canBeEmptied(address)) return reportMemory(load);
      load.opcode = Opcode::LoadTake;
      load.flag = true;
      return;
    }
    forget(load, canBeEmptied(address) ? address : nullptr);
    builder.moveBefore(load);
    Value* borrowed = builder.load(Opcode::LoadBorrow, address);
    load.replaceAllUsesWith(builder.emit(Opcode::AliasValue, load.type, borrowed));
    builder.emit(Opcode::EndBorrow, nullptr, borrowed);
    load.erase();
  }

  void resolveCopy(Inst& copy) {
    if (!isConsumed(copy))
      forget(copy, nullptr);
    else if (!takePart(copy))
      return reportBorrowed(copy);
    copy.opcode = Opcode::AliasValue;
  }

  /// If `copy` is of a part of a temporary, destroys the other parts, and leaves the temporary to be
  /// forgotten.
  bool takePart(Inst& copy) {
    SmallVector<Inst*, 2> path;
    Value* whole = copy.operand(0);
    while (!variableOf(*whole) && (whole->as(Opcode::StructExtract) || whole->as(Opcode::OpenExistential)))
      whole = path.emplace_back(cast<Inst>(whole))->operand(0);
    if (path.empty() || variableOf(*whole) ||
        sil::ownershipOf(builder.types, *whole) != sil::Ownership::Owned)
      return false;

    builder.moveAfter(copy);
    for (Inst* step : path) {
      NominalDecl* owner = step->operand(0)->type->nominal();
      if (!owner) continue;
      if (valueDeinitialiser(*owner))
        diagnostics.error(copy.loc, "'{0}' has a 'deinit', so only the whole of it can be consumed",
                          owner->name);
      for (unsigned index = 0; index < lowering.sema.storedProperties(*owner).size(); ++index) {
        if (index == step->index) continue;
        Value* other = builder.project(step->operand(0), index);
        if (!sil::isTrivial(builder.types, other->type))
          builder.destroy(builder.emit(Opcode::AliasValue, other->type, other));
      }
    }
    if (!dominators) dominators.emplace(function);
    for (sil::Use* use : whole->uses())
      if (use->user->opcode == Opcode::DestroyValue && dominators->dominates(*copy.block, *use->user->block))
        use->user->opcode = Opcode::ForgetValue;
    return true;
  }

  void reportMemory(const Inst& load) {
    Value* root = rootOf(load.operand(0));
    if (Inst* mark = root->as(Opcode::MarkUninitialized)) root = mark->operand(0);
    Inst* property = root->as(Opcode::RefElementAddr);
    if (Inst* global = root->as(Opcode::GlobalAddr))
      diagnostics.error(load.loc, "'{0}' is global or static, so it cannot be consumed", global->decl->name);
    else if (property && property->decl->parent == &lowering.sema.libraryDecl("_Cell"))
      diagnostics.error(load.loc, "an escaping closure captures this variable, so it cannot be consumed");
    else if (property)
      diagnostics.error(load.loc, "'{0}' is stored in an object, so it cannot be consumed",
                        property->decl->name);
    else
      diagnostics.error(load.loc, "this value is only lent, so it cannot be consumed");
  }

  void reportBorrowed(const Inst& copy) {
    Value* source = copy.operand(0);
    while (!variableOf(*source) && isa<Inst>(source) && !source->as(Opcode::BeginApply) &&
           !cast<Inst>(source)->operands.empty())
      source = cast<Inst>(source)->operand(0);
    auto* variable = cast_or_null<VarDecl>(variableOf(*source));
    if (!variable) {
      diagnostics.error(copy.loc, "this value is only lent, so it cannot be consumed");
      return;
    }
    const silgen::LocalVariable* local = lowering.locals.find(*variable);
    const silgen::LocalFunction* nested = lowering.locals.functionOf(*function.ref.decl);
    StringRef problem = "'{0}' is only borrowed, so it is not this code's to consume";
    if (local && local->isBoxed) problem = "'{0}' is only borrowed, so an escaping closure cannot capture it";
    if (nested && nested->captures.contains(variable))
      problem = "'{0}' cannot be consumed by code that captures it";
    diagnostics.error(variable->loc, problem, variable->name).note(copy.loc, "it is needed here");
  }

  Lowering& lowering;
  sil::Function& function;
  Diagnostics& diagnostics;
  sil::Builder builder;
  std::optional<sil::Dominators> dominators;
};

}  // namespace

bool removeCopies(Lowering& lowering, sil::Function& function) {
  Diagnostics& diagnostics = lowering.sema.context.diagnostics;
  unsigned errors = diagnostics.errorCount();
  CopyRemover(lowering, function).run();
  return diagnostics.errorCount() == errors;
}

}  // namespace apus
