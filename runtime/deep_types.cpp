// Metadata for types that are too deep to have been compiled: a copy of the static record for the type's
// shape, after the metadata of its arguments. Each is made once, so equal types have equal addresses.
#include <atomic>
#include <cstdlib>
#include <cstring>

#include "trap.h"

namespace apus {
namespace {

using Word = uintptr_t;

/// The words of every record before its address point, starting with the type's id.
constexpr size_t prefixWords = 4;
/// Where a class's record has its size, and then the offset of its address point, as two halves of a word.
constexpr size_t classSizeWord = 4;
constexpr int branchBits = 2;

/// A node of a trie over the bits of a hash. Nodes are only ever added, so readers need no lock.
/// It is followed by the arguments, last first, and then by the record.
struct DeepType {
  std::atomic<DeepType*> branches[1 << branchBits];
  const Word* pattern;
  Word* metadata;
};

constinit std::atomic<DeepType*> root = nullptr;

Word& argumentOf(Word* metadata, size_t index) { return *(metadata - prefixWords - 1 - index); }

size_t wordsFromAddressPoint(const Word* pattern) {
  bool isClass = pattern[0] == 0;
  if (!isClass) return 1;
  Word halves = pattern[classSizeWord];
  return (static_cast<uint32_t>(halves) - (halves >> 32)) / sizeof(Word);
}

DeepType* make(const Word* pattern, const Word* arguments, size_t count) {
  size_t recordWords = prefixWords + wordsFromAddressPoint(pattern);
  auto* type = static_cast<DeepType*>(calloc(1, sizeof(DeepType) + (count + recordWords) * sizeof(Word)));
  if (!type) fail("Out of memory");
  type->pattern = pattern;
  type->metadata = reinterpret_cast<Word*>(type + 1) + count + prefixWords;
  memcpy(type->metadata - prefixWords, pattern - prefixWords, recordWords * sizeof(Word));
  for (size_t index = 0; index < count; ++index) argumentOf(type->metadata, index) = arguments[index];
  return type;
}

bool matches(DeepType& type, const Word* pattern, const Word* arguments, size_t count) {
  if (type.pattern != pattern) return false;
  for (size_t index = 0; index < count; ++index)
    if (argumentOf(type.metadata, index) != arguments[index]) return false;
  return true;
}

}  // namespace

extern "C" Word* apus_deepType(const Word* pattern, const Word* arguments, size_t count) {
  constexpr Word multiplier = 0x9E3779B97F4A7C15;
  Word hash = reinterpret_cast<Word>(pattern) * multiplier;
  for (size_t index = 0; index < count; ++index) hash = ((hash >> 32 ^ hash) + arguments[index]) * multiplier;

  for (std::atomic<DeepType*>* link = &root;; hash <<= branchBits) {
    DeepType* type = link->load(std::memory_order_acquire);
    if (!type) {
      DeepType* made = make(pattern, arguments, count);
      if (link->compare_exchange_strong(type, made)) return made->metadata;
      free(made);
    }
    if (matches(*type, pattern, arguments, count)) return type->metadata;
    link = &type->branches[hash >> (64 - branchBits)];
  }
}

extern "C" Word apus_deepArgument(Word* metadata, size_t index) { return argumentOf(metadata, index); }

}  // namespace apus
