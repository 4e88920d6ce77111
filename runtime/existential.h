// The container of an `Any` or an `any P`.
#pragma once

#include "object.h"

namespace apus {

/// Only the functions that an existential needs are filled in, and only for types that it holds inline.
struct ValueWitnesses {
  void* initializeBufferWithCopyOfBuffer;
  void (*destroy)(void* value);
  void* (*initializeWithCopy)(void* to, const void* from);
  void* otherFunctions[5];
  uint64_t size;
  uint64_t stride;
  uint32_t flags;
  uint32_t extraInhabitants;
};

struct Existential {
  union {
    void* buffer[3];
    HeapObject* box;
  };
  const char* metadata;

  /// Whether the value is an instance of a class, and so just `box`.
  bool holdsObject() const { return *reinterpret_cast<const uintptr_t*>(metadata) == 0; }
  const ValueWitnesses& witnesses() const {
    return **reinterpret_cast<const ValueWitnesses* const*>(metadata + abi::valueWitnessesOffset);
  }
};

}  // namespace apus
