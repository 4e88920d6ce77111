#include "sema/solver/availability.h"

namespace apus {

/// The string after `label:` among an attribute's `arguments`.
static StringRef stringAfter(StringRef arguments, StringRef label) {
  StringRef text = arguments.split(label).second.ltrim(": ").ltrim('"');
  for (size_t end = 0; end < text.size(); end += text[end] == '\\' ? 2 : 1)
    if (text[end] == '"') return text.take_front(end).trim();
  return {};
}

/// Whether the version that follows `label` has been reached by the Swift 5 language mode.
static bool isReached(StringRef arguments, StringRef label) {
  unsigned major = 0;
  return arguments.contains(label) &&
         (arguments.split(label).second.ltrim(": ").consumeInteger(10, major) || major <= 5);
}

bool isUnavailable(const Attribute& available) {
  auto [platform, rest] = available.argumentText.split(',');
  return platform.trim() == "*" && rest.trim().starts_with("unavailable");
}

Availability availabilityOf(const Decl& decl) {
  Availability result;
  if (decl.parent && isa<ExtensionDecl>(decl.parent)) result = availabilityOf(*decl.parent);
  for (const Attribute& attribute : decl.attributes) {
    if (attribute.name != "available") continue;
    auto [platform, rest] = attribute.argumentText.split(',');
    if (platform.trim() != "*" && platform.trim() != "swift") continue;
    StringRef words = rest.split('"').first;
    result.isUnavailable |= words.contains("unavailable") || isReached(words, "obsoleted");
    result.isDeprecated |= isReached(words, "deprecated");
    result.message = stringAfter(rest, "message:");
    result.renamed = stringAfter(rest, "renamed:");
  }
  return result;
}

}  // namespace apus
