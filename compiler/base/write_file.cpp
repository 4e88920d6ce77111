#include "base/write_file.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"

namespace apus {

namespace fs = llvm::sys::fs;

static std::error_code takeError(llvm::raw_fd_ostream& out) {
  std::error_code error = out.error();
  out.clear_error();
  return error;
}

static std::error_code writeTo(StringRef path, StringRef bytes, unsigned mode) {
  // A device or a pipe must be written into, not replaced. /dev/stdout may be a link to an ordinary file.
  if (path == "-" || (fs::exists(path) && !fs::is_regular_file(path)) || path.starts_with("/dev/std") ||
      path.starts_with("/dev/fd/")) {
    std::error_code error;
    llvm::raw_fd_ostream out(path, error);
    if (error) return error;
    (out << bytes).flush();
    return takeError(out);
  }
  // `fs::TempFile` will not do: it takes a `%` in the path for its own, and renames before it closes, which
  // stops another process from running the file.
  llvm::SmallString<16> suffix;
  fs::createUniquePath(".tmp%%%%%%%%", suffix, /*MakeAbsolute=*/false);
  std::string draft = (path + suffix).str();
  int descriptor = -1;
  llvm::sys::RemoveFileOnSignal(draft);
  if (std::error_code error = fs::openFileForWrite(draft, descriptor, fs::CD_CreateNew, fs::OF_None, mode))
    return error;
  llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/true);
  out << bytes;
  out.close();
  std::error_code error = takeError(out);
  if (!error) error = fs::rename(draft, path);
  if (error) std::ignore = fs::remove(draft);
  return error;
}

llvm::Error writeProduct(StringRef path, StringRef bytes, bool isExecutable) {
  std::error_code error = writeTo(path, bytes, isExecutable ? fs::all_all : fs::all_read | fs::all_write);
  return error ? llvm::createStringError("cannot write '" + path + "': " + error.message())
               : llvm::Error::success();
}

}  // namespace apus
