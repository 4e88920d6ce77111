// What becomes of each site: seen in the program after each phase, with the optimiser's remarks for why.
#include "sil/print.h"
#include "sil/symbol.h"
#include "tools/explain/sites.h"

namespace apus::tools {
namespace {

using sil::Entry;
using sil::Function;
using sil::Inst;
using sil::Opcode;
using sil::Verdict;

/// The instructions at each place in the user's source.
using InstsByLoc = DenseMap<uint32_t, SmallVector<Inst*, 4>>;

InstsByLoc instsByLoc(const SourceManager& sources, sil::Program& program) {
  InstsByLoc insts;
  for (auto& function : program.functions)
    for (sil::Block& block : function->blocks)
      for (Inst& inst : block.insts)
        if (inst.loc && !sources.isInLibrary(inst.loc)) insts[inst.loc.offset].push_back(&inst);
  return insts;
}

/// What one call can run, for one site.
struct Reach {
  const CodeSite& site;
  SetVector<Function*> targets;
  bool usesVTable = false, usesSwitch = false;
  SmallPtrSet<Function*, 8> seen;

  void follow(Inst& call) {
    auto* callee = call.isCall() ? dyn_cast<Inst>(call.operand(0)) : nullptr;
    if (callee && callee->opcode == Opcode::FunctionRef) enter(*callee->function);
    if (!callee || !callee->slot) return;
    usesVTable = true;
    for (Function* target : llvm::make_second_range(callee->slot->targets)) enter(*target);
  }

  /// Thunks and dispatchers are looked through.
  void enter(Function& function) {
    if (!seen.insert(&function).second) return;
    if (function.ref && !function.isThunk) {
      auto role = [](Entry entry) { return entry == Entry::Read ? Entry::Getter : entry; };
      if (function.ref.decl->name == site.member.decl->name &&
          role(function.ref.entry) == role(site.member.entry))
        targets.insert(&function);
      return;
    }
    // The optimiser names a copy after its original.
    if (!function.isThunk && site.symbols.contains(StringRef(function.name).split('.').first.str())) {
      targets.insert(&function);
      return;
    }
    for (sil::Block& block : function.blocks)
      for (Inst& inst : block.insts) {
        usesSwitch |= inst.opcode == Opcode::TypeId;
        follow(inst);
      }
  }
};

bool isDynamic(const CodeSite& site) { return site.opcode != Opcode::FunctionRef; }

void noteSpecialisedCall(Sema& sema, ArrayRef<Inst*> insts, CodeSite& site) {
  for (Inst* inst : insts) {
    Reach reach{site};
    reach.follow(*inst);
    if (reach.targets.empty()) continue;
    site.hasSwitch |= reach.usesSwitch;
    for (Function* target : reach.targets) {
      site.targets.insert(sil::describe(sema, *target));
      site.symbols.insert(sil::symbolName(sema, *target).str());
    }
    if (!isDynamic(site) || (reach.usesVTable && site.opcode == Opcode::ClassMethod)) continue;
    site.outcomes.insert(
        reach.usesSwitch   ? "made a switch on the type's id, because every type that can arrive is known"
        : reach.usesVTable ? "made a vtable call, because the witness can be overridden"
        : site.opcode == Opcode::ClassMethod ? "made direct, because no other implementation can be reached"
                                             : "made direct, because specialisation knows the type");
  }
  if (!site.targets.empty()) return;
  bool isTransparent = site.member.decl->attribute("_transparent") != nullptr;
  site.outcomes.insert(isTransparent ? "inlined, because it is '@_transparent'"
                                     : "inlined or folded away by specialisation");
}

std::string whyItEscapes(const SourceManager& sources, const sil::Remark& remark) {
  if (!remark.causeOpcode) return remark.reason;
  StringRef how = "used in a way that may keep it";
  switch (*remark.causeOpcode) {
    case Opcode::Return: how = "returned"; break;
    case Opcode::Throw: how = "thrown"; break;
    case Opcode::StoreInit:
    case Opcode::StoreAssign: how = "stored in memory"; break;
    case Opcode::Apply:
    case Opcode::TryApply: how = "passed to a function that may keep it"; break;
    case Opcode::PartialApply: how = "captured by an escaping closure"; break;
    case Opcode::InitExistential: how = "wrapped in an existential"; break;
    case Opcode::RefToStorage: how = "given a weak or unowned reference"; break;
    case Opcode::Br: how = "merged with another value"; break;
    case Opcode::Struct:
    case Opcode::Tuple: how = "made part of another value"; break;
    case Opcode::Enum: how = "stored in an optional or an enum"; break;
    default: break;
  }
  bool hasLine = remark.causeLoc && !sources.isInLibrary(remark.causeLoc);
  return message(hasLine ? "it is {0} on line {1}" : "it is {0}", how,
                 sources.positionOf(remark.causeLoc).line);
}

bool isAllocationOf(const CodeSite& site, const Inst& inst) {
  if (site.opcode == Opcode::Builtin)
    return inst.opcode == site.opcode && inst.builtin == sil::BuiltinId::AllocWithTail;
  return inst.opcode == site.opcode ||
         (site.opcode == Opcode::PartialApply && inst.opcode == Opcode::PartialApplyOnStack);
}

class OptimisationReader {
 public:
  OptimisationReader(Sema& sema, sil::Program& program, const sil::Remarks& remarks)
      : sema(sema), insts(instsByLoc(sema.context.sources, program)) {
    for (const sil::Remark& remark : remarks.all) {
      bool isRefusal = remark.verdict == Verdict::NotInlined || remark.verdict == Verdict::NotDevirtualised ||
                       remark.verdict == Verdict::OnHeap;
      if (isRefusal)
        refusals[remark.inst] = &remark;
      else
        changes[remark.loc.offset].push_back(&remark);
    }
  }

  void readCall(CodeSite& site) {
    bool isChanged = false, remains = false;
    for (const sil::Remark* remark : changes.lookup(site.loc.offset)) {
      // A closure has no name.
      Name wanted = site.member ? site.member.decl->name : Name();
      bool isSame = remark->callee ? remark->callee->name == wanted : site.hasSwitch;
      if (!isSame || remark->verdict == Verdict::OffHeap) continue;
      isChanged = true;
      site.outcomes.insert(message("{0}, because {1}",
                                   !remark->callee                       ? "the switch on its type is inlined"
                                   : remark->verdict == Verdict::Inlined ? "inlined"
                                                                         : "devirtualised",
                                   remark->reason));
    }
    for (Inst* inst : insts.lookup(site.loc.offset)) {
      if (!isStillCalledBy(site, *inst)) continue;
      remains = true;
      if (const sil::Remark* refusal = refusals.lookup(inst))
        site.outcomes.insert(message("not {0}, because {1}",
                                     refusal->verdict == Verdict::NotInlined ? "inlined" : "devirtualised",
                                     refusal->reason));
      else if (isOptimising())
        site.outcomes.insert(whyStillCalled(*inst));
    }
    if (!isChanged && !remains && (!site.targets.empty() || !site.member))
      site.outcomes.insert("no call remains once the optimiser has run");
  }

  void readAllocation(CodeSite& site) {
    if (!isOptimising() || site.how == "stack") return;
    bool isOnHeap = false, isOnStack = false;
    for (Inst* inst : insts.lookup(site.loc.offset)) {
      if (site.member && (isStillCalledBy(site, *inst) || makesArray(site, *inst))) {
        isOnHeap = true;
        const sil::Remark* refusal = refusals.lookup(inst);
        site.outcomes.insert(
            message("stays on the heap, because it is returned by a call that is not inlined{0}{1}",
                    refusal ? ": " : "", refusal ? refusal->reason : ""));
      }
      if (!isAllocationOf(site, *inst)) continue;
      bool isPromoted = inst->flag || inst->opcode == Opcode::PartialApplyOnStack;
      (isPromoted ? isOnStack : isOnHeap) = true;
      const sil::Remark* refusal = refusals.lookup(inst);
      site.outcomes.insert(isPromoted ? "moved to the stack, because it does not escape"
                           : refusal
                               ? "stays on the heap, because " + whyItEscapes(sema.context.sources, *refusal)
                               : "stays on the heap, because the value is still needed whole");
    }
    if (isOnHeap) return;
    site.how = isOnStack ? "stack" : "none";
    if (isOnStack) return;
    for (const sil::Remark* remark : changes.lookup(site.loc.offset))
      if (remark->verdict == Verdict::OffHeap && remark->opcode == site.opcode)
        site.outcomes.insert("removed, because " + remark->reason);
    if (site.outcomes.empty())
      site.outcomes.insert("removed, because nothing needs it once the optimiser has run");
  }

 private:
  bool isOptimising() const { return sema.context.options.isOptimising(); }

  static bool isStillCalledBy(const CodeSite& site, Inst& inst) {
    if (!inst.isCall()) return false;
    if (!site.member) {
      Inst* reference = inst.operand(0)->as(Opcode::FunctionRef);
      const Decl* callee = reference ? reference->function->ref.decl : nullptr;
      return !reference || (callee && !callee->name);
    }
    Reach reach{site};
    reach.follow(inst);
    return !reach.targets.empty();
  }

  /// The library may hand the making of a literal's buffer on to another function.
  static bool makesArray(const CodeSite& site, const Inst& inst) {
    return site.opcode == Opcode::Builtin && inst.opcode == Opcode::Apply && !inst.type->isVoid();
  }

  static std::string whyStillCalled(Inst& call) {
    if (call.operand(0)->as(Opcode::ClassMethod)) return "remains a vtable call";
    if (call.operand(0)->as(Opcode::FunctionRef)) return "remains a direct call";
    return "remains an indirect call, because the closure is not known here";
  }

  Sema& sema;
  InstsByLoc insts;
  DenseMap<uint32_t, SmallVector<const sil::Remark*, 2>> changes;
  DenseMap<const Inst*, const sil::Remark*> refusals;
};

}  // namespace

void noteSpecialisation(Sema& sema, sil::Program& program, MutableArrayRef<CodeSite> sites) {
  InstsByLoc insts = instsByLoc(sema.context.sources, program);
  DenseSet<std::pair<Decl*, unsigned>> instantiated;
  for (auto& function : program.functions) instantiated.insert(function->ref.key());
  for (CodeSite& site : sites) {
    if (site.kind == SiteKind::Field) continue;
    // An autoclosure is inlined, and so has no instance of its own.
    sil::Ref enclosing = site.enclosing;
    bool isAutoclosure = enclosing.decl->isImplicit && enclosing.decl->isLocal();
    site.canRun = isAutoclosure || instantiated.contains(enclosing.key()) || insts.contains(site.loc.offset);
    if (!site.canRun)
      site.outcomes.insert("not compiled, because nothing reaches it");
    else if (site.kind == SiteKind::Call && site.member && site.how != "message")
      noteSpecialisedCall(sema, insts.lookup(site.loc.offset), site);
  }
}

void noteOptimisation(Sema& sema, sil::Program& program, const sil::Remarks& remarks,
                      MutableArrayRef<CodeSite> sites) {
  OptimisationReader reader(sema, program, remarks);
  for (CodeSite& site : sites) {
    if (site.canRun && site.kind == SiteKind::Call && site.how != "message") reader.readCall(site);
    if (site.canRun && site.kind == SiteKind::Allocation) reader.readAllocation(site);
  }
}

}  // namespace apus::tools
