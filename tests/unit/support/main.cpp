// apus-unit FILE.cpp: checks the properties that FILE.cpp defines.

#include <llvm/Support/raw_ostream.h>

#include "unit.h"

LLVM_INSTANTIATE_REGISTRY(apus::unit::Properties)

namespace apus::unit {

constexpr unsigned rounds = 200;

bool Test::expect(bool holds, llvm::StringRef condition, llvm::StringRef file, int line) {
  if (!holds) llvm::errs() << file << ':' << line << ": expected " << condition << '\n';
  failed |= !holds;
  return holds;
}

static bool holds(const Properties::entry& entry) {
  for (unsigned seed = 0; seed < rounds; ++seed) {
    Test test{std::mt19937(seed)};
    entry.instantiate()->check(test);
    if (!test.failed) continue;
    llvm::errs() << entry.getDesc() << " fails with seed " << seed << '\n';
    return false;
  }
  return true;
}

}  // namespace apus::unit

int main(int argc, char** argv) {
  unsigned checked = 0, failed = 0;
  for (const auto& entry : apus::unit::Properties::entries()) {
    if (argc > 1 && entry.getName() != argv[1]) continue;
    ++checked;
    failed += !apus::unit::holds(entry);
  }
  if (checked == 0) llvm::errs() << "no properties found\n";
  return checked == 0 || failed != 0;
}
