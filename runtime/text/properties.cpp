// Looks up the properties of one scalar.

#include <cstdio>

#include "unicode_tables.h"

namespace apus::text {
extern "C" {

uint64_t apus_scalar_flags(char32_t scalar) { return flagSets[flagSetIndexes[scalar]]; }
uint8_t apus_scalar_category(char32_t scalar) { return categories[scalar]; }
uint8_t apus_scalar_combining_class(char32_t scalar) { return combiningClasses[scalar]; }
size_t apus_scalar_age(char32_t scalar) { return ages[scalar]; }

/// Returns the numeric type, and stores the value if there is one.
size_t apus_scalar_number(char32_t scalar, double* value) {
  if (const double* found = numericValues.find(scalar)) *value = *found;
  return numericTypes[scalar];
}

/// Returns the packed scalars of the lower (0), upper (1) or title (2) case.
uint64_t apus_scalar_case(char32_t scalar, size_t wanted) {
  size_t row = caseRows[scalar];
  return row != 0 ? caseMappings[(row * 3) + wanted] : scalar;
}

/// Writes the name or its correction to a buffer of 128 bytes, and returns its length, which is zero if there
/// is none.
ptrdiff_t apus_scalar_name(char32_t scalar, size_t isAlias, char* buffer) {
  constexpr size_t capacity = 128;
  if (const uint32_t* offset = (isAlias != 0 ? aliasOffsets : nameOffsets).find(scalar))
    return snprintf(buffer, capacity, "%s", names + *offset);
  for (size_t index = 0; isAlias == 0 && index < numberedNames.size; ++index) {
    uint64_t range = numberedNames.keys[index];
    if (scalar >= (range & scalarMask) && scalar <= range >> scalarBits)
      return snprintf(buffer, capacity, "%s%04X", names + numberedNames.values[index], unsigned{scalar});
  }
  return 0;
}
}
}  // namespace apus::text
