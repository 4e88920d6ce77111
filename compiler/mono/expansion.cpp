// Stops generic code that would need ever bigger instances, and says where it came from.
//
// An instance *grows* if its type arguments are bigger than those of the nearest instance of the same
// function among its causes. Programs with finitely many instances grow a few times at most.
#include "mono/emitter.h"
#include "mono/specialiser.h"
#include "sil/print.h"

namespace apus::mono {
namespace {

/// Instances with smaller arguments than this are not examined, which spares nearly all of them.
constexpr uint64_t unremarkableSize = 12;
constexpr unsigned growthLimit = 40;
/// Arguments that double each time are stopped sooner.
constexpr uint64_t hugeSize = 4096;
constexpr unsigned hugeGrowthLimit = 4;
/// For code that only a witness table reaches. It may never run, so it traps there and is no error.
constexpr unsigned tableGrowthLimit = 4;
constexpr size_t shownSteps = 4;

const Instance* previousOfSameOrigin(const Instance& instance) {
  const Instance* earlier = instance.cause.user;
  while (earlier && earlier->origin != instance.origin) earlier = earlier->cause.user;
  return earlier;
}

}  // namespace

uint64_t Specialiser::sizeOf(Substitutions substitutions) {
  uint64_t total = 0;
  for (Type type : substitutions) {
    uint64_t size = type->children.empty() ? 1 : typeSizes.lookup(type);
    if (size == 0) {
      size = llvm::SaturatingAdd<uint64_t>(1, sizeOf(type->children));
      typeSizes[type] = size;
    }
    total = llvm::SaturatingAdd(total, size);
  }
  return total;
}

bool Specialiser::checkExpansion(Instance& instance) {
  if (hasDiverged) return false;
  uint64_t size = sizeOf(instance.function->specialisedFor);
  // Growth that branches would make thousands of instances before any was remarkable.
  SourceLoc loc = instance.function->loc;
  bool isWatched = records.isFilling && size > 0 && loc && !sema.context.sources.isInLibrary(loc);
  if (size < unremarkableSize && !isWatched) return true;
  const Instance* earlier = previousOfSameOrigin(instance);
  if (!earlier) return true;
  instance.growth = earlier->growth + (size > sizeOf(earlier->function->specialisedFor) ? 1 : 0);
  if (records.isFilling && instance.growth >= tableGrowthLimit) {
    instance.generate = [](Emitter& emitter, ArrayRef<Value*>) {
      emitter.emit(Opcode::Trap, nullptr, {}, {.text = "generic code whose types grow without end"});
    };
    return true;
  }
  if (instance.growth < (size > hugeSize ? hugeGrowthLimit : growthLimit)) return true;
  hasDiverged = true;
  reportExpansion(instance);
  return false;
}

void Specialiser::reportExpansion(const Instance& instance) {
  const SourceManager& sources = sema.context.sources;
  auto isUsers = [&](SourceLoc loc) { return loc && !sources.isInLibrary(loc); };
  SmallVector<const Instance*> chain;
  for (const Instance* link = &instance; link; link = link->cause.user) chain.push_back(link);

  // Blame the user's last line on the chain, and show the user's function if the cycle has one.
  const Instance* earlier = previousOfSameOrigin(instance);
  const Function* shown = instance.origin;
  for (const Instance* link : chain) {
    if (link == earlier) break;
    if (!link->origin || link->origin->isThunk || !isUsers(link->origin->loc)) continue;
    shown = link->origin;
    break;
  }
  const auto* blamed = llvm::find_if(chain, [&](const Instance* link) { return isUsers(link->cause.loc); });
  SourceLoc loc = blamed == chain.end() ? instance.cause.loc : (*blamed)->cause.loc;

  Diagnostic& error = sema.context.diagnostics.unsupported(loc, "generic code whose types grow without end");
  size_t steps = 0;
  for (const Instance* link : llvm::reverse(chain)) {
    if (link->origin != shown) continue;
    bool isLast = ++steps == shownSteps;
    error.note(isUsers(link->cause.loc) ? link->cause.loc : loc, "{0} '{1}'{2}",
               steps == 1 ? "this needs" : "which needs", sil::describe(sema, *link->function),
               isLast ? ", and so on" : "");
    if (isLast) break;
  }
}

}  // namespace apus::mono
