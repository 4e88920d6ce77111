// Writes the shortest decimal that reads back as the same floating-point number.

#include <dragonbox/dragonbox.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <string_view>

namespace apus::text {
namespace {

char* write(char* out, std::string_view text) { return std::copy(text.begin(), text.end(), out); }

std::string_view digitsOf(uint64_t value, char* end) {
  char* start = end;
  for (; value != 0; value /= 10) *--start = static_cast<char>('0' + (value % 10));
  return {start, end};
}

char* writeScientific(char* out, std::string_view digits, int exponent) {
  *out++ = digits[0];
  digits.remove_prefix(1);
  if (!digits.empty()) out = write(write(out, "."), digits);
  out = write(out, exponent < 0 ? "e-" : "e+");
  if (std::abs(exponent) < 10) *out++ = '0';
  char buffer[4];
  return write(out, digitsOf(std::abs(exponent), std::end(buffer)));
}

/// `whole` digits come before the point.
char* writePlain(char* out, std::string_view digits, int whole) {
  auto count = static_cast<int>(digits.size());
  if (whole <= 0) return write(std::fill_n(write(out, "0."), -whole, '0'), digits);
  if (whole >= count) return write(std::fill_n(write(out, digits), whole - count, '0'), ".0");
  out = write(std::copy_n(digits.begin(), whole, out), ".");
  return std::copy(digits.begin() + whole, digits.end(), out);
}

struct Decimal {
  std::string_view digits;
  int exponent;
};

using DigitBuffer = char[32];

template <class Float>
Decimal shortest(Float value, DigitBuffer& buffer) {
  auto decimal = jkj::dragonbox::to_decimal(value);
  return {digitsOf(decimal.significand, std::end(buffer)), decimal.exponent};
}

/// Dragonbox has no tables for this format, so each length is tried. Text without a point suits every locale.
Decimal shortest(long double value, DigitBuffer& buffer) {
  for (int count = 1;; ++count) {
    char scientific[64];
    snprintf(scientific, sizeof scientific, "%.*Le", count - 1, value);
    char* mark = strrchr(scientific, 'e');
    int exponent = static_cast<int>(strtol(mark + 1, nullptr, 10)) - (count - 1);
    char* end = std::copy_if(scientific, mark, buffer, [](char each) { return each >= '0' && each <= '9'; });
    snprintf(end, std::end(buffer) - end, "e%d", exponent);
    if (strtold(buffer, nullptr) == value) return {{buffer, end}, exponent};
    // A power of two has more room above it than below.
    if (end[-1]++ != '9' && strtold(buffer, nullptr) == value) return {{buffer, end}, exponent};
  }
}

template <class Float>
char* format(char* out, Float value) {
  if (std::isnan(value)) return write(out, "nan");
  if (std::signbit(value)) *out++ = '-';
  value = std::abs(value);
  if (std::isinf(value)) return write(out, "inf");
  if (value == 0) return write(out, "0.0");

  DigitBuffer buffer;
  auto [digits, exponent] = shortest(value, buffer);
  int whole = static_cast<int>(digits.size()) + exponent;
  constexpr Float largestExactInteger = 2 / std::numeric_limits<Float>::epsilon();
  if (whole < -3 || value > largestExactInteger) return writeScientific(out, digits, whole - 1);
  return writePlain(out, digits, whole);
}

}  // namespace

// Each fills a buffer of 32 bytes, and returns how many it used.
extern "C" {
ptrdiff_t apus_format_double(double value, char* buffer) { return format(buffer, value) - buffer; }
ptrdiff_t apus_format_float(float value, char* buffer) { return format(buffer, value) - buffer; }
ptrdiff_t apus_format_float80(long double value, char* buffer) { return format(buffer, value) - buffer; }
}

}  // namespace apus::text
