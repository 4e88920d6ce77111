#include "syntax/availability.h"

namespace apus {
namespace {

/// The parts of `text` between commas, without space or comments at their ends.
SmallVector<StringRef, 4> splitArguments(StringRef text) {
  SmallVector<StringRef, 4> parts(1);
  while (!(text = text.ltrim()).empty()) {
    size_t size = 1;
    if (text.starts_with("//") || text.starts_with("/*")) {
      text = text.split(text[1] == '/' ? "\n" : "*/").second;
      continue;
    }
    if (text.consume_front(",")) {
      parts.emplace_back();
      continue;
    }
    if (text[0] == '"') {
      StringRef quote = text.starts_with("\"\"\"") ? text.take_front(3) : text.take_front();
      for (size = quote.size(); size < text.size() && !text.substr(size).starts_with(quote); ++size)
        size += text[size] == '\\';
      size = std::min(size + quote.size(), text.size());
    }
    const char* begin = parts.back().empty() ? text.begin() : parts.back().begin();
    parts.back() = StringRef(begin, text.begin() + size - begin);
    text = text.drop_front(size);
  }
  return parts;
}

std::optional<llvm::VersionTuple> versionIn(StringRef text) {
  llvm::VersionTuple version;
  return version.tryParse(text.trim()) ? std::nullopt : std::optional(version);
}

bool isPlatformName(StringRef text) {
  return !text.empty() && !llvm::isDigit(text[0]) && text != "true" && text != "false" &&
         llvm::all_of(text, [](char each) { return llvm::isAlnum(each) || each == '_'; });
}

/// Applies one of `unavailable`, `deprecated: 5.1`, `message: "…"` and the like.
void applyOption(AvailableAttribute& result, StringRef platform, StringRef option) {
  auto [key, value] = option.split(':');
  key = key.trim(), value = value.trim();
  bool applies = platform == "*" || platform == "swift";
  if (key == "message" || key == "renamed") {
    if (!value.starts_with("\"")) result.complaint = "expected a string after 'message:' or 'renamed:'";
    size_t quotes = value.starts_with(R"(""")") ? 3 : 1;
    (key == "message" ? result.message : result.renamed) = value.slice(quotes, value.size() - quotes).trim();
  } else if (value.empty() && (key == "unavailable" || key == "deprecated" || key == "noasync")) {
    (key == "unavailable" ? result.isUnavailable
     : key == "noasync"   ? result.isSynchronousOnly
                          : result.isDeprecated) = applies;
  } else if (key != "introduced" && key != "deprecated" && key != "obsoleted") {
    result.complaint = "expected 'unavailable', 'deprecated' or another option of '@available'";
  } else if (std::optional<llvm::VersionTuple> version = versionIn(value); !version) {
    result.complaint = "expected a version, such as 5.1";
  } else if (platform == "swift" && (*version <= languageVersion) != (key == "introduced")) {
    (key == "deprecated" ? result.isDeprecated : result.isUnavailable) = true;
  }
}

}  // namespace

StringRef faultInPlatformList(StringRef text, bool needsWildcard) {
  SmallVector<StringRef, 4> parts = splitArguments(text);
  for (StringRef part : parts)
    if (part != "*" &&
        (!isPlatformName(part.take_until(llvm::isSpace)) || !versionIn(part.drop_until(llvm::isSpace))))
      return "expected a platform and its version, or '*'";
  if (llvm::is_contained(parts, "*") == needsWildcard) return {};
  return needsWildcard ? "end this list with '*', which stands for all other platforms"
                       : "this list cannot have a '*'";
}

AvailableAttribute readAvailable(const Attribute& available) {
  AvailableAttribute result;
  SmallVector<StringRef, 4> parts = splitArguments(available.argumentText);
  StringRef platform = parts[0].take_until(llvm::isSpace);
  if (platform != parts[0]) {
    bool isLanguage = platform == "swift" || platform == "_PackageDescription";
    result.complaint = faultInPlatformList(available.argumentText, !isLanguage);
    result.isUnavailable =
        platform == "swift" && versionIn(parts[0].drop_front(platform.size())) > languageVersion;
    return result;
  }
  if (parts.size() == 1 || (platform != "*" && !isPlatformName(platform)))
    result.complaint = "expected a platform, a comma and what holds there";
  for (StringRef option : llvm::drop_begin(parts)) applyOption(result, platform, option);
  if (result.isUnavailable && llvm::is_contained(parts, "deprecated"))
    result.complaint = "what is unavailable cannot also be deprecated";
  return result;
}

}  // namespace apus
