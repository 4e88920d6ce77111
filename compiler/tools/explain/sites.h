// A site is a call, property access or allocation in the user's source. Each is found in raw SIL, and then
// followed by its location through the specialised and the optimised program.
#pragma once

#include <set>

#include "sil/program.h"
#include "sil/remarks.h"
#include "silgen/lowering.h"

namespace apus::tools {

enum class SiteKind : uint8_t { Call, Field, Allocation };

struct CodeSite {
  SiteKind kind = SiteKind::Call;
  SourceLoc loc;
  std::string name;
  /// For a call: direct, replaceable, vtable, witness, message or closure. For an allocation: heap or stack.
  StringRef how;
  std::optional<unsigned> slot;
  std::string rule;
  SetVector<std::string, std::vector<std::string>, std::set<std::string>> targets, outcomes;

  sil::Ref member;       ///< What it names, if anything.
  sil::Ref enclosing;    ///< The function that it is in.
  sil::Opcode opcode{};  ///< Of a call's callee, or of what allocates.
  bool canRun = true;
  bool hasSwitch = false;         ///< It goes through a function that switches on the type.
  std::set<std::string> symbols;  ///< Of its targets.
};

/// In source order.
std::vector<CodeSite> findSites(Lowering& lowering, ArrayRef<sil::Function*> functions);
/// Why `reference`, the callee of a call in raw SIL, is dispatched as it is. Fills in `how`, `slot` and
/// `rule`.
void explainDispatch(Lowering& lowering, const sil::Inst& reference, CodeSite& site);
/// The same for an `objc_method`, and its `targets` too.
void explainMessage(Sema& sema, const sil::Inst& lookup, CodeSite& site);

void noteSpecialisation(Sema& sema, sil::Program& program, MutableArrayRef<CodeSite> sites);
void noteOptimisation(Sema& sema, sil::Program& program, const sil::Remarks& remarks,
                      MutableArrayRef<CodeSite> sites);

/// Code that is valid, but may not do what it seems to.
struct Surprise {
  SourceLoc loc;
  StringRef kind;
  std::string text, fix;
};

std::vector<Surprise> findSurprises(Lowering& lowering, ModuleDecl& module);
/// Observing or swizzling a member that Swift does not call by message.
std::vector<Surprise> findMissedMessages(Lowering& lowering, ArrayRef<sil::Function*> functions);

}  // namespace apus::tools
