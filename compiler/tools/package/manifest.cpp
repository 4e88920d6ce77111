// Evaluates Package.swift. It is compiled with a last line that prints the package as JSON, in the form that
// library/PackageDescription writes.

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/xxhash.h"
#include "tools/package/workspace.h"

namespace apus::package {

namespace json = llvm::json;

static bool fromJSON(const json::Value& value, TargetDependency& out, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("name", out.name) && fields.map("isProduct", out.isProduct);
}

static bool fromJSON(const json::Value& value, Resource& out, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("path", out.path) && fields.map("keepsFolders", out.keepsFolders);
}

static bool fromJSON(const json::Value& value, Target& out, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("name", out.name) && fields.map("kind", out.kind) &&
         fields.map("path", out.path) && fields.map("sources", out.sources) &&
         fields.map("exclude", out.exclude) && fields.map("debugDefines", out.debugDefines) &&
         fields.map("releaseDefines", out.releaseDefines) && fields.map("libraries", out.libraries) &&
         fields.map("dependencies", out.dependencies) && fields.map("resources", out.resources) &&
         fields.map("usesPlugins", out.usesPlugins);
}

static bool fromJSON(const json::Value& value, Product& out, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("name", out.name) && fields.map("targets", out.targets) &&
         fields.map("isExecutable", out.isExecutable);
}

static bool fromJSON(const json::Value& value, Dependency& out, json::Path path) {
  json::ObjectMapper fields(value, path);
  std::string lowest, limit;
  return fields && fields.map("location", out.location) && fields.map("isLocal", out.isLocal) &&
         fields.map("revision", out.revision) && fields.map("lowest", lowest) && fields.map("limit", limit) &&
         !out.lowest.tryParse(lowest) && !out.limit.tryParse(limit);
}

static bool fromJSON(const json::Value& value, Package& out, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("name", out.name) && fields.map("targets", out.targets) &&
         fields.map("products", out.products) && fields.map("dependencies", out.dependencies);
}

/// Whether the first line's `swift-tools-version` makes Swift 6 the package's language.
static bool usesSwift6(StringRef manifest) {
  unsigned major = 0;
  return !manifest.split("swift-tools-version:").second.ltrim().consumeInteger(10, major) && major >= 6;
}

llvm::Expected<Package> Workspace::loadPackage(StringRef folder) const {
  std::string path = (folder + "/Package.swift").str();
  for (StringRef version : {"6", "6.0"})
    if (std::string specific = (folder + "/Package@swift-" + version + ".swift").str();
        llvm::sys::fs::exists(specific))
      path = specific;
  llvm::Expected<SourceText> manifest = readSource(path);
  if (!manifest) return manifest.takeError();

  // The manifest may print too, so the description follows a zero byte.
  std::vector<SourceText> sources;
  sources.push_back(llvm::MemoryBuffer::getMemBufferCopy(
      ((*manifest)->getBuffer() + "\nPackageDescription._printPackage()\n").str(), path));
  Request request = base;
  request.suppressWarnings = true;
  request.output = buildFolder + "/manifests/" + llvm::utohexstr(llvm::xxh3_64bits(folder));
  if (llvm::Error error = build(request, std::move(sources))) return error;
  llvm::Expected<std::string> printed = outputOf({request.output}, folder);
  if (!printed) return printed.takeError();

  llvm::Expected<Package> package = json::parse<Package>(StringRef(*printed).rsplit('\0').second);
  if (!package)
    return failure("'{0}' does not describe a package: {1}", path, llvm::toString(package.takeError()));
  package->folder = folder.str();
  if (!usesSwift6((*manifest)->getBuffer())) return package;
  for (Target& target : package->targets)
    for (auto* defines : {&target.debugDefines, &target.releaseDefines})
      defines->emplace_back("hasFeature(BareSlashRegexLiterals)");
  return package;
}

}  // namespace apus::package
