#pragma once

#include "base/llvm.h"
#include "llvm/LineEditor/LineEditor.h"

namespace apus {

/// Reads a session's entries: on a terminal, with prompts, editing and history.
class EntryReader {
 public:
  EntryReader();

  bool isInteractive() const { return editor.has_value(); }
  /// Returns as many lines as make a whole entry, or nothing at the end of the input.
  std::optional<std::string> read();

 private:
  std::optional<std::string> readLine(StringRef prompt);

  std::optional<llvm::LineEditor> editor;
};

}  // namespace apus
