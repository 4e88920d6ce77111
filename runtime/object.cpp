// The end of an object's life, and the one object that has none.
#include "object.h"

#include "stack.h"

namespace apus {

namespace {

void destroy(HeapObject* object) {
  const char* metadata = static_cast<const char*>(object->metadata);
  Destructor destructor = *reinterpret_cast<const Destructor*>(metadata + abi::destructorOffset);
  if (reinterpret_cast<uintptr_t>(__builtin_stack_address()) < stackLowWater) [[unlikely]]
    return destroyWithEnoughStack(object, destructor);
  destructor(object);
}

/// Apart, so that the usual path needs no frame.
[[gnu::noinline]] void releaseUnusual(HeapObject* object, uint32_t strong) {
  if (!settleUnusualRelease(object, strong)) return;
  HeapObject* attachment = sideTableOf(object)->attachment;
  if (!attachment) return destroy(object);
  destroy(object);
  swift_release(attachment);
}

}  // namespace

void apus_releaseSlow(HeapObject* object, uint32_t strong) {
  if (strong != -abi::strongUnit) [[unlikely]]
    return releaseUnusual(object, strong);
  object->strong = abi::deinitFlag;
  destroy(object);
}

void apus_releaseUnshared(HeapObject* object) { apus_releaseSlow(object, object->strong); }

/// The storage of every empty collection.
struct alignas(16) EmptyStorage {
  HeapObject header;
  uint64_t fields[6];
};
extern "C" {
constinit EmptyStorage apus_emptyStorage{{nullptr, abi::immortalUnowned, abi::immortalStrong}, {}};
}

}  // namespace apus
