// Random bits from the system, for hash seeds and for `SystemRandomNumberGenerator`.

#include <sys/random.h>

#include <atomic>
#include <cerrno>
#include <cstdint>

#include "trap.h"

namespace apus::text {
extern "C" {

uint64_t apus_random_word() {
  uint64_t word = 0;
  while (getrandom(&word, sizeof word, 0) != sizeof word) {
    if (errno != EINTR) fail("Could not read random bytes from the system");
  }
  return word;
}

/// The same for the life of the process.
uint64_t apus_hash_seed() {
  static constinit std::atomic<uint64_t> seed = 0;
  uint64_t known = seed.load(std::memory_order_relaxed);
  if (known != 0) return known;
  uint64_t fresh = apus_random_word() | 1;
  return seed.compare_exchange_strong(known, fresh) ? fresh : known;
}
}
}  // namespace apus::text
