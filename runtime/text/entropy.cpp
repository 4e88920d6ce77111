// Random bits from the system, for hash seeds and for `SystemRandomNumberGenerator`.

#include <sys/random.h>

#include <atomic>
#include <cerrno>
#include <cstdint>
#include <iterator>
#include <utility>

#include "trap.h"

extern "C" int __register_atfork(void (*prepare)(), void (*parent)(), void (*child)(),
                                 void* library);  // NOLINT: glibc's name.

namespace apus::text {
namespace {

/// One system call fills this, and each word is erased as it is used.
struct Pool {
  uint64_t words[32];
  size_t remaining;
};

constinit thread_local Pool pool{};

void refill() {
  // A child process must not repeat its parent's values.
  static constinit std::atomic_flag isRegistered;
  if (!isRegistered.test_and_set()) __register_atfork(nullptr, nullptr, [] { pool = {}; }, nullptr);
  while (getrandom(pool.words, sizeof pool.words, 0) != sizeof pool.words) {
    if (errno != EINTR) fail("Could not read random bytes from the system");
  }
  pool.remaining = std::size(pool.words);
}

}  // namespace

extern "C" {

uint64_t apus_random_word() {
  if (pool.remaining == 0) refill();
  return std::exchange(pool.words[--pool.remaining], 0);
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
