#include "trap.h"

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string_view>

namespace apus {
namespace {

constexpr std::string_view fatalError = "Fatal error";

void write(std::string_view text) { fwrite(text.data(), 1, text.size(), stderr); }

void print(std::string_view prefix, std::string_view message, std::string_view file, size_t line) {
  fflush(nullptr);
  if (!file.empty()) {
    write(file);
    fprintf(stderr, ":%zu: ", line);
  }
  write(prefix);
  if (!prefix.empty() && !message.empty()) write(": ");
  write(message);
  write("\n");
}

}  // namespace

void report(const char* message) { print(fatalError, message, {}, 0); }

void fail(const char* message) {
  report(message);
  __builtin_trap();
}

extern "C" {

[[noreturn, gnu::cold]] void apus_fatal(const char* prefix, size_t prefixSize, const char* message,
                                        size_t messageSize, const char* file, size_t fileSize, size_t line) {
  print({prefix, prefixSize}, {message, messageSize}, {file, fileSize}, line);
  __builtin_trap();
}

void apus_warn(const char* message) { print({}, message, {}, 0); }

/// Fills a vtable entry that nothing in the program calls.
[[noreturn, gnu::cold]] void swift_deletedMethodError() { fail("Call of a deleted method"); }

/// A failed check in generated code. `text` is two C strings: the file's name, then the message.
[[noreturn, gnu::cold]] void apus_trap(const char* text, uint32_t line) {
  print(fatalError, text + strlen(text) + 1, text, line);
  __builtin_trap();
}
}

}  // namespace apus
