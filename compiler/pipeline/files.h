// Reading sources, and finding files. Each error's text names the file and the cause.
#pragma once

#include "base/write_file.h"

namespace apus {

/// The text of a file. Its identifier is the path.
using SourceText = std::unique_ptr<llvm::MemoryBuffer>;

/// Reads a user's file, or for `-` the standard input.
llvm::Expected<SourceText> readSource(StringRef path);

/// The running program's own file.
std::string compilerPath();
/// lib/apus, beside the folder that holds the running program.
std::string installedLibrary();

/// Returns each existing file that the linker might take for one of `linkInputs`, but for the system's.
std::vector<std::string> linkedFiles(ArrayRef<std::string> linkInputs);

/// Returns the names in `folder`, sorted.
std::vector<std::string> listFolder(const llvm::Twine& folder);

/// Replaces this process with `program`, which sees itself called `name`. Returns only if that fails.
llvm::Error execute(const std::string& program, const char* name, ArrayRef<const char*> arguments);

}  // namespace apus
