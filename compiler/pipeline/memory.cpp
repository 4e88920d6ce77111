#include "pipeline/memory.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "llvm/Support/Alignment.h"
#include "llvm/Support/BuryPointer.h"

namespace apus {

constexpr int megabyte = 1 << 20;

LargeStack::LargeStack() {
  getrlimit(RLIMIT_STACK, &before);
  rlimit large{std::clamp<rlim_t>(rlim_t{512} * megabyte, before.rlim_cur, before.rlim_max), before.rlim_max};
  setrlimit(RLIMIT_STACK, &large);
}

LargeStack::~LargeStack() { setrlimit(RLIMIT_STACK, &before); }

void reserveHeap(size_t sourceSize) {
  constexpr size_t bytesPerSourceByte = 200;
  size_t wanted = std::min(size_t{2000} * megabyte, size_t{128} * megabyte + sourceSize * bytesPerSourceByte);
  // What is reserved counts against these limits, used or not.
  for (auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    getrlimit(resource, &limit);
    wanted = std::min<size_t>(wanted, limit.rlim_cur / 4);
  }
  int reserved = std::max(8, static_cast<int>(wanted / megabyte)) * megabyte;
  mallopt(M_MMAP_THRESHOLD, 32 * megabyte);
  mallopt(M_TOP_PAD, reserved);
  // A block that is never touched grows the heap, and skips what is left before the first huge page.
  auto* start = static_cast<char*>(sbrk(0));
  char* first =
      start + megabyte + llvm::offsetToAlignedAddr(start + megabyte, llvm::Align(size_t{2} * megabyte));
  llvm::BuryPointer(malloc(first - start + megabyte / 4));
  madvise(first, reserved - size_t{4} * megabyte, MADV_HUGEPAGE);
}

void returnFreeMemory() {
  // Each page that is used again costs a fault.
  constexpr long largeBuild = 150;
  if (peakMegabytes() > largeBuild) malloc_trim(0);
}

long peakMegabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss / 1024;
}

}  // namespace apus
