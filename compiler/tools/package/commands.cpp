#include "tools/package/commands.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "tools/package/discovery.h"

namespace apus {

using namespace package;
namespace fs = llvm::sys::fs;

namespace {

constexpr StringRef help =
    R"(usage: apus build [OPTIONS]                  build every target of a Swift package
       apus run [OPTIONS] [PRODUCT [ARGS]]   build an executable, and run it
       apus test [OPTIONS]                   build the tests, and run them

  -c, --configuration NAME  debug (the default) or release
  --package-path FOLDER     Use the package there, rather than the one around this folder
  --product NAME            Build only this executable
  --build-tests             Build the tests too
  --show-bin-path           Print the folder that products go in
  --filter REGEX            Run only the tests whose Module.Suite/name matches
  --skip REGEX              Leave out the tests that match
  --list-tests              Print the tests' names
  --xunit-output FILE       Write the results as xUnit XML
)";

/// SwiftPM's flags that ask for what Apus does anyway, or for nothing that changes a result.
constexpr StringRef ignoredFlags[] = {"--parallel",
                                      "--no-parallel",
                                      "-v",
                                      "--verbose",
                                      "-q",
                                      "--quiet",
                                      "--disable-sandbox",
                                      "--skip-update",
                                      "--enable-test-discovery",
                                      "--skip-build"};

struct Invocation {
  std::string configuration = "debug", packagePath = ".", product, xunitPath;
  std::vector<std::string> filters, skips;
  bool buildsTests = false, showsPath = false, listsTests = false, wantsHelp = false;
  ArrayRef<const char*> programArguments;
};

llvm::Expected<Invocation> readArguments(StringRef command, ArrayRef<const char*> arguments) {
  Invocation invocation;
  while (!arguments.empty()) {
    StringRef argument = arguments.consume_front();
    if (command == "run" && !argument.starts_with("-")) {
      invocation.product = argument;
      invocation.programArguments = arguments;
      break;
    }
    auto [flag, attached] = argument.split('=');
    bool* toggle = llvm::StringSwitch<bool*>(flag)
                       .Case("--build-tests", &invocation.buildsTests)
                       .Case("--show-bin-path", &invocation.showsPath)
                       .Cases({"-l", "--list-tests"}, &invocation.listsTests)
                       .Cases({"-h", "--help"}, &invocation.wantsHelp)
                       .Default(nullptr);
    if (toggle) *toggle = true;
    if (toggle || llvm::is_contained(ignoredFlags, flag)) continue;
    std::string* value = flag == "--filter" ? &invocation.filters.emplace_back()
                         : flag == "--skip" ? &invocation.skips.emplace_back()
                                            : llvm::StringSwitch<std::string*>(flag)
                                                  .Cases({"-c", "--configuration"}, &invocation.configuration)
                                                  .Case("--package-path", &invocation.packagePath)
                                                  .Case("--product", &invocation.product)
                                                  .Case("--xunit-output", &invocation.xunitPath)
                                                  .Default(nullptr);
    if (!value) return failure("unknown argument: '{0}'", argument);
    if (attached.empty() && arguments.empty()) return failure("'{0}' needs a value", flag);
    *value = attached.empty() ? StringRef(arguments.consume_front()) : attached;
  }
  if (invocation.configuration != "debug" && invocation.configuration != "release")
    return failure("the configuration must be 'debug' or 'release'");
  return invocation;
}

/// Returns the nearest folder with a manifest, or an empty string.
std::string findRoot(StringRef start) {
  llvm::SmallString<128> real;
  if (fs::real_path(start, real)) return "";
  StringRef folder = real;
  while (!folder.empty() && !fs::exists(folder + "/Package.swift"))
    folder = llvm::sys::path::parent_path(folder);
  return folder.str();
}

class Builder {
 public:
  Builder(const Workspace& workspace, std::vector<Package> packages, StringRef configuration)
      : workspace(workspace),
        packages(std::move(packages)),
        folder(workspace.buildFolder + "/" + configuration.str()),
        base(workspace.base) {
    if (configuration == "release") base.options.optLevel = OptLevel::Speed;
  }

  /// Each program's name and target.
  std::map<std::string, const Target*> executables() const {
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

  /// Returns the path of the program `name`, or if that is empty of the only one.
  llvm::Expected<std::string> buildExecutable(const std::string& name) {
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

  llvm::Error buildExecutables() {
    for (const auto& [name, target] : executables())
      if (llvm::Error error = buildExecutable(name).takeError()) return error;
    return llvm::Error::success();
  }

  /// A library has no code of its own until a program uses it, so building it means checking it.
  llvm::Error checkLibraries() {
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
    if (set.modules.empty()) return llvm::Error::success();
    std::string imports;
    for (const Module& module : set.modules) imports += "import " + module.name + "\n";
    Request request = requestFor(set, root().name + ".sil");
    request.product = apus::Product::CanonicalSil;
    return build(request, generated(imports));
  }

  /// Returns the path of the program, and the tests' names.
  llvm::Expected<std::pair<std::string, std::vector<std::string>>> buildTests() {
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

 private:
  const Package& root() const { return packages.front(); }

  Request requestFor(const ModuleSet& set, StringRef name) const {
    Request request = base;
    request.output = folder + "/" + llvm::sys::path::filename(name).str();
    set.describe(request);
    return request;
  }

  std::vector<SourceText> generated(StringRef text) const {
    std::vector<SourceText> sources;
    sources.push_back(llvm::MemoryBuffer::getMemBufferCopy(text, folder + "/main.swift"));
    return sources;
  }

  llvm::Error build(const Request& request, std::vector<SourceText> sources) const {
    return workspace.build(request, std::move(sources), llvm::sys::path::stem(request.output));
  }

  const Workspace& workspace;
  std::vector<Package> packages;
  std::string folder;
  Request base;
};

llvm::Error executeIn(const std::string& program, StringRef folder, ArrayRef<const char*> arguments) {
  if (std::error_code error = fs::set_current_path(folder)) return llvm::createFileError(folder, error);
  return execute(program, program.c_str(), arguments);
}

llvm::Error runTests(Builder& builder, const Invocation& invocation, StringRef root, StringRef startFolder) {
  auto tests = builder.buildTests();
  if (!tests) return tests.takeError();
  auto& [program, names] = *tests;
  for (const std::string& pattern : llvm::concat<const std::string>(invocation.filters, invocation.skips))
    if (std::string why; !llvm::Regex(pattern).isValid(why))
      return failure("'{0}' is not a regular expression: {1}", pattern, why);
  llvm::erase_if(names, [&](const std::string& name) {
    auto matches = [&](const std::string& pattern) { return llvm::Regex(pattern).match(name); };
    return (!invocation.filters.empty() && llvm::none_of(invocation.filters, matches)) ||
           llvm::any_of(invocation.skips, matches);
  });
  if (invocation.listsTests) {
    for (const std::string& name : names) llvm::outs() << name << '\n';
    return llvm::Error::success();
  }
  // Tests may run the package's programs, which they find beside themselves.
  if (llvm::Error error = builder.buildExecutables()) return error;
  llvm::SmallString<128> report(invocation.xunitPath);
  SmallVector<const char*> arguments;
  if (!report.empty()) {
    llvm::sys::path::make_absolute(startFolder, report);
    arguments = {"--xunit-output", report.c_str()};
  }
  if (!invocation.filters.empty() || !invocation.skips.empty()) {
    if (names.empty()) llvm::errs() << "warning: No matching test cases were run\n";
    arguments.push_back("--only");
    for (const std::string& name : names) arguments.push_back(name.c_str());
  }
  return executeIn(program, root, arguments);
}

llvm::Error buildAll(Builder& builder, const Invocation& invocation) {
  if (!invocation.product.empty()) return builder.buildExecutable(invocation.product).takeError();
  if (llvm::Error error = builder.checkLibraries()) return error;
  if (llvm::Error error = builder.buildExecutables()) return error;
  return invocation.buildsTests ? builder.buildTests().takeError() : llvm::Error::success();
}

llvm::Error run(StringRef command, const Invocation& invocation, Workspace& workspace) {
  llvm::SmallString<128> startFolder;
  int lock = -1;
  std::error_code code = fs::current_path(startFolder);
  if (!code) code = fs::create_directories(workspace.buildFolder);
  // A second build waits for the first. Running a program closes the file, and so ends the lock.
  if (!code) code = fs::openFileForWrite(workspace.buildFolder + "/lock", lock);
  if (code || (code = fs::lockFile(lock))) return llvm::createFileError(workspace.buildFolder, code);

  llvm::Expected<std::vector<Package>> packages = workspace.loadGraph();
  if (!packages) return packages.takeError();
  Builder builder(workspace, std::move(*packages), invocation.configuration);
  if (command == "test") return runTests(builder, invocation, workspace.root, startFolder);
  if (command == "run") {
    llvm::Expected<std::string> program = builder.buildExecutable(invocation.product);
    return program ? executeIn(*program, startFolder, invocation.programArguments) : program.takeError();
  }
  if (llvm::Error error = buildAll(builder, invocation)) return error;
  llvm::outs() << "Build complete!\n";
  return llvm::Error::success();
}

}  // namespace

bool isForPackage(ArrayRef<const char*> arguments) {
  llvm::Expected<Invocation> invocation = readArguments("run", arguments);
  if (!invocation) return llvm::consumeError(invocation.takeError()), false;
  StringRef product = invocation->product;
  return !product.ends_with(".swift") && !fs::is_regular_file(product) &&
         !findRoot(invocation->packagePath).empty();
}

llvm::Expected<int> runPackageCommand(StringRef command, ArrayRef<const char*> arguments, Request base,
                                      StringRef compilerPath) {
  llvm::Expected<Invocation> invocation = readArguments(command, arguments);
  if (!invocation) return invocation.takeError();
  if (invocation->wantsHelp) return llvm::outs() << help, 0;
  std::string root = findRoot(invocation->packagePath);
  if (root.empty())
    return failure("could not find Package.swift in '{0}' or any folder above it", invocation->packagePath);
  Workspace workspace{root, root + "/.build/apus", compilerPath.str(), std::move(base)};
  if (invocation->showsPath)
    return llvm::outs() << workspace.buildFolder << '/' << invocation->configuration << '\n', 0;
  if (llvm::Error error = run(command, *invocation, workspace)) return error;
  return 0;
}

}  // namespace apus
