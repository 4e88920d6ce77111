// Makes the unchecked syntax of implicit declarations.
#pragma once

#include "sema/decls/type_resolver.h"

namespace apus {

class SyntaxBuilder {
 public:
  /// What is made lies in the file, and at the place, of `origin`.
  SyntaxBuilder(Sema& sema, const Decl& origin) : sema(sema), arena(sema.context.arena), origin(origin) {}

  template <class T>
  T* make() {
    T* node = arena.make<T>(origin.loc);
    if constexpr (std::is_base_of_v<Expr, T>) node->isImplicit = true;
    return node;
  }

  template <class T>
  T* declare(Name name, Decl* parent) {
    T* decl = make<T>();
    decl->start = origin.start;
    decl->name = name;
    decl->parent = parent;
    decl->file = origin.file;
    decl->isImplicit = true;
    return decl;
  }

  Name named(const llvm::Twine& text) { return sema.context.name(text.str()); }
  /// Stands for the type of `decl`, which is not asked for until this is resolved.
  TypeRepr* typeOf(Decl& decl);

  Expr* name(Name name);
  Expr* member(Expr* base, Name name);
  /// `self.name` for a member, and otherwise `name`.
  Expr* reference(const Decl& decl);
  Expr* call(Expr* callee, ArrayRef<Argument> arguments);

  Stmt* statement(Expr* expr);
  Stmt* statement(Decl* decl);
  Stmt* assign(Expr* target, Expr* value);
  Stmt* returning(Expr* value);
  BlockStmt* block(ArrayRef<Stmt*> statements);

  Pattern* pattern(VarDecl& variable);
  /// A variable with a binding of its own. `type` and `value` may be null.
  VarDecl* variable(Name name, Decl* parent, TypeRepr* type, Expr* value, bool isLet = false);
  /// An accessor with no body as yet.
  FuncDecl* accessor(StorageDecl& storage, FuncKind kind);

  /// A deep copy of `expr`, which is unchecked.
  Expr* clone(Expr* expr);

  Sema& sema;
  Arena& arena;

 private:
  const Decl& origin;
};

/// Makes `parent` the owner of the closures and variables in `expr`, which is unchecked.
void adopt(Expr*& expr, Decl& parent);

}  // namespace apus
