// What `explain` and `layout` share. Each gathers its report as JSON, and shows any other form from that, so
// that the forms cannot disagree. docs/explain.md lists the fields.
#pragma once

#include "llvm/Support/JSON.h"
#include "pipeline/pipeline.h"
#include "syntax/decl.h"
#include "tools/report_format.h"

namespace apus {

namespace json = llvm::json;

/// Empty if `object` has no such text, number or list.
inline StringRef textAt(const json::Object& object, StringRef key) {
  return object.getString(key).value_or("");
}
inline int64_t numberAt(const json::Object& object, StringRef key) {
  return object.getInteger(key).value_or(0);
}
SmallVector<const json::Object*> objectsAt(const json::Object& object, StringRef key);

/// Writes `report` as JSON, or as `show` does. Failures are reported to `diagnostics`.
void writeReport(const Request& request, json::Object report, ReportFormat format, Diagnostics& diagnostics,
                 function_ref<void(const json::Object&, raw_ostream&)> show);

/// The structs, enums, classes and protocols that `module` declares outside functions, in order.
std::vector<NominalDecl*> typesDeclaredIn(ModuleDecl& module);

}  // namespace apus
