#include "tools/package/version.h"

namespace apus::package {

std::optional<Version> Version::parse(StringRef text) {
  text.consume_front("v");
  auto [numbers, prerelease] = text.split('+').first.split('-');
  Version version{{}, prerelease.str()};
  if (version.numbers.tryParse(numbers) || !version.numbers.getMinor()) return std::nullopt;
  return version;
}

bool Version::operator<(const Version& other) const {
  if (numbers != other.numbers) return numbers < other.numbers;
  if (prerelease.empty() || other.prerelease.empty()) return !prerelease.empty();
  // Numbers come before words, and go by their values.
  auto key = [](StringRef part) {
    bool isNumber = llvm::all_of(part, llvm::isDigit);
    return std::tuple(!isNumber, isNumber ? part.size() : 0, part);
  };
  SmallVector<StringRef, 4> ours(llvm::split(prerelease, '.')), theirs(llvm::split(other.prerelease, '.'));
  return std::ranges::lexicographical_compare(ours, theirs, {}, key, key);
}

bool VersionRange::contains(const Version& version) const {
  bool isUnwanted = !version.prerelease.empty() && limit.prerelease.empty() &&
                    (lowest.prerelease.empty() || version.numbers == limit.numbers);
  return !isUnwanted && !(version < lowest) && version < limit;
}

}  // namespace apus::package
