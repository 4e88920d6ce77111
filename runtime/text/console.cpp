// The standard streams, through the C library so that Swift's output and C's stay in order.

#include <unistd.h>

#include <cstdio>

#include "text.h"

namespace apus::text {
extern "C" {

void apus_write_output(uint64_t low, uint64_t high) {
  String text(low, high);
  fwrite(text.bytes(), 1, text.size(), stdout);
}

void apus_lock_output() { flockfile(stdout); }
void apus_unlock_output() { funlockfile(stdout); }

/// Returns the length of the next line, or -1 at the end. The caller frees `*line`.
ptrdiff_t apus_read_line(char** line) {
  size_t capacity = 0;
  return getline(line, &capacity, stdin);
}

// Swift cannot name a C variable.
char** apus_environment() { return environ; }
FILE* apus_standard_input() { return stdin; }
FILE* apus_standard_output() { return stdout; }
FILE* apus_standard_error() { return stderr; }
}
}  // namespace apus::text
