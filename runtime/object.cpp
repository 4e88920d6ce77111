// The end of an object's life, and the one object that has none.
#include "object.h"

#include "stack.h"

namespace apus {

void apus_releaseSlow(HeapObject* object, uint32_t strong) {
  if (strong == -abi::strongUnit) [[likely]]
    object->strong = abi::deinitFlag;
  else if (!settleUnusualRelease(object, strong))
    return;
  const char* metadata = static_cast<const char*>(object->metadata);
  Destructor destructor = *reinterpret_cast<const Destructor*>(metadata + abi::destructorOffset);
  if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < stackLowWater) [[unlikely]]
    return destroyWithEnoughStack(object, destructor);
  destructor(object);
}

/// The storage of every empty collection.
struct alignas(16) EmptyStorage {
  HeapObject header;
  uint64_t fields[6];
};
extern "C" {
constinit EmptyStorage apus_emptyStorage{{nullptr, abi::immortalUnowned, abi::immortalStrong}, {}};
}

}  // namespace apus
