// Ending the program when a check fails.
#pragma once

namespace apus {

/// Flushes the program's output, and prints a fatal error that has no source location.
[[gnu::cold]] void report(const char* message);

/// Reports, and dies by a signal.
[[noreturn, gnu::cold]] void fail(const char* message);

}  // namespace apus
