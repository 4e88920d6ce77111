#include "driver/depfile.h"

#include "pipeline/files.h"

namespace apus {

static std::string escaped(StringRef path) {
  std::string text;
  for (char each : path) {
    if (each == ' ' || each == '#' || each == ':') text += '\\';
    if (each == '$') text += '$';
    text += each;
  }
  return text;
}

llvm::Error writeDepfile(StringRef path, StringRef output, ArrayRef<std::string> inputs) {
  std::string rule = escaped(output) + ":";
  for (const std::string& input : inputs) rule += " \\\n  " + escaped(input);
  return writeProduct(path, rule + "\n");
}

}  // namespace apus
