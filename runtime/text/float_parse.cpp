// Reads a floating-point number that fills a range of text, whatever the program's locale.

#include <fast_float/fast_float.h>

#include <clocale>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <limits>

#include "buffer.h"
#include "text.h"

namespace apus::text {
namespace {

template <class Float>
size_t parse(const String& text, size_t start, size_t end, Float* result,
             Float (*convert)(const char*, char**, locale_t)) {
  const char* chars = reinterpret_cast<const char*>(text.bytes());
  if constexpr (sizeof(Float) <= sizeof(double)) {
    auto decimal = fast_float::from_chars(chars + start, chars + end, *result);
    if (decimal.ec == std::errc() && decimal.ptr == chars + end && std::isfinite(*result)) return 1;
  }

  // Hexadecimal, a plus sign and NaN payloads need the C functions, which would skip leading white space.
  if (start == end || text.bytes()[start] <= ' ') return 0;
  Buffer<char> terminated;
  for (size_t offset = start; offset < end; ++offset)
    terminated.push(static_cast<char>(text.bytes()[offset]));
  terminated.push('\0');

  bool hasSign = terminated[0] == '+' || terminated[0] == '-';
  if (strcasecmp(terminated.begin() + (hasSign ? 1 : 0), "snan") == 0) {
    *result = std::numeric_limits<Float>::signaling_NaN();
    return 1;
  }

  locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  char* stop = nullptr;
  *result = convert(terminated.begin(), &stop, plain);
  freelocale(plain);
  return *stop == '\0' ? 1 : 0;
}

}  // namespace

// Each returns one on success.
extern "C" {
size_t apus_parse_double(uint64_t low, uint64_t high, size_t start, size_t end, double* result) {
  return parse(String(low, high), start, end, result, strtod_l);
}

size_t apus_parse_float(uint64_t low, uint64_t high, size_t start, size_t end, float* result) {
  return parse(String(low, high), start, end, result, strtof_l);
}

size_t apus_parse_float80(uint64_t low, uint64_t high, size_t start, size_t end, long double* result) {
  return parse(String(low, high), start, end, result, strtold_l);
}
}

}  // namespace apus::text
