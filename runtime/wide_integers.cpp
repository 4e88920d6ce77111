// The 128-bit operations that LLVM compiles to calls, under the names that it expects.
#include <cmath>
#include <cstdint>

namespace {

using Signed = __int128;
using Unsigned = unsigned __int128;

uint64_t highHalf(Unsigned value) { return value >> 64; }
int bitWidth(Unsigned value) { return 128 - __builtin_clzg(value, 128); }
Unsigned magnitude(Signed value) { return value < 0 ? -static_cast<Unsigned>(value) : value; }
Signed withSign(Unsigned value, bool isNegative) { return static_cast<Signed>(isNegative ? -value : value); }

Unsigned divide(Unsigned dividend, Unsigned divisor) {
#ifdef __x86_64__
  if (highHalf(divisor) == 0) {
    auto narrow = static_cast<uint64_t>(divisor);
    uint64_t remainder = highHalf(dividend) % narrow;
    auto low = static_cast<uint64_t>(dividend);
    asm("divq %2" : "+a"(low), "+d"(remainder) : "r"(narrow) : "cc");
    return Unsigned{highHalf(dividend) / narrow} << 64 | low;
  }
#endif
  Unsigned quotient = 0;
  for (int shift = bitWidth(dividend) - bitWidth(divisor); shift >= 0; --shift) {
    if (dividend < divisor << shift) continue;
    dividend -= divisor << shift;
    quotient |= Unsigned{1} << shift;
  }
  return quotient;
}

/// Rounds once: the bits that do not fit in a word are remembered in its lowest bit.
template <class Float>
Float toFloat(Unsigned value) {
  int shift = bitWidth(highHalf(value));
  auto top = static_cast<uint64_t>(value >> shift);
  top |= static_cast<uint64_t>(Unsigned{top} << shift != value);
  return std::ldexp(static_cast<Float>(top), shift);
}

template <class Float>
Float toSignedFloat(Signed value) {
  auto size = toFloat<Float>(magnitude(value));
  return value < 0 ? -size : size;
}

Unsigned fromFloat(double value) {
  constexpr double wordRange = 0x1p64;
  auto high = static_cast<uint64_t>(value / wordRange);
  return Unsigned{high} << 64 | static_cast<uint64_t>(value - static_cast<double>(high) * wordRange);
}

}  // namespace

extern "C" {
Unsigned __udivti3(Unsigned a, Unsigned b) { return divide(a, b); }
Unsigned __umodti3(Unsigned a, Unsigned b) { return a - divide(a, b) * b; }
Signed __divti3(Signed a, Signed b) {
  return withSign(divide(magnitude(a), magnitude(b)), (a < 0) != (b < 0));
}
Signed __modti3(Signed a, Signed b) { return withSign(__umodti3(magnitude(a), magnitude(b)), a < 0); }

double __floatuntidf(Unsigned a) { return toFloat<double>(a); }
float __floatuntisf(Unsigned a) { return toFloat<float>(a); }
double __floattidf(Signed a) { return toSignedFloat<double>(a); }
float __floattisf(Signed a) { return toSignedFloat<float>(a); }
Unsigned __fixunsdfti(double a) { return fromFloat(a); }
Unsigned __fixunssfti(float a) { return fromFloat(a); }
Signed __fixdfti(double a) { return withSign(fromFloat(std::fabs(a)), a < 0); }
Signed __fixsfti(float a) { return __fixdfti(a); }
}
