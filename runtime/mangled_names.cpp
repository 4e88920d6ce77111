// Turns the type names in descriptors into metadata. compiler/codegen/mangled_names.cpp puts the answer in
// the word before each name: the metadata, one more than the index of a generic argument, or zero.
#include <cstddef>

#include "object.h"

/// `name` must be a descriptor's own. Returns null for a type such as `[T]`, which is made from generic
/// arguments.
extern "C" const void* swift_getTypeByMangledNameInContext(const char* name, size_t /*length*/,
                                                           const void* /*context*/,
                                                           const void* const* arguments) {
  const void* meaning = reinterpret_cast<const void* const*>(name)[-1];
  if (!meaning || apus::isObject(meaning)) return meaning;
  return arguments[reinterpret_cast<size_t>(meaning) - 1];
}
