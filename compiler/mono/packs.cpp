#include "mono/packs.h"

#include "sil/symbol.h"

namespace apus::mono {
namespace {

/// Calls `body` for each position, and returns what the calls do.
void emitPackMap(Emitter& emitter, const sil::Payload& map, Substitutions substitutions,
                 ArrayRef<Value*> arguments) {
  Function& body = *map.function;
  size_t given = substitutions.size() - (body.signature ? body.signature->params.size() : 0);
  auto packs = llvm::map_to_vector<2>(body.opened.drop_front(given), [&](Type param) {
    return substitutions[cast<GenericParamType>(param)->index];
  });
  size_t count = packs[0]->children.size();

  SmallVector<Value*, 8> results;
  for (size_t position = 0; position < count; ++position) {
    SmallVector<Type, 8> elements(substitutions);
    for (Type pack : packs) elements.push_back(pack->children[position]);
    SmallVector<Value*, 8> passed;
    for (size_t input = 0; input < map.index; ++input) passed.push_back(arguments[input * count + position]);
    llvm::append_range(passed, arguments.drop_front(map.index * count));

    Exits exits = emitter.tryCall(emitter.functionRef(emitter.specialiser.instance(body, elements)), passed);
    if (Value* error = emitter.join(exits.throws)) {
      for (Value* earlier : llvm::reverse(results)) emitter.destroy(earlier);
      emitter.raise(error);
    }
    Value* result = emitter.join(exits.returns);
    if (!result) return;
    results.push_back(result);
  }
  emitter.ret(gatherPack(emitter, emitter.function.type->result(), results));
}

const OpenedType* asElements(Type type) {
  const auto* opened = dyn_cast<OpenedType>(type);
  return opened && isa<PackType>(opened->children[0]) ? opened : nullptr;
}

}  // namespace

Type inTurn(TypeContext& types, Type type, unsigned loop, size_t position) {
  return types.transform(type, [&](Type part) -> Type {
    const OpenedType* opened = asElements(part);
    if (!opened || opened->id != loop) return part->contains(TypeKind::Opened) ? nullptr : part;
    ArrayRef<Type> elements = opened->children[0]->children;
    return position < elements.size() ? elements[position] : types.error();
  });
}

void appendEachTurn(TypeContext& types, Type type, SmallVectorImpl<Type>& all) {
  const OpenedType* opened = nullptr;
  if (!type->contains(TypeKind::Opened) ||
      !anyWithin(type, [&](Type part) { return (opened = asElements(part)) != nullptr; }))
    return all.push_back(type);
  for (size_t position = 0; position < opened->children[0]->children.size(); ++position)
    appendEachTurn(types, inTurn(types, type, opened->id, position), all);
}

Function& packMapInstance(Specialiser& specialiser, const Inst& map, Substitutions substitutions,
                          const FunctionType* type) {
  TypeContext& types = specialiser.types;
  substitutions = types.intern(substitutions);
  type =
      types.function(type->params(), type->flags, types.tuple(type->result()), type->traits, type->thrown());
  Function& function = specialiser.generated(
      {(sil::symbolName(specialiser.sema, *map.function) + ".each").str(),
       SmallVector<Type, 4>(substitutions)},
      type, [map = sil::Payload(map), substitutions](Emitter& emitter, ArrayRef<Value*> arguments) {
        emitPackMap(emitter, map, substitutions, arguments);
      });
  function.inlining = sil::Inlining::Transparent;
  return function;
}

}  // namespace apus::mono
