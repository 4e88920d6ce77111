// Edits of whole words and lines, which get past a parser far more often than libFuzzer's edits of bytes.

#include <random>

#include "base/llvm.h"

using namespace apus;

extern "C" size_t LLVMFuzzerMutate(char* data, size_t size, size_t capacity);  // NOLINT

namespace {

class Picker {
 public:
  explicit Picker(unsigned seed) : random(seed) {}

  size_t below(size_t limit) { return random() % limit; }

  /// A name, a number, or one other character.
  StringRef word(StringRef text) {
    auto isWordy = [](char c) { return llvm::isAlnum(c) || c == '_' || !llvm::isASCII(c); };
    size_t start = std::min(text.find_first_not_of(" \n", below(text.size())), text.size() - 1);
    if (!isWordy(text[start])) return text.substr(start, 1);
    while (start > 0 && isWordy(text[start - 1])) --start;
    return text.drop_front(start).take_while(isWordy);
  }

  /// A word that can likely stand for `other`: a type for a type, or a number for a number.
  StringRef wordLike(StringRef other, StringRef text) {
    auto kindOf = [](StringRef each) {
      return std::tuple(llvm::isUpper(each[0]), llvm::isLower(each[0]), llvm::isDigit(each[0]));
    };
    StringRef found = word(text);
    for (int tries = 0; tries < 8 && (found == other || kindOf(found) != kindOf(other)); ++tries)
      found = word(text);
    return found;
  }

  /// A line, and those after it up to where its braces close.
  StringRef block(StringRef text) {
    text = text.drop_front(text.rfind('\n', below(text.size())) + 1);
    int depth = 0;
    size_t end = text.find_if([&](char c) { return (depth += (c == '{') - (c == '}')) <= 0 && c == '\n'; });
    return end == StringRef::npos ? text : text.take_front(end + 1);
  }

 private:
  std::minstd_rand random;
};

/// Writes `text` to `out`, with `part` of it replaced, and returns the size.
size_t replace(StringRef text, StringRef part, StringRef replacement, char* out, size_t capacity) {
  return text.str().replace(part.data() - text.data(), part.size(), replacement).copy(out, capacity);
}

}  // namespace

extern "C" size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t capacity,
                                          unsigned seed) {  // NOLINT
  Picker pick(seed);
  if (size == 0 || pick.below(4) == 0) return LLVMFuzzerMutate(data, size, capacity);
  StringRef text(data, size), word = pick.word(text);
  auto edit = [&](StringRef part, StringRef with) { return replace(text, part, with, data, capacity); };
  switch (pick.below(8)) {
    case 0: return edit(word, "");
    case 1: return edit(word.take_front(0), pick.word(text).str() + " ");
    case 2: return edit(pick.block(text), "");
    case 3: return edit(pick.block(text).take_front(0), pick.block(text));
    default: return edit(word, pick.wordLike(word, text));
  }
}

// NOLINTNEXTLINE
extern "C" size_t LLVMFuzzerCustomCrossOver(const char* first, size_t firstSize, const char* second,
                                            size_t secondSize, char* out, size_t capacity, unsigned seed) {
  if (firstSize == 0 || secondSize == 0) return 0;
  Picker pick(seed);
  StringRef text(first, firstSize), other(second, secondSize), word = pick.word(text);
  return pick.below(2) ? replace(text, word, pick.wordLike(word, other), out, capacity)
                       : replace(text, pick.block(text).take_front(0), pick.block(other), out, capacity);
}
