#include "stack.h"

#include <pthread.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <ucontext.h>
#include <unistd.h>

#include <csignal>

#include "trap.h"

namespace apus {

constinit thread_local uintptr_t stackLowWater = UINTPTR_MAX;

namespace {

constexpr size_t segmentSize = size_t{8} << 20;
constexpr size_t guardSize = size_t{64} << 10;
/// The last eighth of a stack is left for the bodies of `deinit`s.
constexpr size_t reserveFraction = 8;

struct Destruction {
  HeapObject* object;
  Destructor destructor;
};
constinit thread_local Destruction pending{};
/// The last segment used, kept because the next sibling of a deep node needs one too.
constinit std::atomic<char*> spareSegment;
constinit SignalStack firstSignalStack{};

uintptr_t findLowWater() {
  if (gettid() == getpid()) {
    // pthread_getattr_np would read /proc. The program's name is at the very top of the first stack.
    rlimit limit{};
    getrlimit(RLIMIT_STACK, &limit);
    uintptr_t top = getauxval(AT_EXECFN);
    return limit.rlim_cur < top ? top - limit.rlim_cur + limit.rlim_cur / reserveFraction : 0;
  }
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return 0;
  void* bottom = nullptr;
  size_t size = 0;
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  return reinterpret_cast<uintptr_t>(bottom) + size / reserveFraction;
}

char* takeSegment() {
  if (char* spare = spareSegment.exchange(nullptr)) return spare;
  void* segment =
      mmap(nullptr, segmentSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (segment == MAP_FAILED) fail("Could not allocate memory");
  mprotect(segment, guardSize, PROT_NONE);
  return static_cast<char*>(segment);
}

uintptr_t stackPointerOf(const ucontext_t& context) {
#ifdef __x86_64__
  return context.uc_mcontext.gregs[REG_RSP];
#else
  return context.uc_mcontext.sp;
#endif
}

/// The handler is reset on entry, so returning repeats the fault and ends the program by its signal.
void handleFault(int, siginfo_t* fault, void* context) {
  uintptr_t distance =
      reinterpret_cast<uintptr_t>(fault->si_addr) - stackPointerOf(*static_cast<ucontext_t*>(context));
  report(distance + guardSize < 2 * guardSize ? "Stack overflow" : "Invalid memory access");
  if (fault->si_code <= 0) raise(SIGSEGV);  // Sent by a process, so it would not repeat.
}

}  // namespace

void destroyWithEnoughStack(HeapObject* object, Destructor destructor) {
  if (stackLowWater == UINTPTR_MAX) {
    stackLowWater = findLowWater();
    return destructor(object);
  }
  char* segment = takeSegment();
  ucontext_t caller;
  ucontext_t callee;
  getcontext(&callee);
  callee.uc_stack = {.ss_sp = segment, .ss_flags = 0, .ss_size = segmentSize};
  callee.uc_link = &caller;
  makecontext(&callee, [] { pending.destructor(pending.object); }, 0);

  pending = {object, destructor};
  uintptr_t outerLowWater = stackLowWater;
  stackLowWater = reinterpret_cast<uintptr_t>(segment) + segmentSize / reserveFraction;
  swapcontext(&caller, &callee);
  stackLowWater = outerLowWater;
  if (char* surplus = spareSegment.exchange(segment)) munmap(surplus, segmentSize);
}

void useSignalStack(SignalStack& stack) {
  stack_t description{.ss_sp = stack.bytes, .ss_flags = 0, .ss_size = sizeof stack.bytes};
  sigaltstack(&description, nullptr);
}

void reportStackOverflows() {
  useSignalStack(firstSignalStack);
  struct sigaction action{};
  action.sa_sigaction = handleFault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  sigaction(SIGSEGV, &action, nullptr);
}

}  // namespace apus
