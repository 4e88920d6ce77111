// The syntax tree is built by the parser and completed in place by `sema/`, which resolves names,
// spells out conversions and replaces sugar. Nodes live in the arena.
#pragma once

#include "base/context.h"

namespace apus {

struct BlockStmt;
struct Decl;
struct EnumCaseDecl;
struct Expr;
struct FuncDecl;
struct ModuleDecl;
struct NominalDecl;
struct ParamDecl;
struct Pattern;
struct PatternBindingDecl;
struct SourceFile;
struct Stmt;
struct StorageDecl;
struct TypeBase;
struct TypeRepr;
struct VarDecl;

/// An interned type: see `types/type.h`.
using Type = const TypeBase*;
/// One type for each generic parameter in scope, outermost first.
using Substitutions = ArrayRef<Type>;

enum class Fixity : uint8_t { Infix, Prefix, Postfix };

/// How a parameter receives its argument.
enum class Passing : uint8_t { Default, InOut, Borrowing, Consuming };

/// `async` and `throws`, as written.
struct EffectsRepr {
  bool isAsync = false;
  bool throws = false;  ///< Also set by `rethrows`.
  bool rethrows = false;
  TypeRepr* thrownType = nullptr;
};

struct Argument {
  Name label;
  Expr* value = nullptr;
  SourceLoc labelLoc;
  bool isTrailingClosure = false;
};

/// `@name` or `@name(…)`.
struct Attribute {
  Name name;
  SourceLoc loc;
  StringRef argumentText;  ///< What a built-in attribute has between its parentheses.
  /// For a property wrapper, result builder or global actor: the type, and any arguments.
  TypeRepr* customType = nullptr;
  MutableArrayRef<Argument> arguments;
  bool hasArguments = false;  ///< Even if its parentheses are empty.
};

}  // namespace apus
