#include "sema/solver/availability.h"

#include "syntax/ast.h"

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

}  // namespace apus
