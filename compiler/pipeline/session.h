#pragma once

#include "pipeline/modules.h"

namespace apus {

/// Parses the entries of an interactive session into a program that runs the last of them, and returns
/// the module that has its top-level code.
///
/// Each entry is a module that imports those before it, so a new declaration hides an old one. Its
/// variables are lazy globals, and its statements a function that also prints each result.
ModuleDecl& parseSession(Context& context, ModuleLoader& loader, std::vector<SourceText> entries);

}  // namespace apus
