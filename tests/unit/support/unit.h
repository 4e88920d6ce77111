// Seeded property tests. Each runs many times, with a generator seeded by the round's number:
//
//   PROPERTY(additionCommutes) {
//     int a = test.below(100), b = test.below(100);
//     EXPECT(a + b == b + a);
//   }
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Registry.h>

#include <random>

namespace apus::unit {

/// One round of one property.
struct Test {
  std::mt19937 random;
  bool failed = false;

  /// Returns a number in [0, limit).
  unsigned below(size_t limit) { return random() % limit; }
  template <typename Range>
  const auto& pick(const Range& range) {
    return std::begin(range)[below(std::size(range))];
  }
  /// Returns `holds`; if it is false, reports the condition and fails the round.
  bool expect(bool holds, llvm::StringRef condition, llvm::StringRef file, int line);
};

struct Property {
  virtual ~Property() = default;
  virtual void check(Test& test) = 0;
};

/// An entry's name is its file's, and its description is the property's name.
using Properties = llvm::Registry<Property>;

}  // namespace apus::unit

#define PROPERTY(name)                                                           \
  namespace {                                                                    \
  struct name##Property : apus::unit::Property {                                 \
    void check(apus::unit::Test& test) override;                                 \
  };                                                                             \
  apus::unit::Properties::Add<name##Property> name##Entry(__FILE_NAME__, #name); \
  }                                                                              \
  void name##Property::check(apus::unit::Test& test)

#define EXPECT(...) test.expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
