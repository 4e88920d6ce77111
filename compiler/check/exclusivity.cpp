// Rejects an access to a variable while an `inout` access to it is in progress, where both can be seen from
// one function: directly, or through what a non-escaping closure or local function captures. Different stored
// properties of a struct, and elements of a tuple, do not overlap. The rest is left to run time.
#include "check/passes.h"
#include "sil/cfg.h"

namespace apus {
namespace {

using sil::Inst;
using sil::Opcode;
using sil::Value;

bool isProjection(const Inst& inst) {
  return inst.opcode == Opcode::StructElementAddr || inst.opcode == Opcode::TupleElementAddr;
}

/// A part of a variable, and where it is used.
struct Place {
  const Value* base = nullptr;    ///< The slot, parameter, box or object; null for a global.
  const Decl* storage = nullptr;  ///< The global, or the object's property.
  SmallVector<const Inst*, 2> path;
  SmallVector<const Inst*, 2> within;  ///< The accesses that it is reached through, and so may overlap.
  const Decl* variable = nullptr;
  SourceLoc loc;

  bool overlaps(const Place& other) const {
    return base == other.base && storage == other.storage &&
           llvm::all_of(llvm::zip(path, other.path),
                        [](auto steps) { return std::get<0>(steps)->index == std::get<1>(steps)->index; });
  }

  std::string name() const {
    std::string text = variable ? variable->name.text().str() : "self";
    for (const Inst* step : path)
      text += "." + (step->decl ? step->decl->name.text().str() : std::to_string(step->index));
    return text;
  }
};

Value* withoutCopies(Value* value) {
  while (value->as(Opcode::CopyValue) || value->as(Opcode::MarkUninitialized) || value->as(Opcode::Convert) ||
         value->as(Opcode::ConvertBorrowed))
    value = cast<Inst>(value)->operand(0);
  return value;
}

Place placeOf(Value* address, SourceLoc loc) {
  Place place{.loc = loc};
  for (;;) {
    auto* inst = dyn_cast<Inst>(address);
    place.base = address;
    if (!inst) break;
    if (isProjection(*inst)) {
      place.path.insert(place.path.begin(), inst);
    } else if (inst->opcode == Opcode::OptionalDataAddr || inst->opcode == Opcode::OpenExistential) {
      place.path.clear();
    } else {
      if (inst->decl) place.variable = inst->decl;
      if (inst->opcode == Opcode::BeginAccess) place.within.push_back(inst);
      if (inst->opcode != Opcode::BeginAccess && inst->opcode != Opcode::MarkUninitialized) break;
    }
    address = inst->operand(0);
  }
  if (Inst* global = address->as(Opcode::GlobalAddr)) {
    place.base = nullptr;
    place.storage = global->decl;
  } else if (address->as(Opcode::RefElementAddr) || address->as(Opcode::ProjectBox)) {
    place.base = withoutCopies(cast<Inst>(address)->operand(0));
    place.storage = cast<Inst>(address)->decl;
  }
  return place;
}

/// What `access` touches: less than it names, if its only use is to reach a part.
Place placeAccessedBy(Inst& access) {
  for (Value* narrowest = &access;;) {
    auto uses = narrowest->uses();
    llvm::erase_if(uses, [](const sil::Use* use) { return use->user->opcode == Opcode::EndAccess; });
    if (uses.size() != 1 || !isProjection(*uses[0]->user)) return placeOf(narrowest, access.loc);
    narrowest = uses[0]->user;
  }
}

class ExclusivityChecker {
 public:
  explicit ExclusivityChecker(Lowering& lowering) : lowering(lowering) {}

  // Accesses nest, so every path into a block brings the same ones.
  void run(sil::Function& function) {
    llvm::BitVector isSeen(function.blockCount);
    SmallVector<std::pair<sil::Block*, SmallVector<Inst*, 2>>> pending{{&function.entry(), {}}};
    while (!pending.empty()) {
      sil::Block* block = pending.back().first;
      active = pending.pop_back_val().second;
      if (isSeen[block->number]) continue;
      isSeen.set(block->number);
      for (Inst& inst : block->insts) visit(inst);
      for (sil::Block* successor : block->successors()) pending.emplace_back(successor, active);
    }
  }

 private:
  void visit(Inst& inst) {
    if (inst.opcode == Opcode::EndAccess) llvm::erase(active, inst.operand(0));
    if (!active.empty()) checkUses(inst);
    if (inst.opcode == Opcode::BeginAccess) active.push_back(&inst);
  }

  void checkUses(Inst& inst) {
    switch (inst.opcode) {
      case Opcode::BeginAccess: return check(placeAccessedBy(inst));
      case Opcode::LoadCopy:
      case Opcode::LoadBorrow: return check(placeOf(inst.operand(0), inst.loc));
      case Opcode::Assign:
      case Opcode::StoreAssign: return check(placeOf(inst.operand(1), inst.loc));
      default: break;
    }
    if (!inst.isCall()) return;
    checkCaptures(inst);
    if (Inst* closure = withoutCopies(inst.operand(0))->as(Opcode::PartialApply)) checkBoxes(*closure);
    for (Value* operand : inst.operandValues()) {
      if (Inst* closure = withoutCopies(operand)->as(Opcode::PartialApplyOnStack)) checkCaptures(*closure);
      // A value that cannot be copied is lent from where it is, for the whole call.
      Inst* load = operand->as(Opcode::LoadCopy);
      if (load && lowering.isNoncopyable(load->type, inst.block->function->ref.decl))
        check(placeOf(load->operand(0), load->loc));
    }
  }

  /// Checks the variables that an escaping `closure`, which is being called, captures.
  void checkBoxes(Inst& closure) {
    for (sil::Use& use : closure.operands) {
      Value* parameter = isa<BoxType>(use.value->type) ? capturingParameter(use) : nullptr;
      if (!parameter) continue;
      SmallPtrSet<Value*, 4> seen;
      for (sil::Use* inner : parameter->uses())
        if (inner->user->opcode == Opcode::ProjectBox)
          checkInside(*inner->user, {.base = withoutCopies(use.value)}, seen);
    }
  }

  /// Checks the addresses that a call or partial application hands to a local function or closure.
  void checkCaptures(Inst& site) {
    for (sil::Use& use : site.operands) {
      if (!use.value->isAddress || use.value->as(Opcode::BeginAccess)) continue;
      SmallPtrSet<Value*, 4> seen;
      if (Value* parameter = capturingParameter(use))
        checkInside(*parameter, placeOf(use.value, site.loc), seen);
    }
  }

  Value* capturingParameter(const sil::Use& use) {
    Inst& site = *use.user;
    if (!site.isCall() && site.opcode != Opcode::PartialApplyOnStack && site.opcode != Opcode::PartialApply)
      return nullptr;
    Inst* reference = site.operand(0)->as(Opcode::FunctionRef);
    sil::Function* callee = reference ? reference->function : nullptr;
    const auto* decl = callee ? dyn_cast_or_null<FuncDecl>(callee->ref.decl) : nullptr;
    if (!decl || !decl->isLocal() || !lowering.define(*callee) || !callee->isDefined()) return nullptr;
    ArrayRef<sil::BlockArgument*> parameters = callee->entry().arguments;
    return parameters[parameters.size() - site.operands.size() + use.index()];
  }

  /// Checks the uses of `address`, which stands for `place` in another function.
  void checkInside(Value& address, const Place& place, SmallPtrSet<Value*, 4>& seen) {
    if (!seen.insert(&address).second) return;
    SmallVector<sil::Use*, 4> uses = address.uses();
    for (sil::Use* use : llvm::reverse(uses)) {
      Inst& user = *use->user;
      Place used = place;
      used.loc = user.loc;
      if (isProjection(user)) used.path.push_back(&user);
      if (isProjection(user) || user.opcode == Opcode::BeginAccess)
        checkInside(user, used, seen);
      else if (Value* parameter = capturingParameter(*use))
        checkInside(*parameter, used, seen);
      else if (user.opcode != Opcode::EndAccess && user.opcode != Opcode::DebugValue)
        check(used);
    }
  }

  void check(const Place& used) {
    for (Inst* access : active) {
      Place modified = placeAccessedBy(*access);
      if (llvm::is_contained(used.within, access) || !modified.overlaps(used) ||
          !reported.insert(access).second)
        continue;
      lowering.sema.context.diagnostics
          .error(modified.loc, "'{0}' is used while it is being changed; copy it to a local variable first",
                 modified.name())
          .note(used.loc, "conflicting access is here");
    }
  }

  Lowering& lowering;
  SmallVector<Inst*, 2> active;
  SmallPtrSet<Inst*, 2> reported;
};

}  // namespace

void checkExclusivity(Lowering& lowering, sil::Function& function) {
  ExclusivityChecker(lowering).run(function);
}

}  // namespace apus
