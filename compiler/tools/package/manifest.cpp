// Evaluates Package.swift. It is compiled with a last line that prints the package as JSON, in the form that
// library/PackageDescription writes.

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
  return fields && fields.map("path", out.path) && fields.map("rule", out.rule);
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

static bool fromJSON(const json::Value& value, Version& out, json::Path /*path*/) {
  std::optional<Version> version = Version::parse(value.getAsString().value_or(""));
  out = version.value_or(Version());
  return version.has_value();
}

static bool fromJSON(const json::Value& value, Dependency& out, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("location", out.location) && fields.map("isLocal", out.isLocal) &&
         fields.map("revision", out.revision) && fields.map("lowest", out.versions.lowest) &&
         fields.map("limit", out.versions.limit) && fields.map("servesTargets", out.servesTargets) &&
         fields.map("servesProducts", out.servesProducts);
}

static bool fromJSON(const json::Value& value, Package& out, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("name", out.name) && fields.map("targets", out.targets) &&
         fields.map("products", out.products) && fields.map("dependencies", out.dependencies);
}

/// The `swift-tools-version` that a manifest declares, or zero.
static llvm::VersionTuple toolsVersion(StringRef manifest) {
  llvm::VersionTuple version;
  StringRef text = manifest.split("swift-tools-version").second.ltrim(": \t");
  return version.tryParse(text.take_while([](char each) { return llvm::isDigit(each) || each == '.'; }))
             ? llvm::VersionTuple()
             : version;
}

/// Of Package.swift and each Package@swift-N.swift, reads the one for the latest tools up to Swift 6.0's. If
/// all ask for later ones, it is Package.swift.
static llvm::Expected<SourceText> readManifest(StringRef folder) {
  constexpr llvm::VersionTuple tooNew(6, 1);
  llvm::Expected<SourceText> best = readSource((folder + "/Package.swift").str());
  for (const std::string& name : listFolder(folder)) {
    if (!best || !name.starts_with("Package@swift-") || !name.ends_with(".swift")) continue;
    llvm::Expected<SourceText> other = readSource((folder + "/" + name).str());
    if (!other) return other.takeError();
    llvm::VersionTuple theirs = toolsVersion((*other)->getBuffer()),
                       ours = toolsVersion((*best)->getBuffer());
    if (theirs < tooNew && (ours < theirs || ours >= tooNew)) *best = std::move(*other);
  }
  return best;
}

llvm::Expected<Package> Workspace::loadPackage(StringRef folder) const {
  llvm::Expected<SourceText> manifest = readManifest(folder);
  if (!manifest) return manifest.takeError();
  StringRef path = (*manifest)->getBufferIdentifier();

  // The manifest may print too, so the description follows a zero byte.
  std::vector<SourceText> sources;
  sources.push_back(llvm::MemoryBuffer::getMemBufferCopy(
      message("{0}\nPackageDescription._printPackage(toolsVersion: {1})\n", (*manifest)->getBuffer(),
              toolsVersion((*manifest)->getBuffer()).getMajor()),
      path));
  Request request = base;
  request.suppressWarnings = true;
  // Like the rest of its package, it may be written for Swift 6's rules of isolation.
  request.packageName = "manifest";
  request.output = buildFolder + "/manifests/" + llvm::utohexstr(llvm::xxh3_64bits(folder));
  if (llvm::Error error = build(request, std::move(sources))) return error;
  llvm::Expected<std::string> printed = outputOf({request.output}, folder);
  if (!printed) return printed.takeError();

  llvm::Expected<Package> package = json::parse<Package>(StringRef(*printed).rsplit('\0').second);
  if (!package)
    return failure("'{0}' does not describe a package: {1}", path, llvm::toString(package.takeError()));
  package->folder = folder.str();
  return package;
}

}  // namespace apus::package
