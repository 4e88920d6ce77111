// Copies a body through an `Emitter`: a generic origin to make an instance, or an instance to inline it.
//
// Blocks are taken in reverse post-order, so all the forward edges that survive folding are known when a
// block is met. One with none is skipped. One with a single edge continues its predecessor and takes the
// edge's values as they are, which carries constants on to the next branch. A loop over a pack is unrolled.
#include "mono/callees.h"
#include "mono/moves.h"
#include "mono/packs.h"
#include "sil/cfg.h"

namespace apus::mono {
namespace {

bool isBuiltin(const Inst& inst, sil::BuiltinId id) {
  return inst.opcode == Opcode::Builtin && inst.builtin == id;
}

class BodyCopier {
 public:
  BodyCopier(Emitter& emitter, Function& source)
      : emitter(emitter),
        source(source),
        order(emitter.specialiser.orderOf(source)),
        values(source.valueCount),
        arrivals(source.blockCount) {}
  virtual ~BodyCopier() = default;

  void copy(ArrayRef<Value*> arguments) {
    arrive(source.entry(), emitter.edge(arguments));
    copyBlocks(order.blocks);
  }

 protected:
  Emitter& emitter;
  Function& source;

  /// How far a loop over a pack has got.
  struct Turn {
    Inst* next = nullptr;
    size_t position = 0;
  };
  SmallVector<Turn, 1> turns;  ///< The innermost is last.

  virtual SourceLoc mapLoc(SourceLoc loc) = 0;
  /// Copies an instruction that is not a call or a terminator.
  virtual Value* copyPlain(Inst& inst, ArrayRef<Value*> operands) = 0;
  /// May replace each of `operands` by any number of others.
  virtual void spread(Inst& inst, SmallVectorImpl<Value*>& operands) {}
  /// May replace the callee, which is the first of `operands`, and the arguments.
  virtual void resolveCall(Inst& call, SmallVectorImpl<Value*>& operands) {}
  /// Copies a `return`, a `throw` or an `unwind`.
  virtual void leave(Opcode opcode, ArrayRef<Value*> operands) = 0;

 private:
  struct Arrivals {
    SmallVector<Edge, 1> edges;
    Block* header = nullptr;  ///< The copy of a loop's header, for its back edges.
  };

  void copyBlocks(ArrayRef<Block*> blocks) {
    for (Block* block : blocks) {
      if (isBuiltin(block->insts.front(), sil::BuiltinId::PackNext))
        unroll(*block);
      else if (enter(*block, order.isLoopHeader[block->number]))
        copyInstructions(*block);
    }
  }

  /// Each turn has its own copy of all that can use its elements, which includes the ways out of the loop.
  void unroll(Block& header) {
    if (arrivals[header.number].edges.empty()) return;
    if (!dominators) dominators.emplace(source);
    auto body = llvm::filter_to_vector(
        order.blocks, [&](Block* block) { return dominators->dominates(*header.successors()[0], *block); });
    for (turns.push_back({&header.insts.front()}); enter(header, false); ++turns.back().position) {
      arrivals[header.number] = {};
      copyInstructions(header);
      copyBlocks(body);
      for (Block* block : body) arrivals[block->number] = {};
    }
    turns.pop_back();
  }

  void arrive(Block& block, Edge edge) {
    Arrivals& at = arrivals[block.number];
    if (at.header)
      emitter.connect(edge, *at.header);
    else
      at.edges.push_back(std::move(edge));
  }

  bool enter(Block& block, bool isLoopHeader) {
    Arrivals& at = arrivals[block.number];
    if (at.edges.empty()) return false;
    SmallVector<Value*, 4> arguments;
    if (at.edges.size() == 1 && !isLoopHeader) {
      emitter.moveToEnd(*at.edges[0].from);
      llvm::append_range(arguments, at.edges[0].arguments);
    } else {
      at.header = emitter.merge(at.edges);
      llvm::append_range(arguments, at.header->arguments);
    }
    for (auto [parameter, argument] : llvm::zip_equal(block.arguments, arguments))
      values[parameter->number] = argument;
    return true;
  }

  void copyInstructions(Block& block) {
    SmallVector<Value*, 8> operands;
    for (Inst& inst : block.insts) {
      emitter.loc = mapLoc(inst.loc);
      operands.clear();
      for (const sil::Use& use : inst.operands) operands.push_back(values[use.value->number]);
      spread(inst, operands);
      if (inst.isCall()) resolveCall(inst, operands);
      if (inst.isTerminator()) return copyTerminator(inst, operands);

      Value*& result = values[inst.number];
      if (inst.opcode == Opcode::Apply) {
        result = emitter.call(operands[0], ArrayRef(operands).drop_front());
        if (!result) return;
      } else {
        result = copyPlain(inst, operands);
      }
    }
  }

  void copyTerminator(Inst& inst, ArrayRef<Value*> operands) {
    switch (inst.opcode) {
      case Opcode::Br: return arrive(*inst.successors[0], emitter.edge(operands));
      case Opcode::Return:
      case Opcode::Unwind:
      case Opcode::Throw: return leave(inst.opcode, operands);
      case Opcode::TryApply: {
        Exits exits = emitter.tryCall(operands[0], operands.drop_front());
        for (Edge& edge : exits.returns) arrive(*inst.successors[0], std::move(edge));
        for (Edge& edge : exits.throws) arrive(*inst.successors[1], std::move(edge));
        return;
      }
      case Opcode::CondBr:
      case Opcode::SwitchEnum:
      case Opcode::SwitchValue:
        if (std::optional<unsigned> taken = emitter.knownSuccessor(inst, operands[0]))
          return arrive(*inst.successors[*taken], emitter.edge());
        break;
      default: break;
    }

    llvm::SmallMapVector<Block*, Block*, 4> starts;
    SmallVector<Block*, 4> successors;
    for (Block* successor : inst.successors) {
      Block*& start = starts[successor];
      if (!start) start = emitter.function.addBlock();
      successors.push_back(start);
    }
    emitter.emit(inst.opcode, nullptr, operands, inst, successors);
    for (auto [successor, start] : starts) arrive(*successor, {start, {}, emitter.loc});
  }

  const BlockOrder& order;
  std::vector<Value*> values;
  std::vector<Arrivals> arrivals;
  std::optional<sil::Dominators> dominators;
};

class Inliner final : public BodyCopier {
 public:
  Inliner(Emitter& emitter, Function& callee) : BodyCopier(emitter, callee), callLoc(emitter.loc) {
    const auto* decl = dyn_cast_or_null<FuncDecl>(callee.ref.decl);
    keepsLocations = decl && decl->funcKind == FuncKind::Closure;
  }

  Exits exits;
  const SourceLoc callLoc;

 private:
  SourceLoc mapLoc(SourceLoc loc) override { return keepsLocations ? loc : callLoc; }

  Value* copyPlain(Inst& inst, ArrayRef<Value*> operands) override {
    if (inst.opcode == Opcode::DebugValue) return nullptr;
    if (inst.opcode == Opcode::AllocStack) return emitter.allocStack(inst.type);
    return emitter.fold(inst.opcode, inst.type, operands, inst);
  }

  void leave(Opcode opcode, ArrayRef<Value*> operands) override {
    (opcode == Opcode::Return ? exits.returns : exits.throws).push_back(emitter.edge(operands));
  }

  bool keepsLocations = false;
};

class Instantiator final : public BodyCopier {
 public:
  Instantiator(Emitter& emitter, Function& origin)
      : BodyCopier(emitter, origin), specialiser(emitter.specialiser), types(emitter.types) {}

  /// The values of the origin's parameters, given the instance's.
  SmallVector<Value*, 8> gatherParameters(ArrayRef<Value*> arguments) {
    SmallVector<Value*, 8> parameters;
    for (auto [type, flags] : llvm::zip(source.type->params(), source.type->flags)) {
      size_t count = widthOf(type);
      SmallVector<Value*, 4> elements(arguments.take_front(count));
      arguments = arguments.drop_front(count);
      bool needsCopies = count > 1 && !flags.isOwned;
      if (needsCopies)
        for (Value*& element : elements) element = emitter.copy(element);
      parameters.push_back(count == 1 ? elements[0] : emitter.aggregate(mapType(type), elements));
      if (needsCopies) gathered.push_back(parameters.back());
    }
    return parameters;
  }

 private:
  SourceLoc mapLoc(SourceLoc loc) override { return loc; }

  /// Keeps the types that this function opens.
  Type substitute(Type type) {
    type = sil::substituteIn(types, source, type, emitter.function.specialisedFor);
    if (!turns.empty()) type = types.transform(type, [&](Type part) { return currentElement(part); });
    return types.reveal(type);
  }

  /// What `type` is in this turn, if a loop has opened it for the elements of a pack; otherwise null.
  Type currentElement(Type type) {
    const auto* opened = dyn_cast<OpenedType>(type);
    if (!opened || !isa<PackType>(opened->children[0])) return nullptr;
    ArrayRef<Type> elements = opened->children[0]->children;
    for (Turn turn : turns)
      if (cast<OpenedType>(turn.next->substitutions[0]->children[0])->id == opened->id &&
          turn.position < elements.size())
        return elements[turn.position];
    return nullptr;
  }

  /// Returns null for any instruction that is not part of a loop over a pack.
  Value* copyPackStep(Inst& inst, ArrayRef<Value*> operands) {
    if (turns.empty()) return nullptr;
    auto [next, position] = turns.back();
    if (&inst != next && !isBuiltin(inst, sil::BuiltinId::PackElement)) return nullptr;
    size_t count = widthOf(next->substitutions[0]->children[0]->children[0]);
    if (&inst != next) return emitter.copy(packElement(emitter, operands[0], position, count));
    mappedTypes.clear();
    return emitter.integer(inst.type, APInt(1, position < count ? 1 : 0));
  }

  Type mapType(Type type) {
    if (!type->contains(TypeKind::GenericParam) && !type->contains(TypeKind::Opened) &&
        !type->contains(TypeKind::Opaque))
      return type;
    auto [entry, isNew] = mappedTypes.try_emplace(type);
    if (isNew) {
      Type mapped = closeOpened(types, substitute(type));
      entry->second = isa<PackExpansionType>(type) ? types.tuple(mapped) : mapped;
    }
    return entry->second;
  }

  /// How many elements or parameters `type` stands for.
  size_t widthOf(Type type) { return isa<PackExpansionType>(type) ? substitute(type)->children.size() : 1; }

  size_t widthOf(ArrayRef<Type> list) {
    size_t total = 0;
    for (Type type : list) total += widthOf(type);
    return total;
  }

  void spread(Inst& inst, SmallVectorImpl<Value*>& operands) override {
    bool takesLists = inst.isCall() || inst.opcode == Opcode::Tuple || inst.opcode == Opcode::PartialApply ||
                      inst.opcode == Opcode::PartialApplyOnStack;
    for (size_t position = takesLists ? operands.size() : 0; position-- > 0;) {
      size_t count = widthOf(inst.operand(position)->type);
      if (count == 1) continue;
      Value* pack = operands[position];
      SmallVector<Value*, 4> elements;
      for (size_t index = 0; index < count; ++index) {
        Value* element = emitter.project(pack, index);
        elements.push_back(inst.consumes(position) ? emitter.copy(element) : element);
      }
      if (inst.consumes(position)) emitter.destroy(pack);
      operands.insert(operands.erase(operands.begin() + position), elements.begin(), elements.end());
    }
  }

  /// Makes, or takes an element of, a tuple that has expansions. Returns null for any other instruction.
  Value* copyVariadicTuple(Inst& inst, ArrayRef<Value*> operands) {
    if (inst.opcode == Opcode::Tuple) return operands.size() == 1 ? operands[0] : nullptr;
    if (inst.opcode != Opcode::TupleExtract && inst.opcode != Opcode::TupleElementAddr) return nullptr;
    ArrayRef<Type> elements = inst.operand(0)->type->children;
    if (llvm::none_of(elements, llvm::IsaPred<PackExpansionType>)) return nullptr;
    size_t start = widthOf(elements.take_front(inst.index));
    size_t count = widthOf(inst.type);
    size_t total = widthOf(elements);
    if (count == 1) return packElement(emitter, operands[0], start, total);
    if (count == total) return emitter.fold(Opcode::ConvertBorrowed, mapType(inst.type), operands[0]);
    types.context.diagnostics.unsupported(inst.loc, "taking a pack out of a tuple that has other elements");
    return emitter.emit(Opcode::Undef, mapType(inst.type));
  }

  SmallVector<Type, 4> mapSubstitutions(Substitutions substitutions) {
    SmallVector<Type, 4> mapped;
    for (Type type : substitutions)
      mapped.push_back(type->contains(TypeKind::Opened) ? substitute(type) : mapType(type));
    return mapped;
  }

  /// In `x as? T?`, an optional `x` gives the outermost `nil` even if `T` turns out to be optional too.
  /// Returns null for any other instruction.
  Value* copyOptionalCast(Inst& inst, ArrayRef<Value*> operands) {
    if (inst.opcode != Opcode::CheckedCast) return nullptr;
    Type wrapped = types.optionalWrapped(inst.operand(0)->type);
    Type target = types.optionalWrapped(inst.type->children[0]);
    if (!wrapped || !target || !target->isAbstract() || !types.optionalWrapped(mapType(target)))
      return nullptr;
    return emitter.call(
        specialiser.libraryInstance("_castBetweenOptionals", {mapType(wrapped), mapType(target)}),
        operands[0]);
  }

  Value* copyPlain(Inst& inst, ArrayRef<Value*> operands) override {
    if (std::optional<Value*> result = expandMove(emitter, inst.opcode, operands)) return *result;
    if (Value* result = copyPackStep(inst, operands)) return result;
    if (inst.opcode == Opcode::OpenExistential) openings[&inst] = operands[0];
    if (Value* result = copyOptionalCast(inst, operands)) return result;
    if (Value* result = copyVariadicTuple(inst, operands)) return result;
    SmallVector<Type, 4> substitutions = mapSubstitutions(inst.substitutions);
    if (inst.opcode == Opcode::PackMap)
      return emitter.functionRef(
          packMapInstance(specialiser, inst, substitutions, cast<FunctionType>(mapType(inst.type))));
    if (inst.opcode == Opcode::FunctionRef || inst.opcode == Opcode::WitnessMethod ||
        inst.opcode == Opcode::ClassMethod) {
      if (llvm::any_of(substitutions, mentionsOpened)) return nullptr;  // Left to `resolveCall`.
      Value* callee = emitCallee(emitter, inst, substitutions, operands.empty() ? nullptr : operands[0]);
      // The caller may know more of a deep type than the callee's substitutions say.
      if (specialiser.mentionsDeep(substitutions)) callee->type = mapType(inst.type);
      return callee;
    }
    sil::Payload payload = inst;
    if (inst.opcode == Opcode::Once) payload.function = &specialiser.instance(*inst.function, substitutions);
    payload.substitutions = inst.opcode == Opcode::Once ? Substitutions() : emitter.lasting(substitutions);
    if (payload.typeOperand) payload.typeOperand = mapType(payload.typeOperand);
    return emitter.fold(inst.opcode, inst.type ? mapType(inst.type) : nullptr, operands, payload);
  }

  /// Supplies the callee of a call on an opened existential.
  void resolveCall(Inst& call, SmallVectorImpl<Value*>& operands) override {
    if (operands[0]) return;
    const Inst& reference = cast<Inst>(*call.operand(0));
    OpenCallee callee{reference, mapSubstitutions(reference.substitutions),
                      cast<FunctionType>(substitute(reference.type))};
    SmallVector<Value*, 8> arguments(llvm::drop_begin(operands));
    // Nearly always an argument has the opened type, and then no search is needed.
    bool isCarried = llvm::any_of(callee.type->params(), mentionsOpened) &&
                     llvm::count_if(callee.substitutions, mentionsOpened) == 1;
    for (auto [opening, existential] :
         llvm::reverse(openings.getArrayRef().drop_back(isCarried ? openings.size() : 0))) {
      Type opened = substitute(isa<MetatypeType>(opening->type) ? opening->type->children[0] : opening->type);
      auto isWithin = [&](Type type) { return anyWithin(type, [&](Type part) { return part == opened; }); };
      if (llvm::none_of(callee.substitutions, isWithin) || llvm::any_of(callee.type->params(), isWithin))
        continue;
      callee.addWitness(types, substitute(opening->type), existential->isAddress);
      arguments.push_back(existential);
    }
    Value* resolved = emitOpenCallee(emitter, callee, arguments);
    operands.assign({resolved});
    operands.append(arguments);
  }

  void leave(Opcode opcode, ArrayRef<Value*> operands) override {
    for (Value* pack : gathered) emitter.destroy(pack);
    if (opcode == Opcode::Throw)
      emitter.raise(operands[0]);
    else
      emitter.emit(opcode, nullptr, operands);
  }

  Specialiser& specialiser;
  TypeContext& types;
  llvm::SmallDenseMap<Type, Type, 16> mappedTypes;
  llvm::SmallMapVector<Inst*, Value*, 2> openings;  ///< With the existential of each.
  SmallVector<Value*, 1> gathered;                  ///< Copies of borrowed packs.
};

}  // namespace

void cloneOrigin(Emitter& emitter, Function& origin, ArrayRef<Value*> arguments) {
  Instantiator instantiator(emitter, origin);
  instantiator.copy(instantiator.gatherParameters(arguments));
}

Exits inlineInstance(Emitter& emitter, Function& callee, ArrayRef<Value*> arguments) {
  Inliner inliner(emitter, callee);
  inliner.copy(arguments);
  emitter.loc = inliner.callLoc;
  return std::move(inliner.exits);
}

}  // namespace apus::mono
