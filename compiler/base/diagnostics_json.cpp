#include "base/diagnostics_json.h"

#include "llvm/Support/JSON.h"

namespace apus {

namespace json = llvm::json;

static json::Object placeOf(SourcePosition position) {
  return json::Object{{"line", position.line}, {"column", position.column}};
}

static json::Value describe(const Diagnostic& diagnostic, const SourceManager& sources) {
  static constexpr const char* severities[] = {"error", "warning", "note"};
  SourcePosition position = sources.positionOf(diagnostic.loc);
  json::Object result = position.buffer ? placeOf(position) : json::Object();
  if (position.buffer) result["file"] = json::fixUTF8(position.buffer->path);
  result["severity"] = severities[static_cast<size_t>(diagnostic.severity)];
  result["message"] = json::fixUTF8(diagnostic.text);
  json::Array fixIts, notes;
  for (const FixIt& fix : diagnostic.fixIts)
    fixIts.push_back(json::Object{{"start", placeOf(sources.positionOf(fix.range.begin))},
                                  {"end", placeOf(sources.positionOf(fix.range.end))},
                                  {"text", json::fixUTF8(fix.replacement)}});
  for (const Diagnostic& note : diagnostic.notes) notes.push_back(describe(note, sources));
  result["fixIts"] = std::move(fixIts);
  result["notes"] = std::move(notes);
  return result;
}

void printAsJson(const Diagnostic& diagnostic, const SourceManager& sources, raw_ostream& out) {
  out << describe(diagnostic, sources) << '\n';
}

}  // namespace apus
