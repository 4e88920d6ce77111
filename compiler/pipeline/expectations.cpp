#include "pipeline/expectations.h"

namespace apus {
namespace {

constexpr StringRef severityNames[] = {"error", "warning", "note"};

struct Expectation {
  SourceLoc comment;
  const SourceBuffer* buffer;
  unsigned line;
  Severity severity;
  StringRef text;
  unsigned count = 1;
};

/// Reads what follows `expected-`. Returns false if it is malformed.
bool readExpectation(StringRef text, Expectation& expectation) {
  if (text.consume_front("@")) {
    int offset = 0;
    if (!text.consume_front("+") && !text.starts_with("-")) return false;
    if (text.consumeInteger(10, offset)) return false;
    expectation.line += offset;
  }
  text = text.ltrim(' ');
  if (text.consumeInteger(10, expectation.count)) expectation.count = 1;
  text = text.ltrim(' ');
  if (!text.consume_front("{{") || !text.contains("}}")) return false;
  expectation.text = text.split("}}").first;
  return true;
}

}  // namespace

std::vector<Diagnostic> unmetExpectations(const SourceManager& sources, ArrayRef<const SourceBuffer*> buffers,
                                          ArrayRef<Diagnostic> reported) {
  std::vector<Diagnostic> faults;
  std::vector<Expectation> expectations;
  for (const SourceBuffer* buffer : buffers) {
    for (StringRef rest = buffer->text; !(rest = rest.split("expected-").second).empty();) {
      for (auto [severity, name] : llvm::enumerate(severityNames)) {
        if (!rest.consume_front(name)) continue;
        SourceLoc loc = buffer->locOf(rest.begin());
        Expectation expectation{loc, buffer, sources.positionOf(loc).line, static_cast<Severity>(severity)};
        if (readExpectation(rest.split('\n').first, expectation))
          expectations.push_back(expectation);
        else
          faults.push_back({Severity::Error, loc, "expected '{{text}}' in this comment"});
      }
    }
  }

  auto meet = [&](const Diagnostic& diagnostic) {
    SourcePosition position = sources.positionOf(diagnostic.loc);
    for (Expectation& each : expectations)
      if (each.count > 0 && each.buffer == position.buffer && each.line == position.line &&
          each.severity == diagnostic.severity && StringRef(diagnostic.text).contains(each.text))
        return --each.count, true;
    return false;
  };
  auto nameOf = [](Severity severity) { return severityNames[static_cast<size_t>(severity)]; };
  for (const Diagnostic& diagnostic : reported) {
    if (!meet(diagnostic))
      faults.push_back({Severity::Error, diagnostic.loc,
                        message("unexpected {0}: {1}", nameOf(diagnostic.severity), diagnostic.text)});
    llvm::for_each(diagnostic.notes, meet);
  }
  for (const Expectation& each : expectations)
    if (each.count > 0)
      faults.push_back(
          {Severity::Error, each.comment, message("expected {0} not produced", nameOf(each.severity))});
  return faults;
}

}  // namespace apus
