// The command line.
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
}

}  // namespace apus
