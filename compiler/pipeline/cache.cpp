#include "pipeline/cache.h"

#include <unistd.h>

#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace apus {
namespace {

namespace fs = llvm::sys::fs;

struct Key {
  llvm::BLAKE3 hash;

  void add(StringRef text) {
    hash.update(llvm::utostr(text.size()) + ":");
    hash.update(text);
  }

  void addSource(llvm::MemoryBufferRef source) {
    add(source.getBufferIdentifier());
    add(source.getBuffer());
  }

  /// Stands for a file's contents, or a whole folder's, without reading them.
  void addStamp(const std::string& path) {
    fs::file_status status;
    if (fs::status(path, status)) return;
    add(path);
    add(llvm::utostr(status.getSize()));
    add(llvm::itostr(status.getLastModificationTime().time_since_epoch().count()));
    if (fs::is_directory(status))
      for (const std::string& name : listFolder(path)) addStamp(path + "/" + name);
  }
};

llvm::Expected<std::string> openCacheFolder() {
  llvm::SmallString<128> folder;
  if (!llvm::sys::path::cache_directory(folder))
    return llvm::createStringError("cannot find a cache folder: set XDG_CACHE_HOME");
  llvm::sys::path::append(folder, "apus");
  fs::file_status status;
  std::error_code error = fs::create_directories(folder, true, fs::owner_all);
  if (error || (error = fs::status(folder, status)))
    return llvm::createStringError("cannot make the cache '" + folder + "': " + error.message());
  // Whoever can write there chooses what gets run.
  if (status.getUser() != geteuid() || (status.permissions() & (fs::group_write | fs::others_write)))
    return llvm::createStringError("the cache '" + folder + "' can be written by other users");
  return folder.str().str();
}

}  // namespace

std::string buildKey(const Request& request, StringRef compiler, ArrayRef<const char*> flags,
                     ArrayRef<SourceText> sources) {
  Key key;
  key.addStamp(compiler.str());
  key.addStamp(request.options.libraryDirectory);
  for (const std::string& file : linkedFiles(request.linkInputs)) key.addStamp(file);
  for (StringRef flag : flags) key.add(flag);
  for (const SourceText& source : sources) key.addSource(*source);
  for (const SourceModule& module : request.modules) {
    key.add(module.packageName);
    key.add(module.name + (module.isExecutable ? " executable " : " library ") +
            llvm::join(module.defines, " "));
    for (llvm::MemoryBufferRef source : module.sources) key.addSource(source);
  }
  // Debug information names the folder that the build ran in.
  if (llvm::SmallString<128> current; request.options.debugInfo && !fs::current_path(current))
    key.add(current);
  return llvm::toHex(key.hash.final<16>(), true);
}

llvm::Expected<std::string> cachedExecutablePath(const Request& request, StringRef compiler,
                                                 ArrayRef<const char*> flags, ArrayRef<SourceText> sources) {
  llvm::Expected<std::string> folder = openCacheFolder();
  if (!folder) return folder;
  // LLVM's pruning touches only files with this prefix.
  return *folder + "/llvmcache-" + buildKey(request, compiler, flags, sources);
}

llvm::Expected<std::string> incrementalCachePath(const Request& request, ArrayRef<SourceFile*> files) {
  Key key;
  key.addStamp(compilerPath());
  key.addStamp(request.options.libraryDirectory);
  llvm::SmallString<128> current;
  if (std::error_code error = fs::current_path(current)) return llvm::errorCodeToError(error);
  key.add(current);
  key.add(message("{0} {1} {2} {3}", request.options.cpu, request.parseAsLibrary, request.warningsAsErrors,
                  request.linkInputs.empty()));
  auto defines = llvm::to_vector(request.options.defines.keys());
  llvm::sort(defines);
  key.add(llvm::join(defines, " "));
  for (const SourceModule& module : request.modules)
    key.add(module.packageName + " " + llvm::join(module.defines, " "));
  key.add(request.packageName);
  for (SourceFile* file : files) key.add(message("{0} {1}", file->module->name, file->buffer->path));
  llvm::Expected<std::string> folder = openCacheFolder();
  if (!folder) return folder;
  return *folder + "/llvmcache-" + llvm::toHex(key.hash.final<16>(), true);
}

// Each piece follows its size and its hash, and is padded so that an object file can be read in place. A
// size of zero ends the list.

void writeBundle(StringRef path, ArrayRef<StringRef> pieces) {
  pruneCacheAround(path);
  OutputBytes bytes;
  llvm::raw_svector_ostream out(bytes);
  auto add = [&](StringRef piece) {
    llvm::support::endian::write<uint64_t>(out, {piece.size(), llvm::xxh3_64bits(piece)},
                                           llvm::endianness::little);
    (out << piece).write_zeros(-piece.size() % sizeof(uint64_t));
  };
  llvm::for_each(pieces, add);
  add("");
  // Without the entry, the next build is only slower.
  llvm::consumeError(writeProduct(path, bytes));
}

std::vector<StringRef> readBundle(StringRef path, SourceText& storage) {
  llvm::ErrorOr<SourceText> file = llvm::MemoryBuffer::getFile(path);
  if (!file) return {};
  storage = std::move(*file);
  llvm::DataExtractor data(storage->getBuffer(), /*IsLittleEndian=*/true, sizeof(uint64_t));
  std::vector<StringRef> pieces;
  for (uint64_t offset = 0;; offset = llvm::alignTo(offset, sizeof(uint64_t))) {
    uint64_t size = data.getU64(&offset), hash = data.getU64(&offset);
    StringRef piece = data.getBytes(&offset, size);
    if (llvm::xxh3_64bits(piece) != hash) return {};
    if (size == 0) return pieces;
    pieces.push_back(piece);
  }
}

void pruneCacheAround(StringRef entry) {
  llvm::CachePruningPolicy policy;
  policy.MaxSizeBytes = uint64_t{256} << 20;
  llvm::pruneCache(llvm::sys::path::parent_path(entry), policy);
}

}  // namespace apus
