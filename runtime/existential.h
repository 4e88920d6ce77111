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

  const ValueWitnesses& witnesses() const {
    return **reinterpret_cast<const ValueWitnesses* const*>(metadata + abi::valueWitnessesOffset);
  }
};

}  // namespace apus
