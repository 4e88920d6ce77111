// Finds each target's files, by SwiftPM's conventions.

#include "tools/package/modules.h"

#include <map>

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "tools/package/expectations.h"

namespace apus::package {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

static std::string joined(StringRef folder, StringRef relative) {
  llvm::SmallString<128> result{folder, "/", relative};
  path::remove_dots(result, true);
  return result.str().str();
}

static std::string folderOf(const Package& package, const Target& target) {
  if (target.path) return joined(package.folder, *target.path);
  StringRef usual = target.kind == "test" ? "Tests" : "Sources";
  for (StringRef parent :
       {usual, StringRef("Sources"), StringRef("Source"), StringRef("src"), StringRef("srcs")})
    if (std::string folder = joined(package.folder, (parent + "/" + target.name).str());
        fs::is_directory(folder))
      return folder;
  // The only target of its sort may have the whole folder.
  bool isAlone = llvm::count_if(package.targets, [&](const Target& each) {
                   return (each.kind == "test") == (target.kind == "test");
                 }) == 1;
  return joined(package.folder, isAlone ? usual.str() : (usual + "/" + target.name).str());
}

/// Leaves out hidden files and Xcode's bundles, unless it `takesAll`.
static std::vector<std::string> filesUnder(const std::string& start, ArrayRef<std::string> excluded,
                                           bool takesAll = false) {
  if (llvm::is_contained(excluded, start)) return {};
  if (!fs::is_directory(start)) return {start};
  std::vector<std::string> files;
  for (const std::string& name : listFolder(start)) {
    bool isBundle =
        llvm::is_contained({".docc", ".playground", ".xcodeproj", ".xcworkspace"}, path::extension(name));
    if (takesAll || (!name.starts_with(".") && !isBundle))
      llvm::append_range(files, filesUnder(joined(start, name), excluded, takesAll));
  }
  return files;
}

bool isExecutable(const Package& package, const Target& target) {
  return target.kind == "executable" ||
         (target.kind == "regular" && fs::exists(folderOf(package, target) + "/main.swift"));
}

llvm::Error ModuleSet::read(const Package& package, Module& module) {
  const Target& target = *module.target;
  std::string folder = folderOf(package, target);
  if (!fs::is_directory(folder))
    return failure("the sources of target '{0}' should be in '{1}'", target.name, folder);
  std::vector<std::string> excluded, files;
  for (const std::string& each : target.exclude) excluded.push_back(joined(folder, each));
  for (const Resource& each : target.resources) excluded.push_back(joined(folder, each.path));
  for (const std::string& start : target.sources.value_or(std::vector<std::string>{"."}))
    llvm::append_range(files, filesUnder(joined(folder, start), excluded));

  for (const std::string& file : files) {
    StringRef extension = path::extension(file);
    if (llvm::is_contained({".c", ".cc", ".cpp", ".m", ".mm", ".S"}, extension))
      return failure("target '{0}' has C sources, such as '{1}', which are not supported", target.name, file);
    // A target may have the package's own folder, where the manifests are.
    bool isManifest =
        file == package.folder + "/Package.swift" || file.starts_with(package.folder + "/Package@swift-");
    bool listsTests = target.kind == "test" && path::filename(file) == "LinuxMain.swift";
    if (extension != ".swift" || isManifest || listsTests) continue;
    if (llvm::Error error = readSource(file).moveInto(module.sources.emplace_back())) return error;
    expandExpectations(module.sources.back());
  }
  if (module.sources.empty()) return failure("target '{0}' has no Swift files in '{1}'", target.name, folder);
  return target.resources.empty() ? llvm::Error::success() : bundleResources(package, folder, module);
}

/// A Swift array literal.
static std::string listOfBytes(StringRef text) {
  std::string list;
  llvm::raw_string_ostream out(list);
  llvm::interleaveComma(text.bytes(), out, [&](unsigned byte) { out << byte; });
  return "[" + list + "]";
}

/// Makes `name` fit to be an identifier.
static std::string identifierFor(StringRef name) {
  std::string result = (name.empty() || llvm::isDigit(name[0]) ? "_" : "") + name.str();
  std::ranges::replace_if(result, [](char each) { return llvm::isASCII(each) && !llvm::isAlnum(each); }, '_');
  return result;
}

/// Compares contents, since a file that is moved or unpacked into place keeps its old date.
static llvm::Error copyIfDifferent(const std::string& file, const std::string& copy) {
  llvm::ErrorOr<SourceText> original = llvm::MemoryBuffer::getFile(file),
                            copied = llvm::MemoryBuffer::getFile(copy);
  if (original && copied && (*original)->getBuffer() == (*copied)->getBuffer()) return llvm::Error::success();
  std::error_code error = fs::create_directories(path::parent_path(copy));
  if (error || (error = fs::copy_file(file, copy))) return llvm::createFileError(file, error);
  return llvm::Error::success();
}

/// Makes `bundle` hold just a copy of each original, at the path that is its key.
static llvm::Error fillBundle(const std::string& bundle,
                              const std::map<std::string, std::string>& originals) {
  auto isWanted = [&](const std::string& copy) { return originals.contains(copy); };
  std::error_code error;
  if (fs::exists(bundle) && !llvm::all_of(filesUnder(bundle, {}, true), isWanted))
    error = fs::remove_directories(bundle);
  if (error || (error = fs::create_directories(bundle))) return llvm::createFileError(bundle, error);
  for (const auto& [copy, file] : originals)
    if (llvm::Error failed = copyIfDifferent(file, copy)) return failed;
  return llvm::Error::success();
}

/// Where `file`, which is in `resource` at `start`, goes in a bundle. Processing keeps only a language's
/// folder.
static StringRef placeInBundle(StringRef file, const Resource& resource, StringRef start) {
  StringRef folder = path::parent_path(file);
  if (resource.rule == "copy") return file.drop_front(path::parent_path(start).size());
  return folder.ends_with(".lproj") ? file.drop_front(path::parent_path(folder).size())
                                    : path::filename(file);
}

llvm::Error ModuleSet::bundleResources(const Package& package, StringRef folder, Module& module) {
  std::string name = package.name + "_" + module.target->name + ".resources", embedded;
  std::string bundle = joined(productFolder, path::filename(name));
  std::map<std::string, std::string> originals;
  for (const Resource& resource : module.target->resources) {
    std::string start = joined(folder, resource.path);
    if (!fs::exists(start)) {
      llvm::errs() << message("warning: target '{0}' has no resource '{1}'\n", module.name, resource.path);
    } else if (resource.rule == "embed") {
      llvm::ErrorOr<SourceText> bytes = llvm::MemoryBuffer::getFile(start);
      if (!bytes) return llvm::createFileError(start, bytes.getError());
      embedded += message("static let `{0}`: [UInt8] = {1}\n", identifierFor(path::filename(start)),
                          listOfBytes((*bytes)->getBuffer()));
    } else {
      for (const std::string& file : filesUnder(start, {}, resource.rule == "copy"))
        originals[joined(bundle, placeInBundle(file, resource, start))] = file;
    }
  }
  if (llvm::Error error = fillBundle(bundle, originals)) return error;
  std::string accessors = message(
      "import Foundation\nextension Foundation.Bundle { static let module = Foundation.Bundle(_beside: {0}) "
      "}\n",
      listOfBytes(name));
  if (!embedded.empty()) accessors += "struct PackageResources {\n" + embedded + "}\n";
  module.sources.push_back(
      llvm::MemoryBuffer::getMemBufferCopy(accessors, productFolder + "/resource_bundle_accessor.swift"));
  return llvm::Error::success();
}

llvm::Error ModuleSet::addDependency(const Package& package, const Target& user,
                                     const TargetDependency& dependency) {
  auto targetNamed = [](const Package& owner, StringRef name) -> const Target* {
    auto found = llvm::find_if(owner.targets, [&](const Target& each) { return each.name == name; });
    return found == owner.targets.end() ? nullptr : &*found;
  };
  if (const Target* sibling = dependency.isProduct ? nullptr : targetNamed(package, dependency.name))
    return add(package, *sibling);
  for (const Package& other : packages) {
    for (const Product& product : other.products) {
      if (&other == &package || product.name != dependency.name) continue;
      for (const std::string& name : product.targets) {
        const Target* target = targetNamed(other, name);
        if (llvm::Error error = target ? add(other, *target)
                                       : failure("product '{0}' has no target '{1}'", product.name, name))
          return error;
      }
      return llvm::Error::success();
    }
  }
  return failure("'{0}', which target '{1}' depends on, is not a target or a product", dependency.name,
                 user.name);
}

llvm::Error ModuleSet::add(const Package& package, const Target& target) {
  if (llvm::any_of(modules, [&](const Module& each) { return each.target == &target; }))
    return llvm::Error::success();
  if (!started.insert(&target).second) return failure("target '{0}' depends on itself", target.name);
  if (!llvm::is_contained({"regular", "executable", "test"}, target.kind))
    return failure("target '{0}' is {1}, which is not supported", target.name, target.kind);
  if (target.usesPlugins) return failure("target '{0}' uses a plugin, which is not supported", target.name);
  for (const TargetDependency& dependency : target.dependencies)
    if (llvm::Error error = addDependency(package, target, dependency)) return error;

  Module module{identifierFor(target.name), &target, isExecutable(package, target), package.folder};
  if (llvm::any_of(modules, [&](const Module& each) { return each.name == module.name; }))
    return failure("two targets are called '{0}'", module.name);
  if (llvm::Error error = read(package, module)) return error;
  modules.push_back(std::move(module));
  return llvm::Error::success();
}

void ModuleSet::describe(Request& request) const {
  bool isRelease = request.options.isOptimising();
  for (const Module& module : modules) {
    SourceModule& described = request.modules.emplace_back();
    described.name = module.name;
    described.isExecutable = module.isExecutable;
    described.packageName = module.packageName;
    described.defines = isRelease ? module.target->releaseDefines : module.target->debugDefines;
    described.defines.emplace_back("SWIFT_PACKAGE");
    if (!isRelease) described.defines.emplace_back("DEBUG");
    for (const SourceText& source : module.sources) described.sources.push_back(source->getMemBufferRef());
    for (const std::string& library : module.target->libraries) request.linkInputs.push_back("-l" + library);
  }
}

}  // namespace apus::package
