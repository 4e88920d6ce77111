// The facts about heap objects that the runtime and generated code share.
#pragma once

#include <cstdint>

namespace apus::abi {

/// No object lives below this address, so enums use the smaller numbers for their empty cases.
constexpr intptr_t leastValidPointer = 4096;

constexpr uint32_t headerSize = 16;
constexpr uint32_t unownedOffset = 8;
constexpr uint32_t strongOffset = 12;
/// Where a heap object's metadata keeps its destructor, in bytes from the address point.
constexpr int destructorOffset = -16;
/// Where any metadata keeps its value witness table.
constexpr int valueWitnessesOffset = -8;
constexpr uint32_t witnessesNotTrivial = 0x10000;
constexpr uint32_t witnessesNotInline = 0x20000;
constexpr uint32_t witnessesNotTakable = 0x100000;
constexpr uint32_t witnessesOfEnum = 0x200000;

// The count word is two halves. The low one holds the unowned count, or the address of a side table.
constexpr uint32_t inlineCountFlag = 1;
constexpr uint32_t unownedUnit = 2;
constexpr uint32_t freshUnowned = unownedUnit | inlineCountFlag;
/// One unowned reference too many, so that the memory is never freed.
constexpr uint32_t stackUnowned = freshUnowned + unownedUnit;
constexpr uint32_t immortalUnowned = UINT32_MAX;

// The high half holds the strong count minus one. It stays there when an object gains a side table or is
// immortal, so that a retain is one addition with no test, unless the program could tell the difference.
constexpr uint32_t deinitFlag = 1;
constexpr uint32_t strongUnit = 2;
/// Added to a count that stays although there is a side table.
constexpr uint32_t keptStrong = 0x90000000;
/// Stands in for a count that has moved to the side table, as swiftc's always does.
constexpr uint32_t movedStrong = 0xC0000000;
/// Odd, so that the object is never unique however far its count drifts.
constexpr uint32_t immortalStrong = 0x40000000 | deinitFlag;

constexpr uint64_t immortalCounts = uint64_t{immortalStrong} << 32 | immortalUnowned;

/// A `swift_once` token whose initialiser has finished.
constexpr intptr_t onceDone = -1;

/// Flags of `swift_beginAccess`.
constexpr uintptr_t accessModifies = 1;
constexpr uintptr_t accessIsTracked = 0x20;
constexpr uint32_t accessRecordSize = 24;

}  // namespace apus::abi
