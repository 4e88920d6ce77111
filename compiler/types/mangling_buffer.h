// The text of a symbol as it grows, with the three ways in which Swift's mangling shortens it: references
// to earlier entities, runs of such references, and references to the words of earlier identifiers.
#pragma once

#include "base/llvm.h"

namespace apus {

class ManglingBuffer {
 public:
  /// Only a buffer that sees a symbol from its start can number what is in it, and so compress it.
  ManglingBuffer(StringRef prefix, bool compresses) : text(prefix), compresses(compresses) {}

  void add(StringRef code) { text += code; }
  /// `_` for 0, `0_` for 1, and so on.
  void addIndex(unsigned index);
  void addIdentifier(StringRef identifier);
  /// `fixity` is `i`, `p` or `P`.
  void addOperator(StringRef spelling, char fixity);
  /// One of the library's types that has a letter of its own.
  void addStandard(char letter) { addReference('S', letter); }

  /// Refers back to `entity` and returns true, if it has been remembered.
  bool addIfSeen(const void* entity);
  void remember(const void* entity);

  std::string take() { return std::move(text); }

 private:
  void addSpelling(StringRef identifier);
  void addWithWords(StringRef identifier);
  void addSubstitution(unsigned index);
  void addReference(char kind, char letter);

  std::string text;
  bool compresses;
  unsigned substitutionCount = 0;
  llvm::SmallDenseMap<const void*, unsigned, 16> entities;
  llvm::SmallDenseMap<StringRef, unsigned, 16> identifiers;
  SmallVector<std::string, 26> words;

  /// The last reference, which the next may join if nothing has come between.
  struct {
    size_t begin = 0, end = 0;
    unsigned repeats = 0;
    char kind = 0, letter = 0;
  } last;
};

}  // namespace apus
