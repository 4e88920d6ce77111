#include "sema/usage/unhandled_errors.h"

namespace apus::usage {

static void reportThrow(Diagnostics& diagnostics, const Handler& handler, SourceLoc loc) {
  switch (handler.destination) {
    case Destination::Rethrown:
      diagnostics.error(loc, "a 'rethrows' function may throw only when one of its closure arguments has");
      return;
    case Destination::PartialCatch:
      diagnostics.error(loc, "this error may get past every 'catch'; add one that takes any error");
      return;
    case Destination::Forbidden: diagnostics.error(loc, "{0} cannot throw", handler.forbiddenPlace); return;
    default: diagnostics.error(loc, "this function is not marked 'throws', so it must catch what it throws");
  }
}

void reportUnhandled(Diagnostics& diagnostics, const Handler& handler, const Source& source, bool isMarked,
                     SourceLoc tryLoc) {
  if (source.what.empty()) return reportThrow(diagnostics, handler, source.loc);
  auto canThrowBut = [&](const llvm::Twine& problem) {
    diagnostics.error(source.loc, "this {0} can throw, but {1}", source.what, problem);
  };
  bool isPartial = handler.destination == Destination::PartialCatch;
  if (handler.destination == Destination::Forbidden)
    canThrowBut("nothing may be thrown from " + handler.forbiddenPlace);
  else if (handler.destination == Destination::NonThrowingAutoclosure)
    canThrowBut("the autoclosure that it is in cannot");
  else if (handler.destination == Destination::Rethrown)
    canThrowBut("a 'rethrows' function may throw only when one of its closure arguments has");
  else if (!isMarked)
    canThrowBut(llvm::Twine("it has no 'try', and ") +
                (isPartial ? "its error may get past every 'catch'" : "nothing catches its error"));
  else
    diagnostics.error(tryLoc ? tryLoc : source.loc, "nothing catches what this may throw{0}",
                      isPartial ? "; add a 'catch' that takes any error" : "");
}

}  // namespace apus::usage
