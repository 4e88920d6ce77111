// Makes an instance's body from its generic origin.
#include "mono/body_copier.h"
#include "mono/callees.h"
#include "mono/moves.h"
#include "mono/packs.h"

namespace apus::mono {
namespace {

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
    for (auto [next, position] : turns)
      type = inTurn(types, type, cast<OpenedType>(next->substitutions[0]->children[0])->id, position);
    return types.reveal(type);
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

}  // namespace apus::mono
