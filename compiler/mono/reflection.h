#pragma once

#include "mono/specialiser.h"

namespace apus::mono {

/// What writes `function`, an instance of one of the `apus.…` functions of library/Swift/Reflection.swift.
/// Empty for any other `name`.
Generator reflectionIntrinsic(Function& function, StringRef name);

/// The name of a concrete type, as a running program prints it.
std::string runtimeName(Sema& sema, Type type, bool isQualified);

}  // namespace apus::mono
