// Finds the boundaries of extended grapheme clusters, by the rules of Unicode's annex 29.

#include "text.h"
#include "unicode_tables.h"

namespace apus::text {
namespace {

using enum BreakClass;

BreakClass classOf(char32_t scalar) { return static_cast<BreakClass>(breakClasses[scalar]); }

bool isControl(BreakClass kind) { return kind == Control || kind == Return || kind == LineFeed; }
bool extends(BreakClass kind) { return kind == Extend || kind == Linker || kind == Joiner; }

/// What the cluster so far lets the next scalar complete.
struct Context {
  bool followsPictograph = false;
  bool followsConsonant = false;
  bool hasLinker = false;
  bool hasOpenFlag = false;
};

bool joinsSyllable(BreakClass before, BreakClass after) {
  if (before == HangulL)
    return after == HangulL || after == HangulV || after == HangulLv || after == HangulLvt;
  if (before == HangulV || before == HangulLv) return after == HangulV || after == HangulT;
  return (before == HangulT || before == HangulLvt) && after == HangulT;
}

bool joins(BreakClass before, BreakClass after, Context context) {
  if (isControl(before) || isControl(after)) return before == Return && after == LineFeed;
  if (extends(after) || after == SpacingMark || before == Prepend) return true;
  if (after == Pictograph) return before == Joiner && context.followsPictograph;
  if (after == Consonant) return extends(before) && context.followsConsonant && context.hasLinker;
  if (after == Regional) return before == Regional && context.hasOpenFlag;
  return joinsSyllable(before, after);
}

Context advance(Context context, BreakClass before, BreakClass kind) {
  if (!extends(kind))
    return {kind == Pictograph, kind == Consonant, false, kind == Regional && !context.hasOpenFlag};
  context.followsPictograph &= before != Joiner;
  context.hasLinker |= kind == Linker;
  context.hasOpenFlag = false;
  return context;
}

/// Continues a cluster whose first scalar, of the class `before`, ends at `position`.
[[gnu::noinline]] Bytes longClusterEnd(BreakClass before, Bytes position, Bytes limit) {
  Context context = advance({}, Other, before);
  while (position < limit) {
    Bytes next = position;
    BreakClass after = classOf(decode(next));
    if (!joins(before, after, context)) break;
    context = advance(context, before, after);
    before = after;
    position = next;
  }
  return position;
}

/// Most scalars join only what is prepended to them.
[[gnu::always_inline]] inline Bytes clusterEnd(Bytes position, Bytes limit) {
  BreakClass first = classOf(decode(position));
  if (position >= limit || (first != Prepend && classOf(scalarAt(position)) == Other)) return position;
  return longClusterEnd(first, position, limit);
}

/// Backs up to a boundary that holds in every context, and walks forward from there.
Bytes clusterStart(Bytes end, Bytes limit) {
  constexpr Context mostJoining{true, true, true, true};
  Bytes start = previousScalar(end);
  while (start > limit) {
    Bytes earlier = previousScalar(start);
    if (!joins(classOf(scalarAt(earlier)), classOf(scalarAt(start)), mostJoining)) break;
    start = earlier;
  }
  for (Bytes next = clusterEnd(start, end); next < end; next = clusterEnd(start, end)) start = next;
  return start;
}

}  // namespace

extern "C" {

ptrdiff_t apus_grapheme_end(uint64_t low, uint64_t high, ptrdiff_t start, ptrdiff_t limit) {
  String text(low, high);
  return clusterEnd(text.bytes() + start, text.bytes() + limit) - text.bytes();
}

ptrdiff_t apus_grapheme_start(uint64_t low, uint64_t high, ptrdiff_t end, ptrdiff_t limit) {
  String text(low, high);
  return clusterStart(text.bytes() + end, text.bytes() + limit) - text.bytes();
}

size_t apus_count_graphemes(uint64_t low, uint64_t high, ptrdiff_t start, ptrdiff_t end) {
  String text(low, high);
  Bytes limit = text.bytes() + end;
  size_t count = 0;
  for (Bytes position = text.bytes() + start; position < limit; ++count) {
    // Each plain byte is a character, though the last may take what follows it.
    size_t plain = countPlain(position, limit - position);
    if (position + plain == limit) return count + plain;
    size_t settled = plain > 0 ? plain - 1 : 0;
    count += settled;
    position = clusterEnd(position + settled, limit);
  }
  return count;
}
}

}  // namespace apus::text
