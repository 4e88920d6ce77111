// Finds each target's files, by SwiftPM's conventions.

#include "tools/package/modules.h"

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

static void forEachFile(const std::string& start, ArrayRef<std::string> excluded,
                        function_ref<void(const std::string&)> action) {
  if (llvm::is_contained(excluded, start)) return;
  if (!fs::is_directory(start)) return action(start);
  for (const std::string& name : listFolder(start)) {
    bool isBundle =
        llvm::is_contained({".docc", ".playground", ".xcodeproj", ".xcworkspace"}, path::extension(name));
    if (!name.starts_with(".") && !isBundle) forEachFile(start + "/" + name, excluded, action);
  }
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
  std::vector<std::string> excluded{package.folder + "/Package.swift"}, files;
  for (const std::string& each : target.exclude) excluded.push_back(joined(folder, each));
  for (const Resource& each : target.resources) excluded.push_back(joined(folder, each.path));
  for (const std::string& start : target.sources.value_or(std::vector<std::string>{"."}))
    forEachFile(joined(folder, start), excluded, [&](const std::string& file) { files.push_back(file); });

  for (const std::string& file : files) {
    StringRef extension = path::extension(file);
    if (llvm::is_contained({".c", ".cc", ".cpp", ".m", ".mm", ".S"}, extension))
      return failure("target '{0}' has C sources, such as '{1}', which are not supported", target.name, file);
    if (extension != ".swift") continue;
    if (llvm::Error error = readSource(file).moveInto(module.sources.emplace_back())) return error;
    expandExpectations(module.sources.back());
  }
  if (module.sources.empty()) return failure("target '{0}' has no Swift files in '{1}'", target.name, folder);
  return target.resources.empty() ? llvm::Error::success() : bundleResources(package, folder, module);
}

llvm::Error ModuleSet::bundleResources(const Package& package, StringRef folder, Module& module) {
  std::string name = package.name + "_" + module.target->name + ".resources";
  llvm::Error errors = llvm::Error::success();
  for (const Resource& resource : module.target->resources) {
    std::string start = joined(folder, resource.path);
    forEachFile(start, {}, [&](const std::string& file) {
      StringRef relative = resource.keepsFolders ? StringRef(file).drop_front(path::parent_path(start).size())
                                                 : path::filename(file);
      std::string copy = joined(productFolder + "/" + name, relative);
      fs::file_status original, copied;
      if (!fs::status(file, original) && !fs::status(copy, copied) &&
          copied.getLastModificationTime() > original.getLastModificationTime())
        return;
      std::error_code error = fs::create_directories(path::parent_path(copy));
      if (error || (error = fs::copy_file(file, copy)))
        errors = llvm::joinErrors(std::move(errors), llvm::createFileError(file, error));
    });
  }
  std::string accessor;
  llvm::raw_string_ostream out(accessor);
  out << "import Foundation\nextension Bundle { static let module = Bundle(path: Bundle.main.bundlePath + "
         "\"/\" + String(decoding: [";
  llvm::interleaveComma(StringRef(name).bytes(), out, [&](unsigned byte) { out << byte; });
  out << "], as: UTF8.self))! }\n";
  module.sources.push_back(
      llvm::MemoryBuffer::getMemBufferCopy(accessor, productFolder + "/resource_bundle_accessor.swift"));
  return errors;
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

  Module module{target.name, &target, isExecutable(package, target), package.folder};
  std::ranges::replace_if(
      module.name, [](char each) { return llvm::isASCII(each) && !llvm::isAlnum(each); }, '_');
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
