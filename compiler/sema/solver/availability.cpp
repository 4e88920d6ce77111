#include "sema/solver/availability.h"

namespace apus {

Availability availabilityOf(const Decl& decl) {
  Availability result =
      isa_and_nonnull<ExtensionDecl>(decl.parent) ? availabilityOf(*decl.parent) : Availability();
  for (const Attribute& attribute : decl.attributes) {
    Availability own = attribute.name == "available" ? readAvailable(attribute) : Availability();
    if (own.isUnavailable || (own.isDeprecated && !result.isUnavailable)) result = own;
  }
  return result;
}

bool isRestrictedAt(const Availability& availability, Site site) {
  if (!availability.isUnavailable && (!availability.isDeprecated || site.file->module->isLibrary))
    return false;
  // What is itself deprecated or unavailable may use its like.
  for (const Decl* user = site.decl; user; user = user->parent)
    if (Availability own = availabilityOf(*user);
        own.isUnavailable || (own.isDeprecated && !availability.isUnavailable))
      return false;
  return true;
}

}  // namespace apus
