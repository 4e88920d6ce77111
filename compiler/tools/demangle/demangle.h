// Turns Swift's mangled symbols back into text, as the Swift toolchain's swift-demangle does.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/raw_ostream.h>

#include <optional>
#include <string>

namespace apus {

enum class DemangleStyle {
  Full,
  /// Without modules, types of functions and details of thunks.
  Simplified,
};

/// Returns what `symbol` names, or nothing if it is not a Swift symbol that we can read.
std::optional<std::string> demangle(llvm::StringRef symbol, DemangleStyle style = DemangleStyle::Full);

/// Copies `text` to `out`, with each symbol in it demangled.
void demangleText(llvm::StringRef text, DemangleStyle style, llvm::raw_ostream& out);

}  // namespace apus
