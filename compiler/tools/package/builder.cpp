#include "tools/package/builder.h"

#include "llvm/Support/Path.h"
#include "tools/package/discovery.h"

namespace apus::package {

Builder::Builder(const Workspace& workspace, std::vector<Package> packages, StringRef configuration,
                 Request base)
    : workspace(workspace),
      packages(std::move(packages)),
      folder(workspace.buildFolder + "/" + configuration.str()),
      base(std::move(base)) {
  if (configuration == "release") this->base.options.optLevel = OptLevel::Speed;
}

std::map<std::string, const Target*> Builder::executables() const {
  std::map<std::string, const Target*> found;
  for (const Target& target : root().targets) {
    if (!isExecutable(root(), target)) continue;
    auto product = llvm::find_if(root().products, [&](const auto& each) {
      return each.isExecutable && llvm::is_contained(each.targets, target.name);
    });
    found[product == root().products.end() ? target.name : product->name] = &target;
  }
  return found;
}

llvm::Expected<std::string> Builder::buildExecutable(const std::string& name) {
  auto all = executables();
  auto found = name.empty() && all.size() == 1 ? all.begin() : all.find(name);
  if (all.empty()) return failure("the package has no executable product");
  if (found == all.end())
    return failure("choose one of the executable products: {0}",
                   llvm::join(llvm::make_first_range(all), ", "));
  ModuleSet set(packages, folder);
  if (llvm::Error error = set.add(root(), *found->second)) return error;
  Request request = requestFor(set, found->first);
  // The executable's own module is the one that is compiled, and the rest are there to import.
  request.moduleName = request.modules.back().name;
  request.packageName = request.modules.back().packageName;
  request.options.defines.insert_range(request.modules.back().defines);
  request.modules.pop_back();
  if (llvm::Error error = build(request, std::move(set.modules.back().sources))) return error;
  return request.output;
}

llvm::Error Builder::buildExecutables() {
  for (const auto& [name, target] : executables())
    if (llvm::Error error = buildExecutable(name).takeError()) return error;
  return llvm::Error::success();
}

llvm::Error Builder::buildOnly(const std::string& name) {
  for (const auto& [program, target] : executables())
    if (program == name || target->name == name) return buildExecutable(program).takeError();
  auto product = std::ranges::find(root().products, name, &Product::name);
  ModuleSet set(packages, folder);
  for (const Target& target : root().targets)
    if (product == root().products.end() ? target.name == name
                                         : llvm::is_contained(product->targets, target.name))
      if (llvm::Error error = set.add(root(), target)) return error;
  return set.modules.empty() ? failure("the package has no product or target '{0}'", name) : check(set);
}

llvm::Error Builder::checkLibraries() {
  ModuleSet used(packages, folder), set(packages, folder);
  for (const auto& [name, target] : executables())
    if (llvm::Error error = used.add(root(), *target)) return error;
  for (const Target& target : root().targets) {
    bool isChecked = llvm::any_of(used.modules, [&](const Module& each) { return each.target == &target; });
    if (llvm::Error error = isChecked || target.kind == "test" || target.kind == "a plugin"
                                ? llvm::Error::success()
                                : set.add(root(), target))
      return error;
  }
  return set.modules.empty() ? llvm::Error::success() : check(set);
}

llvm::Expected<std::pair<std::string, std::vector<std::string>>> Builder::buildTests() {
  ModuleSet set(packages, folder);
  for (const Target& target : root().targets)
    if (llvm::Error error = target.kind == "test" ? set.add(root(), target) : llvm::Error::success())
      return error;
  if (set.modules.empty()) return failure("no tests found; create a target in the 'Tests' directory");
  DiscoveredTests tests = discoverTests(set.modules, requestFor(set, ""));
  Request request = requestFor(set, root().name + "PackageTests");
  if (llvm::Error error = build(request, generated(tests.runner))) return error;
  return std::pair(request.output, std::move(tests.names));
}

llvm::Error Builder::check(const ModuleSet& set) const {
  std::string imports;
  for (const Module& module : set.modules) imports += "import " + module.name + "\n";
  Request request = requestFor(set, root().name + ".sil");
  request.product = apus::Product::CanonicalSil;
  return build(request, generated(imports));
}

Request Builder::requestFor(const ModuleSet& set, StringRef name) const {
  Request request = base;
  request.output = folder + "/" + llvm::sys::path::filename(name).str();
  set.describe(request);
  return request;
}

std::vector<SourceText> Builder::generated(StringRef text) const {
  std::vector<SourceText> sources;
  sources.push_back(llvm::MemoryBuffer::getMemBufferCopy(text, folder + "/main.swift"));
  return sources;
}

llvm::Error Builder::build(const Request& request, std::vector<SourceText> sources) const {
  return workspace.build(request, std::move(sources), llvm::sys::path::stem(request.output));
}

}  // namespace apus::package
