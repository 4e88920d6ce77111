#pragma once

#include "base/diagnostics.h"

namespace apus {

/// Compares what was `reported` with comments in `buffers` such as `expected-error {{some of the text}}`,
/// `expected-warning@+1 {{…}}` or `expected-note 2 {{…}}`, and returns an error for each difference.
/// Notes need not be listed.
std::vector<Diagnostic> unmetExpectations(const SourceManager& sources, ArrayRef<const SourceBuffer*> buffers,
                                          ArrayRef<Diagnostic> reported);

}  // namespace apus
