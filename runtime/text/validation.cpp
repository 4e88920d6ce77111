// Checks that bytes are well-formed UTF-8, as table 3-7 of the Unicode standard defines it.
//
// It is an automaton without branches. A byte's row holds the next state for every state, six bits each, and
// a state is the position of its own field, so one shift takes a step.

#include <array>

#include "text.h"

namespace apus::text {
namespace {

enum State : uint8_t {
  Failed = 0,
  Between = 6,
  NeedsOne = 12,
  NeedsTwo = 18,
  NeedsThree = 24,
  AfterE0 = 30,
  AfterEd = 36,
  AfterF0 = 42,
  AfterF4 = 48,
};

struct Transition {
  State from;
  uint8_t first;
  uint8_t last;
  State to;
};

constexpr Transition transitions[] = {
    {Between, 0x00, 0x7F, Between},  {Between, 0xC2, 0xDF, NeedsOne},   {Between, 0xE0, 0xE0, AfterE0},
    {Between, 0xE1, 0xEC, NeedsTwo}, {Between, 0xED, 0xED, AfterEd},    {Between, 0xEE, 0xEF, NeedsTwo},
    {Between, 0xF0, 0xF0, AfterF0},  {Between, 0xF1, 0xF3, NeedsThree}, {Between, 0xF4, 0xF4, AfterF4},
    {NeedsOne, 0x80, 0xBF, Between}, {NeedsTwo, 0x80, 0xBF, NeedsOne},  {NeedsThree, 0x80, 0xBF, NeedsTwo},
    {AfterE0, 0xA0, 0xBF, NeedsOne}, {AfterEd, 0x80, 0x9F, NeedsOne},   {AfterF0, 0x90, 0xBF, NeedsTwo},
    {AfterF4, 0x80, 0x8F, NeedsTwo},
};

constexpr std::array<uint64_t, 256> rows = [] {
  std::array<uint64_t, 256> table{};
  for (Transition step : transitions) {
    for (size_t byte = step.first; byte <= step.last; ++byte) table[byte] |= uint64_t{step.to} << step.from;
  }
  return table;
}();

}  // namespace

extern "C" bool apus_is_utf8(Bytes start, size_t size) {
  uint64_t state = Between;
  for (size_t index = 0; index < size; ++index) state = rows[start[index]] >> (state & 63);
  return (state & 63) == Between;
}

}  // namespace apus::text
