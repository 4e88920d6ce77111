// Parameter packs. In an instance, a pack of values is the tuple of its elements, which is spread where it is
// an operand of a call or a tuple, and gathered where it is a parameter.
#pragma once

#include "mono/emitter.h"

namespace apus::mono {

/// The element at `index` of a tuple that stands for `count` values. It is borrowed, or an address.
inline Value* packElement(Emitter& emitter, Value* tuple, size_t index, size_t count) {
  return count == 1 ? tuple : emitter.project(tuple, index);
}

/// Consumes `elements`, and gives the value that stands for them all, which has `type`.
inline Value* gatherPack(Emitter& emitter, Type type, ArrayRef<Value*> elements) {
  return elements.size() == 1 ? elements[0] : emitter.aggregate(type, elements);
}

/// What stands for a `pack_map` of an origin, given its substitutions and its own substituted `type`.
Function& packMapInstance(Specialiser& specialiser, const Inst& map, Substitutions substitutions,
                          const FunctionType* type);

/// `type`, which is substituted, with the elements at `position` for those that loop number `loop` opens.
Type inTurn(TypeContext& types, Type type, unsigned loop, size_t position);
/// Appends each type that `type` can be, as the loops whose elements it mentions go round.
void appendEachTurn(TypeContext& types, Type type, SmallVectorImpl<Type>& all);

}  // namespace apus::mono
