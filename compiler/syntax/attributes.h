// The attributes that the language defines. Any other names a type: a wrapper, a builder or a global actor.
#pragma once

#include "base/llvm.h"

namespace apus {

/// What an attribute may be written on: a set of these bits.
enum AttributeTarget : uint16_t {
  onFunction = 1 << 0,
  onInitialiser = 1 << 1,
  onAccessor = 1 << 2,
  onVariable = 1 << 3,
  onSubscript = 1 << 4,
  onStruct = 1 << 5,
  onEnum = 1 << 6,
  onClass = 1 << 7,
  onProtocol = 1 << 8,
  onExtension = 1 << 9,
  onImport = 1 << 10,
  onOtherDecl = 1 << 11,
  onTypeRepr = 1 << 12,
  onDeinitialiser = 1 << 13,
  onParam = 1 << 14,
};

enum class AttributeArguments : uint8_t { None, Optional, Required };

struct AttributeInfo {
  StringRef name;
  unsigned targets = 0;
  AttributeArguments arguments = AttributeArguments::None;
  bool isRepeatable = false;
};

/// Returns null unless it is built in. Those with an underscore that change nothing here are all accepted.
const AttributeInfo* attributeNamed(StringRef name);

}  // namespace apus
