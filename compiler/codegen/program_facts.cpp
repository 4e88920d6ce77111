#include "codegen/program_facts.h"

namespace apus {
namespace {

using sil::Opcode;

/// The runtime's and the C library's ways to run code on another thread, or to reach code that might.
constexpr StringRef threadStarters[] = {
    "apus_startTask", "apus_startThread", "apus_addTimer", "pthread_create", "thrd_create", "clone",
    "timer_create",   "mq_notify",        "getaddrinfo_a", "lio_listio",     "aio_read",    "aio_write",
    "aio_fsync",      "dlopen",           "dlmopen",       "dlsym",          "dlvsym"};

/// Whether an address, or one derived from it, is used other than to access its memory at once.
bool goesElsewhere(const sil::Value& address) {
  for (sil::Use* use = address.firstUse; use; use = use->next) {
    const sil::Inst& user = *use->user;
    switch (user.opcode) {
      case Opcode::StructElementAddr:
      case Opcode::TupleElementAddr:
      case Opcode::OptionalDataAddr:
      case Opcode::BeginAccess:
        if (goesElsewhere(user)) return true;
        break;
      case Opcode::Builtin:
        if (user.builtin != sil::BuiltinId::IsUnique) return true;
        break;
      case Opcode::LoadCopy:
      case Opcode::LoadTake:
      case Opcode::LoadBorrow:
      case Opcode::StoreInit:
      case Opcode::StoreAssign:
      case Opcode::DestroyAddr:
      case Opcode::EndAccess:
      case Opcode::CheckAccess:
      case Opcode::FixLifetime:
      case Opcode::DebugValue: break;
      default: return true;
    }
  }
  return false;
}

bool isOnlyCalled(const sil::Value& function) {
  for (sil::Use* use = function.firstUse; use; use = use->next) {
    Opcode user = use->user->opcode;
    bool takesCallee =
        use->user->isCall() || user == Opcode::PartialApply || user == Opcode::PartialApplyOnStack;
    if (!takesCallee || use->index() != 0) return false;
  }
  return true;
}

}  // namespace

ProgramFacts::ProgramFacts(sil::Program& program, const CodegenOptions& options) {
  movesCounts = program.readsMetadata || (options.debugInfo && !options.isOptimising());
  if (!options.isOptimising()) return;
  hasWeakReferences = false;
  mayStartThreads =
      options.linksForeignCode || !program.main || options.output == CodegenOptions::Output::Object;
  for (auto& function : program.functions) {
    if (function->isExported || function->isExternal) addressTaken.insert(function.get());
    function->blocks.read([&](sil::Inst& inst) { note(inst); });
  }
  // Another object file may make weak references to this one's objects.
  movesCounts &= hasWeakReferences || options.output == CodegenOptions::Output::Object;
  program.forEachInTables([&](sil::Function* function) { addressTaken.insert(function); });
}

void ProgramFacts::note(sil::Inst& inst) {
  switch (inst.opcode) {
    case Opcode::FunctionRef:
      if (!isOnlyCalled(inst)) addressTaken.insert(inst.function);
      hasWeakReferences |= inst.function->isExternal && inst.function->name == "apus_attach";
      mayStartThreads |= inst.function->isExternal && llvm::is_contained(threadStarters, inst.function->name);
      break;
    case Opcode::Once: addressTaken.insert(inst.function); break;
    case Opcode::RefElementAddr:
    case Opcode::GlobalAddr:
      if (goesElsewhere(inst)) exposedProperties.insert(inst.decl);
      break;
    case Opcode::RefToStorage: hasWeakReferences = true; break;
    case Opcode::Builtin:
      if (inst.builtin == sil::BuiltinId::AllocWithTail) tailAllocated.insert(inst.type);
      break;
    default: break;
  }
}

}  // namespace apus
