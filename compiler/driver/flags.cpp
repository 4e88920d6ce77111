// The flags of a compilation, which are swiftc's.

#include "driver/flags.h"

#include "base/diagnostics.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

namespace apus {
namespace {

namespace path = llvm::sys::path;

struct Flag {
  StringRef names;      ///< Separated by ", ".
  StringRef valueName;  ///< Empty if it takes no value. After a one-letter flag, the value may be joined.
  void (*apply)(Invocation&, StringRef value);
  StringRef help;  ///< Empty if it is accepted only for the sake of build scripts.
};

template <Product product>
void produce(Invocation& invocation, StringRef) {
  invocation.request.product = product;
}
template <OptLevel level>
void optimiseFor(Invocation& invocation, StringRef) {
  invocation.request.options.optLevel = level;
}
template <bool Request::* setting>
void turnOn(Invocation& invocation, StringRef) {
  invocation.request.*setting = true;
}
template <ReportFormat format>
void reportAs(Invocation& invocation, StringRef) {
  invocation.format = format;
}
void ignore(Invocation&, StringRef) {}

// clang-format off
constexpr Flag outputFlags[] = {
    {"-o", "FILE", [](Invocation& to, StringRef file) { to.request.output = file; }, "Write the result to FILE"},
};

constexpr Flag productFlags[] = {
    {"-parse", "", produce<Product::Parsed>, "Only check the syntax"},
    {"-dump-parse", "", produce<Product::ParseTree>, "Print the syntax tree"},
    {"-typecheck", "", produce<Product::Checked>, "Only check the types"},
    {"-dump-ast", "", produce<Product::CheckedTree>, "Print the type-checked tree"},
    {"-emit-silgen", "", produce<Product::RawSil>, "Print the module's raw SIL"},
    {"-emit-sil", "", produce<Product::CanonicalSil>, "Print the module's canonical SIL; with -O, optimised"},
    {"-emit-mono-sil", "", produce<Product::SpecialisedSil>, "Print the whole specialised program; with -O, optimised"},
    {"-emit-ir", "", produce<Product::Ir>, "Print LLVM IR"},
    {"-emit-bc", "", produce<Product::Bitcode>, "Write LLVM bitcode"},
    {"-S, -emit-assembly", "", produce<Product::Assembly>, "Print assembly"},
    {"-c, -emit-object", "", produce<Product::Object>, "Write an object file"},
    {"-emit-executable", "", produce<Product::Executable>, "Write an executable (the default)"},
    {"-emit-dependencies", "", [](Invocation& to, StringRef) { to.writesDepfile = true; },
     "Also write the output's inputs to OUTPUT.d, for make or Ninja"},
    {"-emit-dependencies-path", "FILE", [](Invocation& to, StringRef file) { to.writesDepfile = true, to.depfilePath = file; },
     "Write them to FILE instead"},
};

constexpr Flag explainFlags[] = {
    {"--json", "", reportAs<ReportFormat::Json>, "Print JSON"},
    {"--html", "", reportAs<ReportFormat::Html>, "Make a page with the SIL, LLVM IR and assembly of each line"},
};

constexpr Flag layoutFlags[] = {
    {"--json", "", reportAs<ReportFormat::Json>, "Print JSON"},
    {"--type", "NAME", [](Invocation& to, StringRef name) { to.typeNames.push_back(name.str()); },
     "Show only this type; may be repeated"},
};

constexpr Flag commonFlags[] = {
    {"-Onone", "", optimiseFor<OptLevel::None>, "Build quickly (the default)"},
    {"-O", "", optimiseFor<OptLevel::Speed>, "Optimise for speed"},
    {"-Osize", "", optimiseFor<OptLevel::Size>, "Optimise for size"},
    {"-g", "", [](Invocation& to, StringRef) { to.request.options.debugInfo = true; }, "Add debug information"},
    {"-incremental", "", [](Invocation& to, StringRef) { to.request.options.isIncremental = true; },
     "Without -O or -g, recompile only the files whose function bodies have changed"},
    {"-D", "NAME", [](Invocation& to, StringRef name) { to.request.options.defines.insert(name); },
     "Make '#if NAME' hold"},
    {"-module-name", "NAME", [](Invocation& to, StringRef name) { to.request.moduleName = name, to.hasModuleName = true; },
     "Name the module"},
    {"-package-name", "NAME", [](Invocation& to, StringRef name) { to.request.packageName = name; },
     "Name the package, within which 'package' declarations are visible"},
    {"-module", "NAME=DIR", [](Invocation& to, StringRef module) { to.moduleFolders.push_back(module.str()); },
     "Let the Swift files in DIR be imported as NAME"},
    {"-parse-as-library", "", turnOn<&Request::parseAsLibrary>, "Allow no top-level code"},
    {"-l", "NAME", [](Invocation& to, StringRef name) { to.request.linkInputs.push_back("-l" + name.str()); },
     "Link a library"},
    {"-L", "FOLDER", [](Invocation& to, StringRef folder) { to.request.linkInputs.push_back("-L" + folder.str()); },
     "Look for libraries in FOLDER"},
    {"-Xlinker", "ARG", [](Invocation& to, StringRef argument) { to.request.linkInputs.push_back(argument.str()); },
     "Pass ARG to lld"},
    {"-target", "TRIPLE", [](Invocation& to, StringRef triple) { to.request.options.target = triple; },
     "Generate code for x86-64 or AArch64 Linux"},
    {"-target-cpu", "NAME", [](Invocation& to, StringRef name) { to.request.options.cpu = name; },
     "Use the instructions of a processor, or of 'native'"},
    {"-warnings-as-errors", "", turnOn<&Request::warningsAsErrors>, "Treat warnings as errors"},
    {"-suppress-warnings", "", turnOn<&Request::suppressWarnings>, "Show no warnings"},
    {"-diagnostic-style", "NAME", [](Invocation& to, StringRef name) { to.diagnosticStyle = name; },
     "With 'json', print each diagnostic as a line of JSON"},
    {"-color-diagnostics", "", [](Invocation&, StringRef) { llvm::errs().enable_colors(true); }, "Use colour even in a pipe"},
    {"-no-color-diagnostics", "", [](Invocation&, StringRef) { llvm::errs().enable_colors(false); }, "Use no colour"},
    {"-file-compilation-dir", "DIR", [](Invocation& to, StringRef name) { to.request.options.compilationDirectory = name; },
     "With -g, record DIR as the current folder"},
    {"-enable-bare-slash-regex", "",
     [](Invocation& to, StringRef) { to.request.options.defines.insert("hasFeature(BareSlashRegexLiterals)"); },
     "Allow /.../ as a regular expression"},

    {"-time-passes", "", turnOn<&Request::timePasses>, "Print the time of each phase"},
    {"-verify", "", turnOn<&Request::verifyDiagnostics>, "Compare diagnostics with 'expected-error' comments"},
    {"-sil-verify-all", "", [](Invocation& to, StringRef) { to.request.options.verifyEachPass = true; },
     "Verify SIL after every pass"},
    {"-check-library", "", turnOn<&Request::checkLibrary>, "Check every body in the library too"},
    {"-prebuild-library", "", turnOn<&Request::prebuildsLibrary>},
    {"-h, -help, --help", "", [](Invocation& to, StringRef) { to.wantsHelp = true; }, "Print this help"},
    {"-version, --version", "", [](Invocation& to, StringRef) { to.wantsVersion = true; }, "Print the version"},

    // Apus always sees the whole program, and always links its library statically.
    {"-wmo, -whole-module-optimization, -static-stdlib, -enable-testing", "", ignore},
    {"-swift-version", "N", [](Invocation& to, StringRef version) { to.languageVersion = version; }},
    {"-Ounchecked", "", optimiseFor<OptLevel::Speed>},  // The checks stay.
    {"-gnone", "", [](Invocation& to, StringRef) { to.request.options.debugInfo = false; }},
};
// clang-format on

template <class... Args>
llvm::Error failure(StringRef pattern, const Args&... args) {
  return llvm::createStringError(message(pattern, args...));
}

SmallVector<ArrayRef<Flag>, 3> flagsOf(Command command) {
  switch (command) {
    case Command::Compile: return {outputFlags, productFlags, commonFlags};
    case Command::Explain: return {outputFlags, explainFlags, commonFlags};
    case Command::Layout: return {outputFlags, layoutFlags, commonFlags};
    default: return {commonFlags};
  }
}

const Flag* findFlag(Command command, StringRef argument) {
  for (ArrayRef<Flag> group : flagsOf(command))
    for (const Flag& flag : group)
      if (llvm::is_contained(llvm::split(flag.names, ", "), argument)) return &flag;
  return nullptr;
}

bool isLinkerInput(StringRef file) { return llvm::is_contained({".o", ".a", ".so"}, path::extension(file)); }

bool isModuleName(StringRef name) {
  return !name.empty() && !llvm::isDigit(name[0]) && name != "Swift" && name != "Builtin" &&
         llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_' || !llvm::isASCII(c); });
}

llvm::Error completeTarget(Request& request) {
  llvm::Triple target(llvm::Triple::normalize(request.options.target));
  if (!target.isOSLinux() || !target.isOSGlibc() ||
      (target.getArch() != llvm::Triple::x86_64 && target.getArch() != llvm::Triple::aarch64))
    return failure(
        "unsupported target '{0}'; Apus supports x86_64-unknown-linux-gnu and aarch64-unknown-linux-gnu",
        request.options.target);
  if (request.product == Product::Executable &&
      target.getArch() != llvm::Triple(llvm::sys::getProcessTriple()).getArch())
    return failure("cannot link for '{0}' on this machine; use -c, -S or -emit-ir", request.options.target);
  request.options.target = (llvm::Triple::getArchTypeName(target.getArch()) + "-unknown-linux-gnu").str();
  return llvm::Error::success();
}

}  // namespace

llvm::Error readFlags(ArrayRef<const char*>& arguments, Invocation& invocation) {
  while (!arguments.empty()) {
    StringRef argument = arguments.consume_front(), value;
    if (argument == "-" || !argument.starts_with("-")) {
      (isLinkerInput(argument) ? invocation.request.linkInputs : invocation.sourcePaths)
          .push_back(argument.str());
      if (invocation.command == Command::Run && !invocation.sourcePaths.empty()) break;
      continue;
    }
    const Flag* flag = findFlag(invocation.command, argument);
    if (!flag) {
      flag = findFlag(invocation.command, argument.take_front(2));
      if (!flag || flag->valueName.empty() || argument[1] == 'o')
        return failure("unknown argument: '{0}'", argument);
      value = argument.drop_front(2);
    } else if (!flag->valueName.empty()) {
      if (arguments.empty()) return failure("missing argument value for '{0}'", argument);
      value = arguments.consume_front();
    }
    flag->apply(invocation, value);
  }
  return llvm::Error::success();
}

llvm::Error completeInvocation(Invocation& invocation) {
  Request& request = invocation.request;
  ArrayRef<std::string> sources = invocation.sourcePaths;
  if (!llvm::is_contained({"swift", "llvm", "json"}, invocation.diagnosticStyle))
    return failure("unknown diagnostic style '{0}'; use 'json' or 'swift'", invocation.diagnosticStyle);
  request.diagnosticsAsJson = invocation.diagnosticStyle == "json";
  if (invocation.languageVersion != "5")
    return failure("Apus has only the Swift 5 language mode, not '{0}'", invocation.languageVersion);
  bool isReport = invocation.command == Command::Explain || invocation.command == Command::Layout;
  if (invocation.command == Command::Repl)
    return sources.empty() ? completeTarget(request) : failure("'apus repl' takes no files");
  if (sources.empty() && !request.checkLibrary && invocation.typeNames.empty())
    return failure("no input files");
  // A report chooses its own product, and needs no linker.
  if (isReport) request.product = Product::Checked;
  if (sources.empty()) request.product = std::min(request.product, Product::CanonicalSil);

  if (!invocation.hasModuleName) {
    bool namesOutput = !request.output.empty() && request.output != "-";
    StringRef name = namesOutput           ? path::stem(request.output)
                     : sources.size() == 1 ? path::stem(sources[0])
                                           : "";
    if (isModuleName(name) && !isReport) request.moduleName = name;
  } else if (!isModuleName(request.moduleName)) {
    return failure("'{0}' cannot name a module: it is reserved, or is no identifier", request.moduleName);
  }

  if (request.output.empty() && invocation.command != Command::Run) {
    request.output = request.product == Product::Executable ? request.moduleName
                     : request.product == Product::Object   ? request.moduleName + ".o"
                     : request.product == Product::Bitcode  ? request.moduleName + ".bc"
                                                            : "-";
  }
  if (invocation.writesDepfile && invocation.depfilePath.empty())
    invocation.depfilePath = (request.output == "-" ? request.moduleName : request.output) + ".d";
  if (invocation.writesDepfile && invocation.depfilePath == request.output && request.output != "-")
    return failure("'{0}' cannot be both the output and its list of dependencies", request.output);
  llvm::StringSet<> seen;
  for (const std::string& source : sources)
    if (!seen.insert(path::remove_leading_dotslash(source)).second)
      return failure("'{0}' is given twice", source);
  return completeTarget(request);
}

void printFlags(Command command, raw_ostream& out) {
  for (ArrayRef<Flag> group : flagsOf(command))
    for (const Flag& flag : group)
      if (!flag.help.empty())
        out << "  " << llvm::left_justify((flag.names + " " + flag.valueName).str(), 28) << "  " << flag.help
            << '\n';
}

}  // namespace apus
