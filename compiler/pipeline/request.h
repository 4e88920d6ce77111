#pragma once

#include "codegen/options.h"

namespace apus {

/// What a compilation makes. Each needs every phase that those before it need.
enum class Product : uint8_t {
  Parsed,
  ParseTree,
  Checked,
  CheckedTree,
  RawSil,
  CanonicalSil,
  SpecialisedSil,
  Ir,
  Bitcode,
  Assembly,
  Object,
  Executable,
  /// A shared library that runs the last of the sources, which are the entries of `apus repl`.
  Session,
};

/// One of the user's modules, besides the main one. It is parsed and checked only if it is imported.
struct SourceModule {
  std::string name;
  /// Each ends in a zero byte, and its identifier is its path.
  std::vector<llvm::MemoryBufferRef> sources;
  /// What `#if` finds true in this module only.
  std::vector<std::string> defines;
  bool isExecutable = false;
  /// Modules of one package share their `package` declarations.
  std::string packageName;
};

/// Everything that decides what a compilation does, but for the text of its sources.
struct Request {
  CodegenOptions options;
  Product product = Product::Executable;
  std::string moduleName = "main";
  std::string packageName;
  std::vector<SourceModule> modules;
  /// Where the product goes; `-` is the standard output.
  std::string output;
  /// `-lNAME`, `-LFOLDER`, objects and archives, in order.
  std::vector<std::string> linkInputs;
  bool parseAsLibrary = false;
  /// Checks and lowers every body in the library, reached or not.
  bool checkLibrary = false;
  /// Makes the object file of prebuilt instances, from library/prebuilt.swift.
  bool prebuildsLibrary = false;
  bool timePasses = false;
  /// Compares the diagnostics with the sources' `expected-error` comments, instead of printing them.
  bool verifyDiagnostics = false;
  bool diagnosticsAsJson = false;
  bool warningsAsErrors = false;
  bool suppressWarnings = false;
};

}  // namespace apus
