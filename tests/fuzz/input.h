// What the fuzzers of source text share.
#pragma once

#include "llvm/Support/ConvertUTF.h"
#include "syntax/parse.h"

namespace apus::fuzz {

/// What a fuzzer returns to keep an input out of its corpus.
constexpr int rejected = -1;

/// The driver refuses any other text before a parser sees it.
inline bool isUtf8(StringRef text) {
  const llvm::UTF8* start = text.bytes_begin();
  return llvm::isLegalUTF8String(&start, text.bytes_end());
}

inline SourceFile& parseAlone(Context& context, StringRef text) {
  const SourceBuffer& buffer =
      context.sources.add("main.swift", llvm::MemoryBuffer::getMemBufferCopy(text), false);
  return parseFile(context, *context.arena.make<ModuleDecl>(SourceLoc()), buffer, true);
}

/// Printing finds a diagnostic whose place lies outside its file.
inline void printDiagnostics(Context& context) {
  for (const Diagnostic& each : context.diagnostics.take()) context.diagnostics.print(each, llvm::nulls());
}

}  // namespace apus::fuzz
