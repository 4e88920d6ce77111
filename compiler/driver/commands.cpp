#include "driver/commands.h"

#include "base/diagnostics_json.h"
#include "driver/depfile.h"
#include "driver/flags.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/TargetParser/Host.h"
#include "pipeline/cache.h"
#include "pipeline/pipeline.h"
#include "tools/demangle/demangle.h"
#include "tools/explain/explain.h"
#include "tools/layout/layout.h"
#include "tools/package/commands.h"
#include "tools/repl/repl.h"

namespace apus {
namespace {

/// One for each `Command`.
constexpr StringRef usages[] = {
    R"(usage: apus [FLAGS] FILES...         compile Swift files into a program
       apus run [FLAGS] FILE [ARGS]  compile a file, or reuse the last build, and run it
       apus build                    build a Swift package
       apus test                     build a Swift package's tests, and run them
       apus repl                     run Swift as you type it
       apus explain FILES...         show how each call is dispatched, and why
       apus layout FILES...          show each type's bytes and tables
       apus demangle [SYMBOLS]       turn mangled symbols back into names

A single file, or the one called main.swift, holds the top-level code. @FILE reads more arguments from FILE.
Each command has its own --help.
)",
    R"(usage: apus run [FLAGS] FILE [ARGS]

Compiles FILE, or reuses the last build if nothing has changed, and runs it with ARGS.
In a Swift package, runs one of its products instead: see apus build --help.
A script can start with the line "#!/usr/bin/env apus", or with flags, "#!/usr/bin/env -S apus run -O".
)",
    R"(usage: apus repl [FLAGS]

Runs declarations, statements and expressions as you type them, and prints each result.
)",
    R"(usage: apus explain [FLAGS] FILES...

Lists each call, property access and allocation, with how it is done and why. With -O, also what the
optimiser made of it.
)",
    R"(usage: apus layout [FLAGS] FILES...

Draws each type's bytes, metadata, vtable and witness tables.
)",
};

constexpr StringRef demangleHelp = R"(usage: apus demangle [--compact] [--simplified] [SYMBOLS]

With no symbols, copies the standard input with each symbol in it demangled.

  --compact     Print only the result
  --simplified  Leave out modules, types and the details of thunks
)";

int fail(llvm::Error error, bool asJson = false) {
  SourceManager noSources;
  Diagnostic diagnostic{Severity::Error, {}, llvm::toString(std::move(error))};
  if (asJson)
    printAsJson(diagnostic, noSources, llvm::errs());
  else
    Diagnostics(noSources).print(diagnostic, llvm::errs());
  return 1;
}

/// A request for this machine, with the library that was installed beside the compiler.
Request baseRequest() {
  Request request;
  request.options.target = llvm::sys::getProcessTriple();
  request.options.libraryDirectory = installedLibrary();
  return request;
}

/// Adds a module to `request` for `NAME=FOLDER`, whose files `storage` then owns.
llvm::Error readModule(StringRef description, Request& request, std::vector<SourceText>& storage) {
  auto [name, folder] = description.split('=');
  SourceModule module{name.str()};
  module.packageName = request.packageName;
  for (const std::string& file : listFolder(folder)) {
    if (!file.ends_with(".swift")) continue;
    if (llvm::Error error = readSource((folder + "/" + file).str()).moveInto(storage.emplace_back()))
      return error;
    module.sources.emplace_back(*storage.back());
  }
  if (module.sources.empty())
    return llvm::createStringError("'-module " + description + "' names no folder of Swift files");
  request.modules.push_back(std::move(module));
  return llvm::Error::success();
}

/// Replaces this process with the program, which is built first unless the cache has it.
llvm::Expected<int> runProgram(Request& request, std::vector<SourceText> sources, ArrayRef<const char*> flags,
                               ArrayRef<const char*> arguments) {
  if (llvm::Error error =
          cachedExecutablePath(request, compilerPath(), flags, sources).moveInto(request.output))
    return error;
  if (!llvm::sys::fs::exists(request.output)) {
    pruneCacheAround(request.output);
    if (!compile(request, std::move(sources))) return 1;
  }
  return execute(request.output, flags.back(), arguments);
}

/// Every file of the user's that the compilation reads.
std::vector<std::string> inputFiles(const Invocation& invocation) {
  std::vector<std::string> files = invocation.sourcePaths;
  std::erase(files, "-");
  for (const SourceModule& module : invocation.request.modules)
    for (llvm::MemoryBufferRef source : module.sources) files.push_back(source.getBufferIdentifier().str());
  llvm::append_range(files, linkedFiles(invocation.request.linkInputs));
  return files;
}

llvm::Error checkOutputs(const Invocation& invocation, std::vector<std::string> inputs) {
  namespace fs = llvm::sys::fs;
  llvm::append_range(inputs, invocation.responseFiles);
  if (llvm::is_contained(invocation.sourcePaths, "-")) inputs.push_back("/dev/stdin");
  for (const std::string& output : {invocation.request.output, invocation.depfilePath}) {
    if (!fs::is_regular_file(output)) continue;
    if (llvm::any_of(inputs, [&](const std::string& input) { return fs::equivalent(input, output); }))
      return llvm::createStringError("the output '" + output + "' would overwrite an input");
    // As in `apus -o *.swift`, where the output's name was left out.
    if (output.ends_with(".swift"))
      return llvm::createStringError("the output '" + output + "' would overwrite a Swift file");
  }
  return llvm::Error::success();
}

/// `flags` are the arguments that made `invocation`, and `rest` those for the program that it runs.
llvm::Expected<int> carryOut(Invocation& invocation, ArrayRef<const char*> flags,
                             ArrayRef<const char*> rest) {
  Request& request = invocation.request;
  if (llvm::Error error = completeInvocation(invocation)) return error;
  std::vector<SourceText> sources, moduleSources;
  for (const std::string& source : invocation.sourcePaths)
    if (llvm::Error error = readSource(source).moveInto(sources.emplace_back())) return error;
  for (const std::string& module : invocation.moduleFolders)
    if (llvm::Error error = readModule(module, request, moduleSources)) return error;
  std::vector<std::string> inputs = inputFiles(invocation);
  if (llvm::Error error = checkOutputs(invocation, inputs)) return error;

  switch (invocation.command) {
    case Command::Compile:
      if (!compile(request, std::move(sources))) return 1;
      inputs.push_back(compilerPath());
      if (invocation.writesDepfile)
        if (llvm::Error error = writeDepfile(invocation.depfilePath, request.output, inputs)) return error;
      return 0;
    case Command::Run: return runProgram(request, std::move(sources), flags, rest);
    case Command::Explain: return !explain(request, std::move(sources), invocation.format);
    case Command::Layout:
      return !showLayouts(request, std::move(sources), invocation.typeNames, invocation.format);
    case Command::Repl: break;
  }
  if (llvm::Error error = runRepl(request)) return error;
  return 0;
}

/// Whether the arguments of `apus run` have got as far as the file.
bool namesSource(ArrayRef<const char*> arguments) {
  Invocation trial{Command::Run};
  llvm::consumeError(readFlags(arguments, trial));
  return !trial.sourcePaths.empty();
}

/// Replaces each `@FILE` with the arguments in it. What follows the file to run is its program's.
llvm::Error expandResponseFiles(SmallVectorImpl<const char*>& arguments, llvm::BumpPtrAllocator& allocator,
                                Invocation& invocation) {
  llvm::cl::ExpansionContext expansion(allocator, llvm::cl::TokenizeGNUCommandLine);
  SmallVector<const char*, 16> expanded;
  bool isForProgram = false;
  for (const char* argument : arguments) {
    SmallVector<const char*, 4> words{argument};
    if (*argument == '@' && !isForProgram) {
      invocation.responseFiles.emplace_back(argument + 1);
      if (llvm::Error error = expansion.expandResponseFiles(words)) return error;
    }
    llvm::append_range(expanded, words);
    isForProgram = isForProgram || (invocation.command == Command::Run && namesSource(expanded));
  }
  arguments = std::move(expanded);
  return llvm::Error::success();
}

int compileCommand(ArrayRef<const char*> given, Command command, StringRef version) {
  Invocation invocation{command, baseRequest()};
  llvm::BumpPtrAllocator allocator;
  SmallVector<const char*, 16> arguments(given);
  if (llvm::Error error = expandResponseFiles(arguments, allocator, invocation))
    return fail(std::move(error));
  ArrayRef<const char*> rest = arguments;
  if (llvm::Error error = readFlags(rest, invocation)) return fail(std::move(error));
  if (invocation.wantsHelp)
    return printFlags(command, llvm::outs() << usages[static_cast<size_t>(command)] << '\n'), 0;
  if (invocation.wantsVersion) return llvm::outs() << "Apus " << version << ", for Swift 6.0\n", 0;
  llvm::Expected<int> status = carryOut(invocation, ArrayRef(arguments).drop_back(rest.size()), rest);
  return status ? *status : fail(status.takeError(), invocation.request.diagnosticsAsJson);
}

/// Whether `path` is what the system passes for a script that starts with `#!/usr/bin/env apus`.
bool isScript(StringRef path) {
  if (!llvm::sys::fs::can_execute(path)) return false;
  llvm::ErrorOr<SourceText> text = llvm::MemoryBuffer::getFile(path);
  StringRef firstLine = text ? (*text)->getBuffer().split('\n').first.rtrim() : "";
  return firstLine.starts_with("#!") && firstLine.ends_with("apus");
}

int demangleCommand(ArrayRef<const char*> arguments) {
  DemangleStyle style = DemangleStyle::Full;
  bool isCompact = false;
  SmallVector<StringRef, 4> symbols;
  for (StringRef argument : arguments) {
    StringRef flag = argument.ltrim('-');
    if (flag == argument)
      symbols.push_back(argument);
    else if (flag == "compact")
      isCompact = true;
    else if (flag == "simplified")
      style = DemangleStyle::Simplified;
    else if (flag == "help" || flag == "h")
      return llvm::outs() << demangleHelp, 0;
    else
      return fail(llvm::createStringError("unknown argument: '" + argument + "'"));
  }
  for (StringRef symbol : symbols) {
    // A shell eats an unquoted `$`, so it may be left out.
    std::string mangled = (symbol.starts_with_insensitive("s") ? "$" : "") + symbol.str();
    std::optional<std::string> text = demangle(mangled, style);
    if (!isCompact) llvm::outs() << (text ? mangled : symbol) << " ---> ";
    llvm::outs() << text.value_or(symbol.str()) << '\n';
  }
  if (!symbols.empty()) return 0;
  llvm::ErrorOr<SourceText> input = llvm::MemoryBuffer::getSTDIN();
  if (!input) return fail(llvm::createFileError("<stdin>", input.getError()));
  demangleText((*input)->getBuffer(), style, llvm::outs());
  return 0;
}

}  // namespace

int runCommand(ArrayRef<const char*> arguments, StringRef version) {
  StringRef command = arguments.empty() ? "" : arguments.front();
  if (command == "demangle") return demangleCommand(arguments.drop_front());
  if (command == "build" || command == "test" || (command == "run" && isForPackage(arguments.drop_front()))) {
    llvm::Expected<int> status =
        runPackageCommand(command, arguments.drop_front(), baseRequest(), compilerPath());
    return status ? *status : fail(status.takeError());
  }
  if (isScript(command)) return compileCommand(arguments, Command::Run, version);
  if (command == "help")
    return arguments.size() > 1 ? runCommand({arguments[1], "--help"}, version)
                                : runCommand({"--help"}, version);
  Command named = llvm::StringSwitch<Command>(command)
                      .Case("run", Command::Run)
                      .Case("repl", Command::Repl)
                      .Case("explain", Command::Explain)
                      .Case("layout", Command::Layout)
                      .Default(Command::Compile);
  if (named == Command::Compile && !command.empty() && llvm::all_of(command, llvm::isAlpha) &&
      !llvm::sys::fs::exists(command))
    return fail(llvm::createStringError("there is no command or file called '" + command +
                                        "'; 'apus help' lists the commands"));
  return compileCommand(arguments.drop_front(named != Command::Compile), named, version);
}

}  // namespace apus
