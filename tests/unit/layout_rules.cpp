// Whatever types are nested, no two values share their bits, and no value uses a spare bit or an unused
// pattern.
#include "types/layout_rules.h"

#include <deque>

#include "support/unit.h"

namespace {

using apus::Layout;
using apus::LayoutKind;
using llvm::APInt;

class RandomTypes {
 public:
  explicit RandomTypes(apus::unit::Test& test) : test(test) {}

  const Layout& layout(unsigned depth) {
    switch (test.below(depth == 0 ? 3 : 7)) {
      case 0: return keep(apus::layOutInteger(1));
      case 1: return keep(apus::layOutInteger(8 << test.below(4)));
      case 2: return keep(apus::layOutReference(LayoutKind::Strong));
      case 3: return keep(apus::layOutAggregate(layouts(test.below(4), depth - 1)));
      default: return enumeration(depth);
    }
  }

  const Layout& enumeration(unsigned depth) {
    std::vector<const Layout*> payloads = layouts(test.below(4), depth - 1);
    payloads.resize(payloads.size() + (test.below(8) == 0 ? 300 : 1 + test.below(3)));
    std::ranges::shuffle(payloads, test.random);
    return keep(apus::layOutEnum(payloads, test.below(4) == 0));
  }

  APInt value(const Layout& layout) {
    APInt bits(layout.size * 8, 0);
    if (layout.kind == LayoutKind::Enum) return value(layout, test.below(layout.enumeration.cases.size()));
    if (layout.kind == LayoutKind::Strong) bits = (uint64_t{test.random()} << 15) + 4096;
    if (layout.kind == LayoutKind::Integer)
      bits = APInt(64, test.random() * 0x1'0000'0001).trunc(layout.bitWidth).zext(layout.size * 8);
    for (auto [field, offset] : layout.fields) bits |= value(*field).zext(layout.size * 8).shl(offset * 8);
    return bits;
  }

  APInt value(const Layout& layout, unsigned caseIndex) {
    APInt bits = apus::casePattern(layout, caseIndex);
    if (!layout.enumeration.storesPayload(caseIndex)) return bits;
    return bits | value(*layout.enumeration.cases[caseIndex].payload).zext(layout.size * 8);
  }

 private:
  const Layout& keep(Layout layout) { return storage.emplace_back(std::move(layout)); }

  std::vector<const Layout*> layouts(unsigned count, unsigned depth) {
    std::vector<const Layout*> result(count);
    for (const Layout*& each : result) each = &layout(depth);
    return result;
  }

  apus::unit::Test& test;
  std::deque<Layout> storage;
};

}  // namespace

PROPERTY(casesHaveDistinctBits) {
  RandomTypes types(test);
  const Layout& layout = types.enumeration(3);
  std::vector<APInt> values;
  for (unsigned index = 0; index < layout.enumeration.cases.size(); ++index)
    values.push_back(types.value(layout, index));
  std::ranges::sort(values, [](const APInt& a, const APInt& b) { return a.ult(b); });
  EXPECT(std::ranges::adjacent_find(values) == values.end());
}

PROPERTY(valuesAvoidUnusedBits) {
  RandomTypes types(test);
  const Layout& layout = types.layout(3);
  APInt value = types.value(layout);
  EXPECT(!value.intersects(layout.spareBits));
  const apus::ExtraInhabitants& unused = layout.extraInhabitants;
  if (unused.count == 0) return;
  uint64_t bits = 0;
  unsigned taken = 0;
  for (apus::BitRange range : unused.bits) {
    bits |= value.extractBitsAsZExtValue(range.width, range.offset) << taken;
    taken += range.width;
  }
  EXPECT((bits - unused.first) * unused.step >= unused.count);
}
