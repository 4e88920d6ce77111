// What the loader gives a program: its command line, and its own address.
#include <cstdint>

namespace apus {
namespace {

constinit int argumentCount;
constinit char** arguments;

/// glibc passes `main`'s arguments to constructors, so this works whoever defines `main`.
[[gnu::constructor]] void saveArguments(int count, char** values) {
  argumentCount = count;
  arguments = values;
}

}  // namespace

extern "C" {
/// A whole word, so that it can be read as an `Int` or an `Int32`.
intptr_t apus_argc() { return argumentCount; }
char** apus_argv() { return arguments; }

/// The linker puts this at the ELF header.
[[gnu::visibility("hidden")]] extern const char imageStart[] asm("__ehdr_start");
const void* apus_image_start() { return imageStart; }
}

}  // namespace apus
