// Start-up: what crt1.o and libc_nonshared.a would supply, so that linking needs only libc.so.6.
#include <malloc.h>

#include "stack.h"

// Calls __libc_start_main(main, argc, argv, null, null, the loader's finaliser, the stack's end).
#ifdef __x86_64__
asm(R"(
  .section .text._start, "ax", @progbits
  .globl _start
  .type _start, @function
_start:
  .cfi_startproc
  .cfi_undefined %rip
  xor %ebp, %ebp
  mov %rdx, %r9
  pop %rsi
  mov %rsp, %rdx
  and $-16, %rsp
  push %rax
  push %rsp
  xor %r8d, %r8d
  xor %ecx, %ecx
  lea main(%rip), %rdi
  call *__libc_start_main@GOTPCREL(%rip)
  hlt
  .cfi_endproc
  .size _start, . - _start
)");
#else
#error "The runtime has no start-up code for this architecture"
#endif

extern "C" {

void* __dso_handle = static_cast<void*>(&__dso_handle);
int __cxa_atexit(void (*function)(void*), void* argument, void* library);

int atexit(void (*function)()) noexcept {
  return __cxa_atexit([](void* code) { reinterpret_cast<void (*)()>(code)(); },
                      reinterpret_cast<void*>(function), __dso_handle);
}
}

namespace apus {
namespace {

/// By default malloc returns any block over 128 KiB to the kernel at once, and a growing array then spends
/// most of its time in page faults.
constexpr int largestKeptBlock = 32 << 20;
constexpr int mostKeptFreeBytes = 128 << 20;

[[gnu::constructor]] void startProgram() {
  mallopt(M_MMAP_THRESHOLD, largestKeptBlock);
  mallopt(M_TRIM_THRESHOLD, mostKeptFreeBytes);
  reportStackOverflows();
}

}  // namespace
}  // namespace apus
