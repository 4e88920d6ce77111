// Finds the accesses to marked variables, and the state of each element before them.
#include "check/definite.h"

#include "check/passes.h"
#include "sema/noncopyable/noncopyable.h"
#include "sil/cfg.h"

namespace apus::definite {

using sil::Inst;
using sil::Opcode;
using sil::Value;

std::optional<State> Access::after() const {
  switch (action) {
    case Action::Declare: return static_cast<Mark>(inst->index) == Mark::Lent ? State::Full : State::Empty;
    case Action::Take:
    case Action::Destroy: return State::Empty;
    case Action::Store: return State::Full;
    case Action::Event: return event() == InitEvent::DidCallSuper ? std::optional(State::Full) : std::nullopt;
    default: return std::nullopt;
  }
}

namespace {

class Collector {
 public:
  Collector(Lowering& lowering, sil::Function& function, Facts& facts)
      : lowering(lowering), sema(lowering.sema), function(function), facts(facts) {}

  void addVariable(Inst& mark) {
    auto& decl = *cast<VarDecl>(mark.decl);
    auto kind = static_cast<Mark>(mark.index);
    unsigned first = facts.elements.size();
    if (kind == Mark::DelegatingSelf) {
      facts.elements.push_back({.name = "self", .type = mark.type});
    } else if (kind < Mark::DyingSelf) {
      addElements({.name = decl.name.text().str(), .type = mark.type, .isLet = decl.isLet},
                  kind >= Mark::Movable);
    } else {
      for (auto [index, field] : llvm::enumerate(sema.storedProperties(*mark.type->nominal()))) {
        Element element{.name = message("self.{0}", field->name),
                        .type = function.signature->reduce(sema.types.fieldType(mark.type, *field)),
                        .isLet = field->isLet,
                        .field = field};
        if (kind <= Mark::StructSelf) element.steps.push_back(index);
        addElements(element, kind == Mark::DyingSelf);
      }
      if (kind == Mark::DerivedSelf) facts.elements.push_back({.name = "self"});
    }
    Span span{first, static_cast<unsigned>(facts.elements.size()) - first};
    facts.variables.push_back({&mark, span});
    add(mark, Action::Declare, {.span = span, .isWhole = true});
    follow(mark, {.span = span, .isWhole = true});
  }

 private:
  /// What an address or object covers.
  struct Reach {
    Span span;
    unsigned depth = 0;  ///< How many of its elements' steps it has taken.
    bool isWhole = false;
    bool isInside = false;  ///< It is only a part of one element.
    bool isLent = false;
  };

  /// With `isMovable`, a struct that cannot be copied is split too, unless it has a `deinit`.
  void addElements(const Element& whole, bool isMovable) {
    auto addPart = [&](unsigned index, const std::string& name, Type type) {
      Element part = whole;
      part.name += "." + name;
      part.type = type;
      part.steps.push_back(index);
      addElements(part, isMovable);
    };
    size_t before = facts.elements.size();
    NominalDecl* nominal = whole.type->nominal();
    if (isa<TupleType>(whole.type) && llvm::none_of(whole.type->children, llvm::IsaPred<PackExpansionType>)) {
      for (auto [index, type] : llvm::enumerate(whole.type->children))
        addPart(index, std::to_string(index), type);
    } else if (isMovable && nominal && nominal->isStruct() && !valueDeinitialiser(*nominal) &&
               lowering.isNoncopyable(whole.type, function.ref.decl)) {
      for (auto [index, field] : llvm::enumerate(sema.storedProperties(*nominal)))
        addPart(index, field->name.text().str(),
                function.signature->reduce(sema.types.fieldType(whole.type, *field)));
    }
    if (facts.elements.size() == before) facts.elements.push_back(whole);
  }

  void add(Inst& inst, Action action, Reach reach) {
    facts.accesses.push_back({&inst, static_cast<unsigned>(facts.variables.size() - 1), reach.span, action,
                              reach.isWhole, reach.isInside});
  }

  Span select(Span within, function_ref<bool(const Element&)> isIncluded) const {
    Span span;
    for (unsigned index : within.indices())
      if (isIncluded(facts.elements[index]) && span.count++ == 0) span.first = index;
    return span;
  }

  Reach project(Reach reach, Inst& projection) const {
    reach.isWhole = false;
    if (reach.isInside || facts.elements[reach.span.first].steps.size() == reach.depth) {
      reach.isInside = true;
      return reach;
    }
    reach.span =
        select(reach.span, [&](const Element& each) { return each.steps[reach.depth] == projection.index; });
    ++reach.depth;
    return reach;
  }

  void follow(Value& value, Reach reach) {
    for (sil::Use* use : value.uses()) {
      Inst& user = *use->user;
      Action action = reach.isLent ? Action::Change : Action::Read;
      switch (user.opcode) {
        case Opcode::EndAccess:
        case Opcode::DebugValue: continue;
        case Opcode::StructElementAddr:
        case Opcode::TupleElementAddr: follow(user, project(reach, user)); continue;
        case Opcode::RefElementAddr: {
          Span field = select(reach.span, [&](const Element& each) { return each.field == user.decl; });
          if (field.count == 0) break;
          follow(user, {.span = field});
          continue;
        }
        case Opcode::BeginAccess: {
          Reach lent = reach;
          lent.isLent = true;
          follow(user, lent);
          continue;
        }
        case Opcode::OptionalDataAddr: action = Action::Change; break;
        case Opcode::Assign:
        case Opcode::StoreInit: action = reach.isInside ? Action::Change : Action::Store; break;
        case Opcode::LoadTake: action = Action::Take; break;
        case Opcode::DestroyAddr: action = Action::Destroy; break;
        case Opcode::InitState:
          action = Action::Event;
          if (static_cast<InitEvent>(user.index) != InitEvent::DidCallSuper) break;
          add(user, action, {.span = {reach.span.end() - 1, 1}});
          continue;
        default: break;
      }
      add(user, action, reach);
    }
  }

  Lowering& lowering;
  Sema& sema;
  sil::Function& function;
  Facts& facts;
};

/// Has two bits for each element: whether it may be empty, and whether it may be full.
using States = llvm::BitVector;

void findLosses(ArrayRef<sil::Block*> blocks, ArrayRef<States> atEntry, ArrayRef<States> atExit,
                Facts& facts) {
  for (auto [number, variable] : llvm::enumerate(facts.variables)) {
    if (!variable.isMovable()) continue;
    for (sil::Block* block : blocks)
      for (auto [position, successor] : llvm::enumerate(block->successors()))
        for (unsigned index : variable.span.indices())
          if (const States& left = atExit[block->number];
              left[2 * index + 1] && !left[2 * index] && atEntry[successor->number][2 * index])
            facts.losses.push_back(
                {block, static_cast<unsigned>(position), static_cast<unsigned>(number), index});
  }
}

void solve(sil::Function& function, Facts& facts) {
  DenseMap<Inst*, SmallVector<Access*, 1>> accessesOf;
  for (Access& access : facts.accesses) accessesOf[access.inst].push_back(&access);
  std::vector<sil::Block*> order = sil::reversePostOrder(function);
  auto& inBlock = facts.inBlock;
  inBlock.resize(function.blockCount);
  for (sil::Block* block : order)
    for (Inst& inst : block->insts)
      if (auto found = accessesOf.find(&inst); found != accessesOf.end())
        llvm::append_range(inBlock[block->number], found->second);

  std::vector<States> atEntry(function.blockCount, States(2 * facts.elements.size()));
  std::vector<States> atExit(function.blockCount);
  for (bool isChanged = true; std::exchange(isChanged, false);) {
    for (sil::Block* block : order) {
      States states = atEntry[block->number];
      for (Access* access : inBlock[block->number]) {
        std::optional<State> after = access->after();
        access->before.clear();
        for (unsigned index : access->span.indices()) {
          bool mayBeFull = states[2 * index + 1];
          access->before.push_back(!mayBeFull          ? State::Empty
                                   : states[2 * index] ? State::Maybe
                                                       : State::Full);
          // If the call fails, the superclass's part is neither usable nor fit to be initialised again.
          if (!facts.elements[index].type && access->action == Action::Event &&
              access->event() == InitEvent::WillCallSuper)
            states.set(2 * index, 2 * index + 2);
          if (!after) continue;
          states[2 * index] = after == State::Empty;
          states[2 * index + 1] = after == State::Full;
        }
      }
      for (sil::Block* successor : block->successors()) {
        States& known = atEntry[successor->number];
        isChanged |= states.test(known);
        known |= states;
      }
      atExit[block->number] = std::move(states);
    }
  }
  findLosses(order, atEntry, atExit, facts);
}

}  // namespace

}  // namespace apus::definite

namespace apus {

void checkInitialisation(Lowering& lowering, sil::Function& function) {
  if (!removeCopies(lowering, function)) return;
  definite::Facts facts;
  definite::Collector collector(lowering, function, facts);
  for (sil::Block& block : function.blocks)
    for (sil::Inst& inst : block.insts)
      if (inst.opcode == sil::Opcode::MarkUninitialized) collector.addVariable(inst);
  if (facts.variables.empty()) return;

  definite::solve(function, facts);
  if (definite::diagnose(lowering.sema.context.diagnostics, facts))
    definite::rewrite(lowering.sema.types, function, facts);
}

}  // namespace apus
