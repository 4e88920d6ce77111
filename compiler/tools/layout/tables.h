// A type's bytes and tables, as the compiler lays them out.
#pragma once

#include "silgen/lowering.h"
#include "tools/report.h"
#include "types/layout.h"

namespace apus {

/// Its size, bytes, metadata and tables. A type with generic parameters in it has only the tables.
json::Object describeType(Lowering& lowering, Layouts& layouts, Type type);

/// Every slot of a class's vtable, those of the root class first.
std::vector<sil::Ref> vtableOf(Lowering& lowering, NominalDecl& classDecl);
/// What satisfies `requirement` for `conforming`; null if nothing does.
Decl* witnessOf(Sema& sema, Decl& requirement, Type conforming);

// bytes.cpp
/// The parts of a value, or of an instance, in order and with the padding between them.
json::Array bytesOfValue(Layouts& layouts, TypeContext& types, Type type);
json::Array bytesOfInstance(Layouts& layouts, TypeContext& types, Type classType);
/// Each case of an enum, with the bytes that stand for it.
json::Array casesOf(Layouts& layouts, TypeContext& types, Type enumType);

}  // namespace apus
