#include "pipeline/session.h"

#include "syntax/parse.h"

namespace apus {
namespace {

Expr* makeName(Context& context, Name name, SourceLoc loc) {
  auto* expr = context.arena.make<NameExpr>(loc);
  expr->use.name = name;
  return expr;
}

Stmt* makeShow(Context& context, Expr* value, Name variable) {
  auto* name = context.arena.make<StringLiteralExpr>(value->start);
  name->value = variable.text();
  auto* call = context.arena.make<CallExpr>(value->start);
  call->callee = makeName(context, context.name("_replShow"), value->start);
  call->arguments = context.arena.list<Argument>({{.value = value}, {.value = name}});
  auto* statement = context.arena.make<ExprStmt>(value->start);
  statement->expr = call;
  return statement;
}

/// A global's initial value cannot throw, so an error there stops the entry as a trap does.
void forceLeadingTry(Expr* value) {
  if (auto* sequence = dyn_cast_or_null<SequenceExpr>(value)) value = sequence->elements.front();
  if (auto* attempt = dyn_cast_or_null<TryExpr>(value); attempt && attempt->tryKind == TryKind::Plain)
    attempt->tryKind = TryKind::Forced;
}

/// Showing a variable is also what initialises it, in its turn.
void showResults(Context& context, BlockStmt& code) {
  SmallVector<Stmt*, 8> statements;
  for (Stmt* statement : code.statements) {
    if (auto* declaration = dyn_cast<DeclStmt>(statement)) {
      auto& binding = cast<PatternBindingDecl>(*declaration->decl);
      forceLeadingTry(binding.initialValue);
      for (VarDecl* variable : binding.variables)
        if (!variable->isComputed())
          statements.push_back(
              makeShow(context, makeName(context, variable->name, variable->loc), variable->name));
      if (binding.variables.empty())
        context.diagnostics.error(binding.loc, "this declaration binds no variable; write '_ = value'");
    } else {
      auto* expression = dyn_cast<ExprStmt>(statement);
      statements.push_back(expression ? makeShow(context, expression->expr, {}) : statement);
    }
  }
  code.statements = context.arena.copy(statements);
}

}  // namespace

ModuleDecl& parseSession(Context& context, ModuleLoader& loader, std::vector<SourceText> entries) {
  ArrayRef<Attribute> testable = context.arena.list<Attribute>({{context.name("testable")}});
  std::vector<ImportDecl*> imports;
  auto importInto = [&](SourceFile& file) {
    llvm::append_range(file.imports, imports);
    imports = file.imports;
    loader.addImport(file, "_Repl");
  };

  std::string main = "_replRun(";
  for (auto [index, text] : llvm::enumerate(entries)) {
    ModuleDecl& module = loader.addModule("repl" + llvm::utostr(index + 1), false);
    StringRef path = text->getBufferIdentifier();
    FuncDecl& code = parseSessionEntry(context, module, context.sources.add(path, std::move(text), false));
    code.name = context.name("_replEntry" + llvm::utostr(index + 1));
    main += message("{0}{1}", index ? ", " : "", code.name);
    showResults(context, *code.body);
    importInto(*code.file);

    ImportDecl* import = *imports.insert(imports.begin(), context.arena.make<ImportDecl>(SourceLoc()));
    import->module = &module;
    import->attributes = testable;
  }
  ModuleDecl& module = loader.addModule("main", false);
  const SourceBuffer& buffer =
      context.sources.add("<repl>", llvm::MemoryBuffer::getMemBufferCopy(main + ")"), false);
  importInto(parseFile(context, module, buffer, true));
  return module;
}

}  // namespace apus
