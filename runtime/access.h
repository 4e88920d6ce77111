// Run-time enforcement of exclusive access. Each thread lists the accesses that it has in progress.
#pragma once

#include "abi.h"

namespace apus {

struct Access {
  const void* address;
  Access* next;
  uintptr_t flags;
};
static_assert(sizeof(Access) == abi::accessRecordSize);

extern "C" {
extern constinit thread_local Access* apus_accesses;
/// Traps if a new access conflicts with one in progress.
void apus_checkAccess(const void* address, uintptr_t flags);
/// Ends an access that is not the latest.
[[gnu::cold]] void apus_unlinkAccess(Access* access);
}

}  // namespace apus
