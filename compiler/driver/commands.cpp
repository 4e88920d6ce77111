#include "driver/commands.h"

#include "base/diagnostics.h"
#include "driver/depfile.h"
#include "driver/flags.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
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

int fail(llvm::Error error) {
  SourceManager noSources;
  Diagnostics(noSources).print({Severity::Error, {}, llvm::toString(std::move(error))}, llvm::errs());
  return 1;
}

std::string compilerPath() { return llvm::sys::fs::getMainExecutable("apus", nullptr); }

/// A request for this machine, with the library that was installed beside the compiler.
Request baseRequest() {
  namespace path = llvm::sys::path;
  Request request;
  request.options.target = llvm::sys::getProcessTriple();
  request.options.libraryDirectory =
      (path::parent_path(path::parent_path(compilerPath())) + "/lib/apus").str();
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
int runProgram(Request& request, std::vector<SourceText> sources, ArrayRef<const char*> flags,
               ArrayRef<const char*> arguments) {
  if (llvm::Error error =
          cachedExecutablePath(request, compilerPath(), flags, sources).moveInto(request.output))
    return fail(std::move(error));
  if (!llvm::sys::fs::exists(request.output)) {
    pruneCacheAround(request.output);
    if (!compile(request, std::move(sources))) return 1;
  }
  return fail(execute(request.output, flags.back(), arguments));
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

int compileCommand(ArrayRef<const char*> arguments, Command command, StringRef version) {
  Invocation invocation{command, baseRequest()};
  Request& request = invocation.request;
  ArrayRef<const char*> rest = arguments;
  if (llvm::Error error = readFlags(rest, invocation)) return fail(std::move(error));
  if (invocation.wantsHelp)
    return printFlags(command, llvm::outs() << usages[static_cast<size_t>(command)] << '\n'), 0;
  if (invocation.wantsVersion) return llvm::outs() << "Apus " << version << ", for Swift 6.0\n", 0;
  if (llvm::Error error = completeInvocation(invocation)) return fail(std::move(error));

  std::vector<SourceText> sources, moduleSources;
  for (const std::string& source : invocation.sourcePaths)
    if (llvm::Error error = readSource(source).moveInto(sources.emplace_back()))
      return fail(std::move(error));
  for (const std::string& module : invocation.moduleFolders)
    if (llvm::Error error = readModule(module, request, moduleSources)) return fail(std::move(error));

  std::vector<std::string> inputs = inputFiles(invocation);
  for (const std::string& output : {request.output, invocation.depfilePath})
    if (llvm::any_of(inputs,
                     [&](const std::string& input) { return llvm::sys::fs::equivalent(input, output); }))
      return fail(llvm::createStringError("the output '" + output + "' would overwrite an input"));

  switch (command) {
    case Command::Compile: {
      if (!compile(request, std::move(sources))) return 1;
      inputs.push_back(compilerPath());
      llvm::Error error = invocation.writesDepfile
                              ? writeDepfile(invocation.depfilePath, request.output, inputs)
                              : llvm::Error::success();
      return error ? fail(std::move(error)) : 0;
    }
    case Command::Run: return runProgram(request, std::move(sources), arguments.drop_back(rest.size()), rest);
    case Command::Explain: return !explain(request, std::move(sources), invocation.format);
    case Command::Layout:
      return !showLayouts(request, std::move(sources), invocation.typeNames, invocation.format);
    case Command::Repl: break;
  }
  llvm::Error error = runRepl(request);
  return error ? fail(std::move(error)) : 0;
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
  if (command == "run") return compileCommand(arguments.drop_front(), Command::Run, version);

  if (command == "repl") return compileCommand(arguments.drop_front(), Command::Repl, version);

  llvm::BumpPtrAllocator allocator;
  SmallVector<const char*, 16> expanded(arguments);
  if (llvm::Error error = llvm::cl::ExpansionContext(allocator, llvm::cl::TokenizeGNUCommandLine)
                              .expandResponseFiles(expanded))
    return fail(std::move(error));
  if (command == "explain") return compileCommand(ArrayRef(expanded).drop_front(), Command::Explain, version);
  if (command == "layout") return compileCommand(ArrayRef(expanded).drop_front(), Command::Layout, version);
  return compileCommand(expanded, Command::Compile, version);
}

}  // namespace apus
