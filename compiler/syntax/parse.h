#pragma once

#include "syntax/ast.h"

namespace apus {

/// Parses `buffer` and adds it to `module`. In a library module, bodies are skipped.
SourceFile& parseFile(Context& context, ModuleDecl& module, const SourceBuffer& buffer, bool isMainFile);

/// Parses one entry of an interactive session as a file of `module`. Its variables are ordinary globals.
/// Returns a function in that file, yet to be named, with its statements and a `DeclStmt` for each binding.
FuncDecl& parseSessionEntry(Context& context, ModuleDecl& module, const SourceBuffer& buffer);

/// Sets `function.body`, if it was skipped.
void parseSkippedBody(Context& context, FuncDecl& function);

/// Returns a fresh, unchecked copy of a closure that the parser made, with the same parent.
ClosureExpr* reparseClosure(Context& context, const ClosureExpr& closure);
/// The same for an `if` or `switch` that is the initial value of `variable`.
Expr* reparseBranches(Context& context, const StatementExpr& branches, const Decl& variable);

/// Parses `text`, which the compiler wrote, as implicit members of `parent`, a type or an extension.
ArrayRef<Decl*> parseSynthesisedMembers(Context& context, ContainerDecl& parent, StringRef text);

/// The modules besides `Swift` that `file` imports without saying so. One is left out if the text shows that
/// nothing in it can be used, which spares most programs the time to open it.
SmallVector<StringRef, 2> implicitImportsOf(const SourceFile& file);

/// The `true` that the parser gives for `#available`, or the `false` for `#unavailable`; otherwise null.
const BooleanLiteralExpr* availabilityQuery(const Condition& condition);

}  // namespace apus
