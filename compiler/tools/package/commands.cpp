#include "tools/package/commands.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "tools/package/builder.h"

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
  --product NAME            Build only this product
  --target NAME             Build only this target
  --build-tests             Build the tests too
  --show-bin-path           Print the folder that products go in
  --filter REGEX            Run only the tests whose Module.Suite/name matches
  --skip REGEX              Leave out the tests that match
  --list-tests              Print the tests' names, as `apus test list` does
  --xunit-output FILE       Write the results as xUnit XML
  -Xswiftc FLAG             Give -DNAME, -warnings-as-errors or -suppress-warnings to every target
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
                                      "--skip-build",
                                      "--static-swift-stdlib",
                                      "--enable-xctest",
                                      "--enable-swift-testing",
                                      "--force-resolved-versions",
                                      "--disable-automatic-resolution"};

struct Invocation {
  std::string configuration = "debug", packagePath = ".", product, target, xunitPath, unused;
  std::vector<std::string> filters, skips, compilerFlags;
  bool buildsTests = false, showsPath = false, listsTests = false, wantsHelp = false;
  ArrayRef<const char*> programArguments;
};

llvm::Expected<Invocation> readArguments(StringRef command, ArrayRef<const char*> arguments) {
  Invocation invocation;
  while (!arguments.empty()) {
    StringRef argument = arguments.consume_front();
    if (command == "run" && (argument == "--" || !argument.starts_with("-"))) {
      if (argument != "--") invocation.product = argument;
      invocation.programArguments = arguments;
      break;
    }
    auto [flag, attached] = argument.split('=');
    bool* toggle = llvm::StringSwitch<bool*>(flag)
                       .Case("--build-tests", &invocation.buildsTests)
                       .Case("--show-bin-path", &invocation.showsPath)
                       .Cases({"-l", "--list-tests", "list"}, &invocation.listsTests)
                       .Cases({"-h", "--help"}, &invocation.wantsHelp)
                       .Default(nullptr);
    if (toggle) *toggle = true;
    if (toggle || llvm::is_contained(ignoredFlags, flag)) continue;
    std::string* value = flag == "--filter" ? &invocation.filters.emplace_back()
                         : flag == "--skip" ? &invocation.skips.emplace_back()
                         : flag == "-Xswiftc"
                             ? &invocation.compilerFlags.emplace_back()
                             : llvm::StringSwitch<std::string*>(flag)
                                   .Cases({"-c", "--configuration"}, &invocation.configuration)
                                   .Case("--package-path", &invocation.packagePath)
                                   .Case("--product", &invocation.product)
                                   .Case("--target", &invocation.target)
                                   .Cases({"-j", "--jobs", "--num-workers"}, &invocation.unused)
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
    arguments.push_back("--only");
    for (const std::string& name : names) arguments.push_back(name.c_str());
  }
  return executeIn(program, root, arguments);
}

llvm::Error buildAll(Builder& builder, const Invocation& invocation) {
  if (!invocation.product.empty()) return builder.buildOnly(invocation.product);
  if (!invocation.target.empty()) return builder.buildOnly(invocation.target);
  if (llvm::Error error = builder.checkLibraries()) return error;
  if (llvm::Error error = builder.buildExecutables()) return error;
  return invocation.buildsTests ? builder.buildTests().takeError() : llvm::Error::success();
}

llvm::Expected<Request> withCompilerFlags(Request request, ArrayRef<std::string> flags) {
  while (!flags.empty()) {
    StringRef flag = flags.consume_front();
    if (flag.consume_front("-D"))
      request.options.defines.insert(flag.empty() && !flags.empty() ? StringRef(flags.consume_front())
                                                                    : flag);
    else if (flag == "-warnings-as-errors")
      request.warningsAsErrors = true;
    else if (flag == "-suppress-warnings")
      request.suppressWarnings = true;
    else if (flag != "-enable-testing")
      return failure("'{0}' cannot be given to a package's targets", flag);
  }
  return request;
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
  llvm::Expected<Request> base = withCompilerFlags(workspace.base, invocation.compilerFlags);
  if (!base) return base.takeError();
  Builder builder(workspace, std::move(*packages), invocation.configuration, std::move(*base));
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
