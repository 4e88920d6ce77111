#include <llvm/Support/raw_ostream.h>

int main() {
  llvm::errs() << "apus " APUS_VERSION ": error: compiling is not implemented yet\n";
  return 1;
}
