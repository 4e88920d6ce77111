// The phases of a compilation, in order.

#include "pipeline/pipeline.h"

#include <chrono>

#include "base/diagnostics_json.h"
#include "check/check.h"
#include "codegen/codegen.h"
#include "codegen/link.h"
#include "codegen/reload.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "mono/mono.h"
#include "opt/optimise.h"
#include "pipeline/diagnostic_order.h"
#include "pipeline/expectations.h"
#include "pipeline/incremental.h"
#include "pipeline/memory.h"
#include "pipeline/modules.h"
#include "pipeline/prebuilt.h"
#include "pipeline/session.h"
#include "pipeline/sil_file.h"
#include "sil/parse.h"
#include "sil/print.h"
#include "sil/verify.h"
#include "silgen/module_parser.h"
#include "syntax/dump.h"

namespace apus {
namespace {

using Clock = std::chrono::steady_clock;

struct Compilation {
  const Request& request;
  std::vector<SourceText> sources;
  Inspector* inspector;
  BuildKind kind;
  /// Owns the text of `sources`.
  std::vector<SourceText> texts;

  Context context{request.options};
  ModuleLoader loader{context, request};
  ModuleDecl* module = nullptr;
  SilFile silFile;
  /// Syntax errors that cost only some of the code, and so do not stop the checking of types.
  unsigned containedErrors = 0;
  std::vector<Diagnostic> ofSyntax;
  std::optional<Sema> sema;
  std::optional<Lowering> lowering;
  /// Those of the modules that are checked in full, before specialisation.
  std::vector<sil::Function*> functions;
  Prebuilt prebuilt;
  std::vector<std::string> prebuiltObjects;
  sil::Program program;
  std::vector<OutputBytes> code;
  std::optional<IncrementalBuild> incremental;
  /// Why this kind of build cannot be finished, if it cannot.
  StringRef whyGivenUp;

  Clock::time_point phaseStart = Clock::now();
  SmallVector<std::tuple<StringRef, Clock::duration, long>, 16> times;

  /// The modules in which every body is checked, reached or not.
  SmallVector<ModuleDecl*> wholeModules() const {
    SmallVector<ModuleDecl*> whole;
    for (ModuleDecl* each : loader.modules)
      if (request.checkLibrary || !each->isLibrary) whole.push_back(partToCompile(each));
    return whole;
  }

  ModuleDecl* partToCompile(ModuleDecl* whole) const {
    return incremental ? incremental->partToCompile(whole) : whole;
  }

  bool isInspected() const { return inspector && !context.diagnostics.hasErrors(); }

  void report(llvm::Error error) {
    if (error) context.diagnostics.error({}, "{0}", llvm::toString(std::move(error)));
  }

  void endPhase(StringRef name) {
    Clock::time_point now = Clock::now();
    times.emplace_back(name, now - std::exchange(phaseStart, now), peakMegabytes());
  }
};

void parse(Compilation& job) {
  job.silFile = splitOffSil(job.context, job.sources);
  size_t sourceCount = job.sources.size();
  job.module = job.request.product == Product::Session
                   ? &parseSession(job.context, job.loader, std::move(job.sources))
                   : &job.loader.parseUserModule(std::move(job.sources));
  if (job.silFile.moduleName) job.module->name = job.silFile.moduleName;
  if (job.module->files.size() == sourceCount && !job.silFile.text &&
      job.request.product != Product::Session &&
      llvm::none_of(job.module->files, std::mem_fn(&SourceFile::hasBrokenDecl)))
    job.containedErrors = job.context.diagnostics.errorCount();
  job.ofSyntax = job.context.diagnostics.take();
}

void loadLibrary(Compilation& job) {
  for (ModuleDecl* module : job.wholeModules()) job.loader.resolveImports(*module);
  if (job.request.checkLibrary) job.loader.loadWholeLibrary();
  if (job.kind == BuildKind::Whole || job.context.diagnostics.hasErrors()) return;
  job.whyGivenUp =
      job.incremental.emplace(job.context, job.request, job.loader.modules, job.kind).compareWithCache();
}

void checkTypes(Compilation& job) {
  job.sema.emplace(job.context, job.loader.modules);
  // Top-level code gives its variables their types, even if it is not compiled again.
  for (SourceFile* file : job.module->files)
    if (file->topLevelCode && job.incremental &&
        !llvm::is_contained(job.partToCompile(job.module)->files, file))
      job.sema->checkedBody(*file->topLevelCode);
  for (ModuleDecl* module : job.wholeModules()) job.sema->checkModule(*module);
}

void lower(Compilation& job) {
  job.lowering.emplace(*job.sema);
  job.lowering->isForReader =
      job.silFile.isModule() || job.request.product == Product::RawSil ||
      (job.request.product == Product::CanonicalSil && !job.request.options.isOptimising());
  for (ModuleDecl* module : job.wholeModules())
    llvm::append_range(job.functions, job.lowering->lowerModule(*module));
  if (job.silFile.isModule() && !job.context.diagnostics.hasErrors())
    job.functions = parseModuleSil(
        *job.lowering, job.loader.modules, job.functions, *job.silFile.text,
        job.silFile.stage == SilFile::Stage::Raw ? sil::Stage::Raw : sil::Stage::Canonical, nullptr);
  if (job.isInspected())
    job.inspector->lowered(*job.lowering, *job.module, job.functions, job.loader.modules);
}

void runMandatoryPasses(Compilation& job) {
  for (sil::Function* function : job.functions) {
    canonicalise(*job.lowering, *function);
    function->blocks.pack();
  }
}

/// Whether nothing will look back at syntax or SIL that a later form has replaced.
bool isOnlyGeneratingCode(const Compilation& job) {
  return job.request.product >= Product::Ir && !job.inspector && !job.silFile.text;
}

void specialiseProgram(Compilation& job) {
  if (job.silFile.stage == SilFile::Stage::Specialised) {
    job.program = sil::parseProgram(*job.sema, job.loader.modules, *job.silFile.text);
    if (!job.context.diagnostics.hasErrors()) sil::verify(*job.sema, job.program, sil::afterParsing);
  } else {
    job.prebuilt = loadPrebuilt(job.context, job.request, job.loader.modules, job.prebuiltObjects);
    if (job.incremental) {
      job.prebuilt.increment = &job.incremental->increment;
      job.whyGivenUp = job.incremental->chooseRoots(*job.sema, job.functions);
      if (!job.whyGivenUp.empty()) return;
    }
    // A patch lowers the files that have not changed only as it needs them.
    if (isOnlyGeneratingCode(job) && job.partToCompile(job.module) == job.module) job.lowering->freeBodies();
    job.program = specialise(*job.lowering, *job.partToCompile(job.module), job.prebuilt);
    if (job.incremental && !job.context.diagnostics.hasErrors())
      job.whyGivenUp = job.incremental->examine(*job.sema, job.program);
  }
  if (job.isInspected()) job.inspector->specialised(job.program);
}

void optimiseProgram(Compilation& job) {
  if (isOnlyGeneratingCode(job))
    for (sil::Function& origin : job.lowering->allFunctions()) origin.blocks.clear();
  optimise(*job.sema, job.program, job.inspector ? &job.inspector->remarks : nullptr,
           job.incremental ? &job.incremental->openWorld() : nullptr);
  if (job.silFile.stage == SilFile::Stage::Optimised && !job.context.diagnostics.hasErrors())
    parseModuleSil(*job.lowering, job.loader.modules, functionsFrom(*job.sema, *job.module, job.program),
                   *job.silFile.text, sil::Stage::Canonical, &job.program);
  if (job.isInspected()) job.inspector->optimised(job.program);
}

void generate(Compilation& job) {
  using Output = CodegenOptions::Output;
  CodegenOptions options = job.request.options;
  switch (job.request.product) {
    case Product::Ir: options.output = Output::IR; break;
    case Product::Session:
      // A record must not grow when a later entry starts to read it.
      job.program.readsMetadata = true;
      [[fallthrough]];
    case Product::Bitcode: options.output = Output::Bitcode; break;
    case Product::Assembly: options.output = Output::Assembly; break;
    case Product::Object: options.output = Output::Object; break;
    default:
      if (!job.program.main && job.partToCompile(job.module) == job.module)
        return job.report(llvm::createStringError("the program has no top-level code and no '@main' type"));
  }
  options.linksForeignCode = !job.request.linkInputs.empty() || job.request.product != Product::Executable;
  options.isIncremental = job.incremental.has_value();
  const Patch* patch = job.incremental ? job.incremental->preparePatch(*job.sema, job.program) : nullptr;
  auto endPhase = [&](StringRef phase) {
    returnFreeMemory();
    job.endPhase(phase);
  };
  job.report(generateCode(*job.lowering, job.program, options, endPhase, patch).moveInto(job.code));
  if (!job.incremental || job.context.diagnostics.hasErrors()) return;
  if (job.code.empty())
    job.whyGivenUp = "the changes need metadata or a dispatcher that is not cached";
  else
    job.incremental->exchangeObjects(job.sema->types, job.code);
}

void link(Compilation& job) {
  const Request& request = job.request;
  job.program = {};
  returnFreeMemory();
  std::vector<std::string> inputs = request.linkInputs;
  // An object that nothing needs is then hardly read.
  inputs.emplace_back("--start-lib");
  llvm::append_range(inputs, job.prebuiltObjects);
  inputs.emplace_back("--end-lib");
  if (llvm::any_of(job.loader.modules, [](ModuleDecl* module) { return module->name == "_PCRE"; }))
    inputs.push_back(request.options.libraryDirectory + "/libpcre2-8.a");
  LinkOptions options{request.options.libraryDirectory, inputs, request.output, request.options.debugInfo};
  options.isShared = request.product == Product::Session;
  if (options.isShared)
    job.report(makeResumable(job.code.front(), request.options).moveInto(job.code.front()));
  if (!job.context.diagnostics.hasErrors()) job.report(linkExecutable(std::move(job.code), options));
}

struct Phase {
  const char* name;
  void (*run)(Compilation&);
  /// The first product that needs it.
  Product neededFrom;
};

constexpr Phase phases[] = {
    {"parse", parse, Product::Parsed},
    {"load library", loadLibrary, Product::Checked},
    {"check types", checkTypes, Product::Checked},
    {"lower to SIL", lower, Product::RawSil},
    {"mandatory passes", runMandatoryPasses, Product::CanonicalSil},
    {"specialise", specialiseProgram, Product::SpecialisedSil},
    {"optimise", optimiseProgram, Product::Ir},
    {"generate code", generate, Product::Ir},
    {"link", link, Product::Executable},
};
static_assert(std::ranges::is_sorted(phases, {}, &Phase::neededFrom));

/// With optimisation on, SIL is shown as the optimiser leaves it.
bool showsOptimisedSil(const Request& request) {
  return request.options.isOptimising() &&
         (request.product == Product::CanonicalSil || request.product == Product::SpecialisedSil);
}

bool isNeeded(const Phase& phase, const Compilation& job) {
  const Request& request = job.request;
  if (job.inspector && phase.run == generate) return false;
  if (showsOptimisedSil(request)) return phase.neededFrom < Product::Ir || phase.run == optimiseProgram;
  return phase.neededFrom <= request.product;
}

void printModuleSil(Compilation& job, raw_ostream& out) {
  bool isOptimised = showsOptimisedSil(job.request);
  bool isRaw = job.request.product == Product::RawSil && job.silFile.stage != SilFile::Stage::Canonical;
  if (isOptimised) job.functions = functionsFrom(*job.sema, *job.module, job.program);
  printModuleSil(*job.lowering, *job.module, job.functions, isRaw, isOptimised ? &job.program : nullptr, out);
}

void writeResult(Compilation& job) {
  OutputBytes text;
  llvm::raw_svector_ostream out(text);
  switch (job.request.product) {
    case Product::Parsed:
    case Product::Checked:
    case Product::Executable:
    case Product::Session: return;
    case Product::ParseTree:
    case Product::CheckedTree:
      for (SourceFile* file : job.module->files)
        dump(*file, out, [](raw_ostream& to, Type type) { to << type; });
      break;
    case Product::RawSil:
    case Product::CanonicalSil: printModuleSil(job, out); break;
    case Product::SpecialisedSil: sil::print(*job.sema, job.program, out); break;
    default: text = std::move(job.code.front());
  }
  job.report(writeProduct(job.request.output, text));
}

/// Returns whether the compilation succeeded, or under `-verify` whether it went as the comments say.
bool printDiagnostics(Compilation& job) {
  Diagnostics& diagnostics = job.context.diagnostics;
  std::vector<Diagnostic> shown =
      inOrderOfCause(job.context.sources, job.loader.modules, std::move(job.ofSyntax), diagnostics.take());
  if (job.request.verifyDiagnostics) {
    auto buffers = llvm::map_to_vector(job.module->files, [](SourceFile* file) { return file->buffer; });
    if (job.silFile.text) buffers.push_back(job.silFile.text);
    shown = unmetExpectations(job.context.sources, buffers, shown);
  }
  for (const Diagnostic& diagnostic : shown) {
    if (job.request.diagnosticsAsJson)
      printAsJson(diagnostic, job.context.sources, llvm::errs());
    else
      diagnostics.print(diagnostic, llvm::errs());
  }
  return job.request.verifyDiagnostics ? shown.empty() : !diagnostics.hasErrors();
}

void printTimes(const Compilation& job) {
  auto row = [](StringRef name, Clock::duration time, long megabytes) {
    llvm::errs() << llvm::format("%9.2f ms %5ld MB  ",
                                 std::chrono::duration<double, std::milli>(time).count(), megabytes)
                 << name << '\n';
  };
  Clock::duration total{};
  for (auto [name, time, megabytes] : job.times) row(name, time, megabytes), total += time;
  row("total", total, peakMegabytes());
  if (job.incremental && !job.incremental->summary.empty()) llvm::errs() << job.incremental->summary << '\n';
}

/// After a crash, says which phase was running and shows what it had already found.
struct CrashReport : llvm::PrettyStackTraceEntry {
  CrashReport(Compilation& job, const Phase& phase) : job(job), phase(phase) {}

  void print(raw_ostream& out) const override {
    out << "In the phase '" << phase.name << "'\n";
    for (const Diagnostic& diagnostic : job.ofSyntax) job.context.diagnostics.print(diagnostic, out);
    for (const Diagnostic& diagnostic : job.context.diagnostics.take())
      job.context.diagnostics.print(diagnostic, out);
  }

  Compilation& job;
  const Phase& phase;
};

/// Runs the phases for one kind of build, and if that gives up, for the next.
Compilation& attempt(const Request& request, ArrayRef<SourceText> sources, Inspector* inspector,
                     BuildKind kind) {
  auto& job = *new Compilation{request, {}, inspector, kind};
  llvm::BuryPointer(&job);
  for (const SourceText& source : sources) job.sources.push_back(llvm::MemoryBuffer::getMemBuffer(*source));
  Diagnostics& diagnostics = job.context.diagnostics;
  diagnostics.warningsAsErrors = request.warningsAsErrors;
  diagnostics.suppressWarnings = request.suppressWarnings;

  for (const Phase& phase : phases) {
    unsigned tolerated = phase.neededFrom <= Product::Checked ? job.containedErrors : 0;
    if (diagnostics.errorCount() > tolerated || !isNeeded(phase, job)) break;
    CrashReport report(job, phase);
    phase.run(job);
    job.endPhase(phase.name);
    if (job.whyGivenUp.empty()) continue;
    if (request.timePasses) llvm::errs() << "compiled every file: " << job.whyGivenUp << '\n';
    bool wasPatch = job.incremental->currentKind() == BuildKind::Patch;
    return attempt(request, sources, inspector, wasPatch ? BuildKind::Base : BuildKind::Whole);
  }
  return job;
}

bool runPhases(const Request& request, std::vector<SourceText> sources, Inspector* inspector) {
  LargeStack stack;
  size_t sourceSize = 0;
  for (const SourceText& source : sources) sourceSize += source->getBufferSize();
  reserveHeap(sourceSize);
  Compilation& job =
      attempt(request, sources, inspector, inspector ? BuildKind::Whole : firstBuildKind(request));
  job.texts = std::move(sources);
  Diagnostics& diagnostics = job.context.diagnostics;
  if (!diagnostics.hasErrors() && !inspector) writeResult(job);
  bool succeeded = printDiagnostics(job);
  if (request.timePasses) printTimes(job);
  return succeeded;
}

}  // namespace

bool compile(const Request& request, std::vector<SourceText> sources) {
  Request adjusted = withLevelOfSil(request, sources);
  return runPhases(adjusted, std::move(sources), nullptr);
}

bool inspect(const Request& request, std::vector<SourceText> sources, Inspector& inspector) {
  return runPhases(request, std::move(sources), &inspector);
}

}  // namespace apus
