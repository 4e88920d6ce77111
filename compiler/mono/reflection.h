#pragma once

#include "mono/specialiser.h"

namespace apus::mono {

/// Says what writes `instance`, if `name` is that of one of the library's `apus.…` functions.
void defineIntrinsic(Instance& instance, StringRef name);

/// The name of a type, as a running program prints it.
struct RuntimeName {
  std::string text;  ///< With a null character in place of each of `variables`.
  SmallVector<Type, 2> variables;
};

RuntimeName runtimeName(Specialiser& specialiser, Type type, bool isQualified);

}  // namespace apus::mono
