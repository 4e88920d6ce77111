#include "access.h"

#include <cstdio>

#include "trap.h"

namespace apus {

constinit thread_local Access* apus_accesses;

namespace {

[[noreturn, gnu::cold, gnu::noinline]] void reportConflict(const void* address) {
  char message[160];
  snprintf(message, sizeof message,
           "Simultaneous accesses to %p, but modification requires exclusive access.\n"
           "Fatal access conflict detected.",
           address);
  fail(message);
}

}  // namespace

void apus_checkAccess(const void* address, uintptr_t flags) {
  for (Access* other = apus_accesses; other; other = other->next)
    if (other->address == address && ((other->flags | flags) & abi::accessModifies)) reportConflict(address);
}

void apus_unlinkAccess(Access* access) {
  Access** link = &apus_accesses;
  while (*link != access) link = &(*link)->next;
  *link = access->next;
}

}  // namespace apus
