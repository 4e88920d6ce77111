// What the optimiser decided and why, kept for `apus explain`.
#pragma once

#include "sil/ir.h"

namespace apus::sil {

enum class Verdict : uint8_t { Inlined, NotInlined, Devirtualised, NotDevirtualised, OffHeap, OnHeap };

struct Remark {
  Verdict verdict;
  /// Of the call or allocation. Either may be gone by the time that it is read.
  const Inst* inst;
  Opcode opcode;
  SourceLoc loc;
  /// What a call names; null for an allocation, and for a function that the compiler wrote.
  const Decl* callee;
  std::string reason;
  SourceLoc causeLoc;
  std::optional<Opcode> causeOpcode;
};

struct Remarks {
  /// In the order made. A later one about an instruction replaces an earlier one.
  std::vector<Remark> all;
  /// Dead functions, kept so that no other instruction gets the address of one of theirs.
  std::vector<std::unique_ptr<Function>> removed;

  /// Call it before `inst` is changed. `cause` is what stands in the way, such as the use that escapes.
  void add(Verdict verdict, Inst& inst, std::string reason, const Inst* cause = nullptr) {
    const Decl* callee = nullptr;
    if (auto* reference = inst.isCall() ? dyn_cast<Inst>(inst.operand(0)) : nullptr)
      callee = reference->function ? reference->function->ref.decl : reference->member.decl;
    all.push_back({verdict, &inst, inst.opcode, inst.loc, callee, std::move(reason),
                   cause ? cause->loc : SourceLoc(), cause ? std::optional(cause->opcode) : std::nullopt});
  }
};

}  // namespace apus::sil
