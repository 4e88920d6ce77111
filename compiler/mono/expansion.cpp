// Finds generic code that would need ever bigger instances, and the type constructors that it nests.
//
// An instance *grows* if its type arguments are bigger than those of every instance of the same
// function among its causes. Programs with finitely many instances grow a few times at most.
#include "mono/deep/survey.h"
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
constexpr unsigned deepestMetatype = 6;

const Instance* previousOfSameOrigin(const Instance& instance) {
  const Instance* earlier = instance.cause.user;
  while (earlier && earlier->origin != instance.origin) earlier = earlier->cause.user;
  return earlier;
}

unsigned metatypeDepth(Type type) { return type->isAnyMetatype() ? 1 + metatypeDepth(type->children[0]) : 0; }

}  // namespace

bool Specialiser::allowsTypeOf(Type metatype) {
  if (metatypeDepth(metatype) == 1) return true;
  // Each level multiplies the program's metatypes, so only a program that erases their types gets more.
  if (!metatypeDepthLimit) {
    metatypeDepthLimit = 1;
    for (Function* origin : lowering.lowerModule(*mainModule))
      for (Block& block : origin->blocks)
        for (Inst& inst : block.insts) {
          bool erasesOne = inst.opcode == Opcode::InitExistential && metatypeDepth(inst.operand(0)->type) > 1;
          if (erasesOne || (inst.opcode == Opcode::ValueMetatype && inst.operand(0)->type->isAnyMetatype()))
            metatypeDepthLimit = deepestMetatype;
        }
  }
  return metatypeDepth(metatype) <= metatypeDepthLimit;
}

uint64_t Specialiser::sizeOf(Substitutions substitutions) {
  uint64_t total = 0;
  for (Type type : substitutions) {
    uint64_t size = type->children.empty() || isVariable(type) ? 1 : typeSizes.lookup(type);
    if (size == 0) {
      size = llvm::SaturatingAdd<uint64_t>(1, sizeOf(type->children));
      typeSizes[type] = size;
    }
    total = llvm::SaturatingAdd(total, size);
  }
  return total;
}

bool Specialiser::isWatchedForGrowth(Substitutions arguments) {
  return sizeOf(arguments) >= unremarkableSize;
}

bool Specialiser::checkExpansion(Instance& instance) {
  if (hasDiverged) return false;
  uint64_t size = sizeOf(instance.function->specialisedFor);
  // Growth that branches would make thousands of instances before any was remarkable.
  SourceLoc loc = instance.function->loc;
  bool isForTable = records.isFilling && size > 0 && loc && !sema.context.sources.isInLibrary(loc);
  if (size < unremarkableSize && !isForTable) return true;
  const Instance* earlier = previousOfSameOrigin(instance);
  if (!earlier) return true;
  uint64_t peak = std::max(earlier->peakSize, sizeOf(earlier->function->specialisedFor));
  instance.growth = earlier->growth + (size > peak ? 1 : 0);
  instance.peakSize = std::max(size, peak);
  if (records.isFilling && instance.growth >= tableGrowthLimit) {
    instance.generate = [](Emitter& emitter, ArrayRef<Value*>) {
      emitter.emit(Opcode::Trap, nullptr, {}, {.text = "generic code whose types grow without end"});
    };
    return true;
  }
  if (instance.growth < (size > hugeSize ? hugeGrowthLimit : growthLimit)) return true;
  hasDiverged = true;
  size_t known = growth.constructors.size();
  // An associated type may grow along with its owner, as the pairs of `zip` do.
  if (Type grown = learnGrowth(instance.function->specialisedFor))
    for (Name name : associatedNames(sema, grown)) learnGrowth(types.reveal(types.member(grown, name)));
  if (growth.constructors.size() == known) reportExpansion(instance);
  return false;
}

Type Specialiser::learnGrowth(Substitutions arguments) {
  auto biggest = [&](ArrayRef<Type> some) {
    return *llvm::max_element(some, [&](Type a, Type b) { return sizeOf(a) < sizeOf(b); });
  };
  SmallVector<Type> spine, constructors;
  DenseMap<Type, unsigned> counts;
  for (Type type = biggest(arguments); !type->children.empty() && !isVariable(type) && !hasUnknown(type);
       type = biggest(type->children)) {
    spine.push_back(type);
    ++counts[constructors.emplace_back(constructorOf(types, type))];
  }
  if (counts.size() == spine.size()) return nullptr;

  // What lies above or below the repeats is only wrapped around them, or the type that they started from.
  auto* first = llvm::max_element(constructors, [&](Type a, Type b) { return counts[a] < counts[b]; });
  growth.constructors.insert(first, llvm::find(llvm::reverse(constructors), *first).base());
  return spine[first - constructors.begin()];
}

void Specialiser::keepShallow(Type type) {
  size_t known = growth.spelled.size();
  spell(types, type, growth);
  hasDiverged |= growth.spelled.size() > known;
}

void Specialiser::reportDeep(StringRef what, SourceLoc loc) {
  if (std::exchange(hasDiverged, true)) return;
  auto isUsers = [&](SourceLoc each) { return each && !sema.context.sources.isInLibrary(each); };
  for (Cause link = cause; !isUsers(loc) && link.user; link = link.user->cause) loc = link.loc;
  sema.context.diagnostics.unsupported(loc, what);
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

  Diagnostic& error =
      sema.context.diagnostics.unsupported(loc, "generic code whose types grow without end in this way");
  size_t steps = 0;
  for (const Instance* link : llvm::reverse(chain)) {
    if (link->origin != shown || mentionsDeep(link->function->specialisedFor)) continue;
    bool isLast = ++steps == shownSteps;
    error.note(isUsers(link->cause.loc) ? link->cause.loc : loc, "{0} '{1}'{2}",
               steps == 1 ? "this needs" : "which needs", sil::describe(sema, *link->function),
               isLast ? ", and so on" : "");
    if (isLast) break;
  }
}

}  // namespace apus::mono
