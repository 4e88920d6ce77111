// What library/ObjectiveC cannot do in Swift: its lock, its per-thread words, and code made at run time.
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "trap.h"

extern "C" {
/// What the stub that ran last on this thread was made with.
__attribute__((used)) constinit thread_local void* apus_stubContext;
/// Entered from a stub, with the address of its `StubData` in a scratch register. Leaves the arguments alone.
void apus_enterStub();
}

namespace apus {
namespace {

struct StubData {
  void* context;
  void* code;
  void (*enter)();
};

/// Stubs are made a page at a time, all alike. Each finds its data at the same place in the next page, so no
/// page is ever both writable and executable.
constexpr size_t stubSize = 32;
static_assert(sizeof(StubData) <= stubSize);

#if defined(__x86_64__)
asm(R"(
  .pushsection .text.apus_enterStub, "ax", @progbits
  .globl apus_enterStub
  .hidden apus_enterStub
apus_enterStub:
  movq (%r11), %r10
  movq %r10, %fs:apus_stubContext@tpoff
  jmpq *8(%r11)
  .popsection
)");

void writeStub(char* stub, uint32_t pageSize) {
  // lea r11, [rip + pageSize - 7]; jmp [r11 + 16]
  uint8_t code[] = {0x4C, 0x8D, 0x1D, 0, 0, 0, 0, 0x41, 0xFF, 0x63, 0x10};
  uint32_t distance = pageSize - 7;
  memcpy(code + 3, &distance, sizeof distance);
  memcpy(stub, code, sizeof code);
}
#else
asm(R"(
  .pushsection .text.apus_enterStub, "ax", @progbits
  .globl apus_enterStub
  .hidden apus_enterStub
  .p2align 2
apus_enterStub:
  ldp x9, x17, [x16]
  mrs x10, tpidr_el0
  add x10, x10, :tprel_hi12:apus_stubContext
  add x10, x10, :tprel_lo12_nc:apus_stubContext
  str x9, [x10]
  br x17
  .popsection
)");

void writeStub(char* stub, uint32_t pageSize) {
  // adr x16, . + pageSize; ldr x17, [x16, 16]; br x17
  uint32_t code[] = {0x10000010 | pageSize << 3, 0xF9400A11, 0xD61F0220};
  memcpy(stub, code, sizeof code);
}
#endif

constinit pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
constinit char* nextStub;
constinit thread_local void* autoreleasePool;

char* makeStubPage(size_t pageSize) {
  auto* page = static_cast<char*>(
      mmap(nullptr, 2 * pageSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  if (page == MAP_FAILED) fail("Could not allocate memory");
  for (size_t offset = 0; offset < pageSize; offset += stubSize) writeStub(page + offset, pageSize);
  if (mprotect(page, pageSize, PROT_READ | PROT_EXEC) != 0) fail("Could not make a method from a block");
#if !defined(__x86_64__)
  // Linux makes the instruction cache coherent when a page first becomes executable.
  asm volatile("isb");
#endif
  return page;
}

}  // namespace

extern "C" {

void apus_lockMessages() { pthread_mutex_lock(&lock); }
void apus_unlockMessages() { pthread_mutex_unlock(&lock); }

/// A recursive lock, for `objc_sync_enter`.
pthread_mutex_t* apus_makeMonitor() {
  auto* monitor = static_cast<pthread_mutex_t*>(malloc(sizeof(pthread_mutex_t)));
  if (!monitor) fail("Could not allocate memory");
  *monitor = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  return monitor;
}
void apus_freeMonitor(pthread_mutex_t* monitor) { free(monitor); }
int apus_enterMonitor(pthread_mutex_t* monitor) { return pthread_mutex_lock(monitor) == 0 ? 0 : -1; }
int apus_exitMonitor(pthread_mutex_t* monitor) { return pthread_mutex_unlock(monitor) == 0 ? 0 : -1; }

void apus_publish() { __atomic_thread_fence(__ATOMIC_RELEASE); }
void* apus_allocateList(size_t count, size_t size) { return calloc(count, size); }

void** apus_autoreleasePool() { return &autoreleasePool; }
void* apus_currentStubContext() { return apus_stubContext; }

/// Returns a new function that notes `context` and then is `code`. Requires the lock.
void* apus_makeStub(void* code, void* context) {
  auto pageSize = static_cast<size_t>(getpagesize());
  if (reinterpret_cast<uintptr_t>(nextStub) % pageSize == 0) nextStub = makeStubPage(pageSize);
  char* stub = nextStub;
  nextStub += stubSize;
  *reinterpret_cast<StubData*>(stub + pageSize) = {context, code, apus_enterStub};
  return stub;
}
}

}  // namespace apus
