#pragma once

#include "base/llvm.h"

namespace apus {

/// An interned identifier or operator. The empty name stands for "none", and for the label `_`.
class Name {
 public:
  using Entry = llvm::StringMapEntry<char>;

  Name() = default;
  explicit Name(const Entry* entry) : entry(entry) {}

  StringRef text() const { return entry ? entry->getKey() : StringRef(); }
  const Entry* identity() const { return entry; }
  explicit operator bool() const { return entry != nullptr; }
  bool operator==(const Name& other) const = default;
  bool operator==(StringRef other) const { return text() == other; }

  friend llvm::hash_code hash_value(Name name) { return llvm::hash_value(name.entry); }  // NOLINT
  friend raw_ostream& operator<<(raw_ostream& out, Name name) { return out << name.text(); }

 private:
  const Entry* entry = nullptr;
};

class NameTable {
 public:
  Name intern(StringRef text) { return text.empty() ? Name() : Name(&*entries.try_emplace(text).first); }

 private:
  llvm::StringMap<char, llvm::BumpPtrAllocator> entries{8192};
};

}  // namespace apus

template <>
struct llvm::DenseMapInfo<apus::Name> {
  using Pointer = DenseMapInfo<const apus::Name::Entry*>;
  static apus::Name getEmptyKey() { return apus::Name(Pointer::getEmptyKey()); }
  static apus::Name getTombstoneKey() { return apus::Name(Pointer::getTombstoneKey()); }
  static unsigned getHashValue(apus::Name name) { return Pointer::getHashValue(name.identity()); }
  static bool isEqual(apus::Name a, apus::Name b) { return a == b; }
};
