// Copies a body through an `Emitter`: a generic origin to make an instance, or an instance to inline it.
//
// Blocks are taken in reverse post-order, so all the forward edges that survive folding are known when a
// block is met. One with none is skipped. One with a single edge continues its predecessor and takes the
// edge's values as they are, which carries constants on to the next branch.
#include "mono/emitter.h"
#include "sil/symbol.h"

namespace apus::mono {
namespace {

class BodyCopier {
 public:
  BodyCopier(Emitter& emitter, Function& source)
      : emitter(emitter), source(source), values(source.valueCount), arrivals(source.blockCount) {}
  virtual ~BodyCopier() = default;

  void copy(ArrayRef<Value*> arguments) {
    const BlockOrder& order = emitter.specialiser.orderOf(source);
    arrive(source.entry(), emitter.edge(arguments));
    for (Block* block : order.blocks)
      if (enter(*block, order.isLoopHeader[block->number])) copyInstructions(*block);
  }

 protected:
  Emitter& emitter;
  Function& source;

  virtual SourceLoc mapLoc(SourceLoc loc) = 0;
  /// Copies an instruction that is not a call or a terminator.
  virtual Value* copyPlain(Inst& inst, ArrayRef<Value*> operands) = 0;
  /// May replace the callee, which is the first of `operands`, and the arguments.
  virtual void resolveCall(Inst& call, MutableArrayRef<Value*> operands) {}
  /// Copies a `return` or a `throw`.
  virtual void leave(Opcode opcode, ArrayRef<Value*> operands) = 0;

 private:
  struct Arrivals {
    SmallVector<Edge, 1> edges;
    Block* header = nullptr;  ///< The copy of a loop's header, for its back edges.
  };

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

  std::vector<Value*> values;
  std::vector<Arrivals> arrivals;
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

/// The type of a receiver before it was upcast, which fewer classes can reach.
Type narrowestType(TypeContext& types, Value* receiver) {
  auto* conversion = dyn_cast<Inst>(sourceOf(receiver));
  if (!conversion || (conversion->opcode != Opcode::Convert && conversion->opcode != Opcode::ConvertBorrowed))
    return receiver->type;
  Type before = conversion->operand(0)->type;
  bool isUpcast = isClass(before) && isClass(receiver->type) &&
                  types.asInstanceOf(before, *receiver->type->nominal()) == receiver->type;
  return isUpcast ? narrowestType(types, conversion->operand(0)) : receiver->type;
}

/// What stands for a `function_ref`, a `witness_method`, or a `class_method` on `self`.
Value* emitCallee(Emitter& emitter, const Inst& inst, Substitutions substitutions, Value* self) {
  Specialiser& specialiser = emitter.specialiser;
  if (inst.opcode == Opcode::ClassMethod) {
    sil::Slot& slot = specialiser.slot(inst.member, substitutions, narrowestType(emitter.types, self));
    return emitter.emit(Opcode::ClassMethod, slot.type, self,
                        {.member = slot.member, .slot = &slot, .substitutions = slot.substitutions});
  }
  Function& callee = inst.opcode == Opcode::WitnessMethod
                         ? specialiser.witness(inst.member, substitutions, inst.loc)
                         : specialiser.instance(*inst.function, substitutions);
  if (inst.loc && !emitter.types.context.sources.isInLibrary(inst.loc)) specialiser.noteUsersCallee(callee);
  return emitter.emit(Opcode::FunctionRef, callee.type, {}, {.function = &callee});
}

class Instantiator final : public BodyCopier {
 public:
  Instantiator(Emitter& emitter, Function& origin)
      : BodyCopier(emitter, origin), specialiser(emitter.specialiser), types(emitter.types) {}

 private:
  SourceLoc mapLoc(SourceLoc loc) override { return loc; }

  /// Leaves a stand-in for each type that this function opens.
  Type substitute(Type type) {
    return types.reveal(
        replaceOpened(types, sil::substituteIn(types, source, type, emitter.function.specialisedFor),
                      [&](Type opened) { return specialiser.standInFor(opened->children[0]); }));
  }

  static Type replaceOpened(TypeContext& types, Type type, function_ref<Type(Type)> replace) {
    return types.transform(type, [&](Type part) -> Type {
      if (!part->contains(TypeKind::Opened)) return part;
      return isa<OpenedType>(part) ? replace(part) : nullptr;
    });
  }

  /// An opened value stays in its existential until it is passed to a dispatcher.
  Type closeOpened(Type type) {
    return types.transform(type, [&](Type part) -> Type {
      if (!part->contains(TypeKind::Opened)) return part;
      if (isa<OpenedType>(part)) return part->children[0];
      if (isa<MetatypeType>(part) && isa<OpenedType>(part->children[0]))
        return types.existentialMetatype(part->children[0]->children[0]);
      return isa<MemberType>(part) ? types.any() : nullptr;
    });
  }

  Type mapType(Type type) {
    if (!type->contains(TypeKind::GenericParam) && !type->contains(TypeKind::Opened) &&
        !type->contains(TypeKind::Opaque))
      return type;
    auto [entry, isNew] = mappedTypes.try_emplace(type);
    if (isNew) entry->second = closeOpened(substitute(type));
    return entry->second;
  }

  SmallVector<Type, 4> mapSubstitutions(Substitutions substitutions) {
    SmallVector<Type, 4> mapped;
    for (Type type : substitutions)
      mapped.push_back(type->contains(TypeKind::Opened) ? substitute(type) : mapType(type));
    return mapped;
  }

  static bool mentionsOpened(Type type) { return type->contains(TypeKind::Opened); }

  Value* copyPlain(Inst& inst, ArrayRef<Value*> operands) override {
    SmallVector<Type, 4> substitutions = mapSubstitutions(inst.substitutions);
    if (inst.opcode == Opcode::FunctionRef || inst.opcode == Opcode::WitnessMethod ||
        inst.opcode == Opcode::ClassMethod) {
      if (llvm::any_of(substitutions, mentionsOpened)) return nullptr;  // Left to `resolveCall`.
      return emitCallee(emitter, inst, substitutions, operands.empty() ? nullptr : operands[0]);
    }
    sil::Payload payload = inst;
    if (inst.opcode == Opcode::Once) payload.function = &specialiser.instance(*inst.function, substitutions);
    payload.substitutions = inst.opcode == Opcode::Once ? Substitutions() : emitter.lasting(substitutions);
    if (payload.typeOperand) payload.typeOperand = mapType(payload.typeOperand);
    return emitter.fold(inst.opcode, inst.type ? mapType(inst.type) : nullptr, operands, payload);
  }

  /// Supplies the callee of a call on an opened existential.
  void resolveCall(Inst& call, MutableArrayRef<Value*> operands) override {
    if (operands[0]) return;
    const Inst& callee = cast<Inst>(*call.operand(0));
    const FunctionType* openType = call.calleeType();
    auto receiver = static_cast<unsigned>(
        llvm::find_if(openType->params(), [&](Type param) { return mentionsOpened(substitute(param)); }) -
        openType->params().begin());
    if (receiver == openType->params().size()) internalError("no argument has a call's opened type");

    SmallVector<Type, 4> substitutions = mapSubstitutions(callee.substitutions);
    auto emitTarget = [&callee, substitutions](Emitter& inner, Type dynamicType, Value* self) {
      SmallVector<Type, 4> concrete;
      for (Type type : substitutions)
        concrete.push_back(
            inner.types.reveal(replaceOpened(inner.types, type, [&](Type) { return dynamicType; })));
      return emitCallee(inner, callee, concrete, self);
    };

    Value*& existential = operands[receiver + 1];
    if (Type known = emitter.knownDynamicType(existential)) {
      existential = emitter.contentsOf(existential, known, openType->flags[receiver].isOwned);
      operands[0] = emitTarget(emitter, known, operands.back());
      return;
    }

    Purpose purpose{message("{0}.{1}{2}", symbolOf(callee),
                            callee.opcode == Opcode::ClassMethod ? "openVirtual" : "open", receiver)};
    for (Type type : substitutions) purpose.types.push_back(closeOpened(type));
    auto emitCase = [emitTarget, receiver, isMetatype = existential->type->isAnyMetatype()](
                        Emitter& inner, ArrayRef<Value*> arguments) {
      Type contents = arguments[receiver]->type;
      inner.forward(emitTarget(inner, isMetatype ? contents->children[0] : contents, arguments.back()),
                    arguments);
    };
    operands[0] = emitter.functionRef(
        specialiser.dispatcher(purpose, cast<FunctionType>(mapType(openType)), {receiver, emitCase}));
  }

  std::string symbolOf(const Inst& callee) {
    if (callee.opcode != Opcode::FunctionRef) return sil::symbolName(specialiser.sema, callee.member);
    return sil::symbolName(specialiser.sema, *callee.function).str();
  }

  void leave(Opcode opcode, ArrayRef<Value*> operands) override {
    // What throws a generic error cannot once that is `Never`.
    if (opcode == Opcode::Throw && !emitter.function.type->traits.throws)
      emitter.emit(Opcode::Unreachable, nullptr);
    else
      emitter.emit(opcode, nullptr, operands);
  }

  Specialiser& specialiser;
  TypeContext& types;
  llvm::SmallDenseMap<Type, Type, 16> mappedTypes;
};

}  // namespace

void cloneOrigin(Emitter& emitter, Function& origin, ArrayRef<Value*> arguments) {
  Instantiator(emitter, origin).copy(arguments);
}

Exits inlineInstance(Emitter& emitter, Function& callee, ArrayRef<Value*> arguments) {
  Inliner inliner(emitter, callee);
  inliner.copy(arguments);
  emitter.loc = inliner.callLoc;
  return std::move(inliner.exits);
}

}  // namespace apus::mono
