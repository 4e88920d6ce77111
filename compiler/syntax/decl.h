// Declarations. Facts that take work to find (types, overrides, conformances) are asked of `Sema`.
#pragma once

#include "syntax/fwd.h"

namespace apus {

enum class DeclKind : uint8_t {
  Module,
  Import,
  Operator,
  PrecedenceGroup,
  PatternBinding,
  Var,
  Param,
  EnumCase,
  GenericParam,
  AssociatedType,
  Subscript,
  Func,
  TypeAlias,
  Extension,
  Struct,
  Enum,
  Class,
  Protocol,
};

enum class Access : uint8_t { Unwritten, Private, FilePrivate, Internal, Package, Public, Open };

enum class Modifier : uint8_t {
  Static,
  Class,
  Final,
  Override,
  Required,
  Convenience,
  Mutating,
  NonMutating,
  Borrowing,
  Consuming,  ///< Also `__consuming`.
  Lazy,
  Weak,
  Unowned,
  UnownedUnsafe,
  Indirect,
  Dynamic,
  Optional,
  Prefix,
  Postfix,
  Infix,
  Nonisolated,
  UnsafeIsolation,  ///< The `(unsafe)` after `nonisolated`.
  Async,            ///< Of `async let`.
};

struct Decl {
  Decl(DeclKind kind, SourceLoc loc) : kind(kind), loc(loc) {}

  DeclKind kind;
  Access access = Access::Unwritten;
  Access setterAccess = Access::Unwritten;
  bool isImplicit = false;
  uint32_t modifiers = 0;
  SourceLoc loc;  ///< Of the name, or else of the keyword.
  SourceLoc start;
  Name name;  ///< `init`, `deinit` and `subscript` are named so.
  /// The enclosing type, extension, function, closure or (for an accessor) storage. Null at file scope,
  /// which includes what is declared by the outermost statements of top-level code.
  Decl* parent = nullptr;
  SourceFile* file = nullptr;
  ArrayRef<Attribute> attributes;

  bool has(Modifier modifier) const { return (modifiers >> static_cast<unsigned>(modifier) & 1) != 0; }
  void add(Modifier modifier) { modifiers |= 1U << static_cast<unsigned>(modifier); }
  const Attribute* attribute(StringRef wanted) const {
    const auto* found = llvm::find_if(attributes, [&](const Attribute& each) { return each.name == wanted; });
    return found == attributes.end() ? nullptr : found;
  }

  /// Whether it is declared directly in a type or an extension.
  bool isMember() const { return parent && parent->kind >= DeclKind::Extension; }
  bool isLocal() const { return parent && !isMember(); }
  bool isStatic() const { return has(Modifier::Static) || has(Modifier::Class); }
  bool isTypeDecl() const {
    return kind >= DeclKind::Struct || kind == DeclKind::TypeAlias || kind == DeclKind::GenericParam ||
           kind == DeclKind::AssociatedType;
  }
};

inline bool isRequirement(const Decl& decl) { return decl.parent && decl.parent->kind == DeclKind::Protocol; }

// MARK: Files and modules

struct ModuleDecl : Node<Decl, DeclKind::Module> {
  using Node::Node;
  std::vector<SourceFile*> files;
  Name packageName;        ///< Modules of one package see each other's `package` declarations.
  bool isLibrary = false;  ///< Ships with Apus: checked only where it is reached.
};

struct ImportDecl : Node<Decl, DeclKind::Import> {
  using Node::Node;
  Name declName;                 ///< For `import struct Module.Name`: the one name that it brings in.
  ModuleDecl* module = nullptr;  ///< Set by the pipeline, which also adds the import of `Swift`.
};

struct SourceFile {
  const SourceBuffer* buffer = nullptr;
  ModuleDecl* module = nullptr;
  std::vector<ImportDecl*> imports;
  /// Everything at file scope. Here and in types, a `PatternBindingDecl` is followed by its variables.
  std::vector<Decl*> decls;
  /// In the main file: the statements, with a `DeclStmt` for each binding among `decls`.
  FuncDecl* topLevelCode = nullptr;
  /// The declarations and statements at file scope that have a syntax error outside any function's body.
  std::vector<SourceRange> brokenItems;
  bool hasBrokenDecl = false;  ///< Whether a syntax error puts all the rest in doubt, as an open `#if` does.
  bool hasRegexLiteral = false;
  bool usesMessages = false;  ///< Whether it has an `@objc` or `@objcMembers`, which need no import.
};

inline bool isInLibrary(const Decl& decl) { return decl.file && decl.file->module->isLibrary; }

enum class Associativity : uint8_t { None, Left, Right };

struct OperatorDecl : Node<Decl, DeclKind::Operator> {
  using Node::Node;
  Fixity fixity = Fixity::Infix;
  Name group;
};

struct PrecedenceGroupDecl : Node<Decl, DeclKind::PrecedenceGroup> {
  using Node::Node;
  Associativity associativity = Associativity::None;
  bool isAssignment = false;
  ArrayRef<Name> higherThan, lowerThan;
};

// MARK: Generics

struct GenericParamDecl : Node<Decl, DeclKind::GenericParam> {
  using Node::Node;
  TypeRepr* constraint = nullptr;
  bool isPack = false;
};

/// `Subject: Constraint` or `Subject == Constraint`.
struct RequirementRepr {
  TypeRepr* subject = nullptr;
  TypeRepr* constraint = nullptr;
  bool isSameType = false;
};

struct AssociatedTypeDecl : Node<Decl, DeclKind::AssociatedType> {
  using Node::Node;
  ArrayRef<TypeRepr*> inherited;
  TypeRepr* defaultType = nullptr;
  ArrayRef<RequirementRepr> whereClause;
};

/// A declaration that may have generic parameters or a `where` clause.
struct GenericDecl : Decl {
  using Decl::Decl;
  static bool classof(const Decl* decl) {
    return decl->kind >= DeclKind::Subscript || decl->kind == DeclKind::Var || decl->kind == DeclKind::Param;
  }

  ArrayRef<GenericParamDecl*> genericParams;
  ArrayRef<RequirementRepr> whereClause;
};

// MARK: Storage

/// A variable or a subscript. Accessors are null unless written, or synthesised as syntax by `sema/`.
/// In a protocol, `{ get set }` gives accessors without bodies.
struct StorageDecl : GenericDecl {
  using GenericDecl::GenericDecl;
  static bool classof(const Decl* decl) {
    return decl->kind == DeclKind::Var || decl->kind == DeclKind::Param || decl->kind == DeclKind::Subscript;
  }

  TypeRepr* typeRepr = nullptr;  ///< A variable has it only if its pattern is just `name: Type`.
  FuncDecl* getter = nullptr;
  FuncDecl* setter = nullptr;
  FuncDecl* read = nullptr;
  FuncDecl* modify = nullptr;
  FuncDecl* willSet = nullptr;
  FuncDecl* didSet = nullptr;

  bool isComputed() const { return getter || read; }
  bool isObserved() const { return willSet || didSet; }
};

/// Those of its accessors and observers that are not null.
SmallVector<FuncDecl*, 2> accessorsOf(const StorageDecl& storage);

struct VarDecl : StorageDecl {
  explicit VarDecl(SourceLoc loc, DeclKind kind = DeclKind::Var) : StorageDecl(kind, loc) {}
  static bool classof(const Decl* decl) {
    return decl->kind == DeclKind::Var || decl->kind == DeclKind::Param;
  }

  bool isLet = false;
  PatternBindingDecl* binding = nullptr;  ///< Null if bound by a statement's pattern.
  /// An `init` accessor, which is parsed as a static function. See `sema/decls/init_accessors.cpp`.
  FuncDecl* initAccessor = nullptr;
  /// The type as seen by expressions. Read it through `Sema::typeOf` unless the variable is local.
  Type type = nullptr;
};

/// `name` is empty for `_`. `type` is the type inside the body: an array if variadic, and never `inout`.
struct ParamDecl : VarDecl {
  explicit ParamDecl(SourceLoc loc) : VarDecl(loc, DeclKind::Param) { isLet = true; }
  static bool classof(const Decl* decl) { return decl->kind == DeclKind::Param; }

  Name label;  ///< As callers write it: empty for operators, and by default for subscripts.
  Passing passing = Passing::Default;  ///< Moved here from the type by the parser.
  bool needsExplicitCopy = false;      ///< Written `borrowing` or `consuming`, not `__shared` or `__owned`.
  bool isVariadic = false;
  bool isIsolated = false;
  bool isSending = false;
  /// A closure's `$x`. It is named `_x`, and its value is the wrapper that `x` and `$x` go through.
  bool isProjection = false;
  Expr* defaultValue = nullptr;
};

/// One `pattern = initialValue`; `let a = 1, b = 2` makes two. Its attributes and modifiers are
/// repeated on its variables. In `var a, b: Int`, both patterns get the type.
struct PatternBindingDecl : Node<Decl, DeclKind::PatternBinding> {
  using Node::Node;
  Pattern* pattern = nullptr;
  Expr* initialValue = nullptr;  ///< Checking gives an optional `var` its implicit `nil`.
  ArrayRef<VarDecl*> variables;
  bool isChecked = false;
};

/// Its accessors use its `params`.
struct SubscriptDecl : Node<StorageDecl, DeclKind::Subscript> {
  using Node::Node;
  ArrayRef<ParamDecl*> params;
};

// MARK: Functions

enum class FuncKind : uint8_t {
  Func,
  Init,
  Deinit,
  Closure,
  TopLevel,
  Getter,
  Setter,
  Read,
  Modify,
  WillSet,
  DidSet,
};

struct LocalType {
  Decl* decl;
  SourceRange scope;  ///< The enclosing braces.
};

/// Anything with a body.
struct FuncDecl : Node<GenericDecl, DeclKind::Func> {
  using Node::Node;
  FuncKind funcKind = FuncKind::Func;
  bool isOperator = false;
  bool isFailable = false;             ///< `init?` or `init!`
  bool isImplicitlyUnwrapped = false;  ///< `init!`
  bool isBodyChecked = false;
  bool hasSyntaxError = false;  ///< Its body is then left unchecked.
  /// For a setter or observer, just `newValue` or `oldValue`, written or not.
  ArrayRef<ParamDecl*> params;
  EffectsRepr effects;
  TypeRepr* resultRepr = nullptr;
  SourceRange bodyRange;      ///< With the braces. Empty if there is no body.
  BlockStmt* body = nullptr;  ///< Null until `parseSkippedBody` in the library.
  ArrayRef<LocalType> localTypes;
  Type closureType = nullptr;  ///< Set by lowering, since it is needed for longer than its expression lasts.

  bool hasBody() const { return body || bodyRange.begin; }
  bool isAccessor() const { return funcKind >= FuncKind::Getter; }
};

/// One element of a `case` declaration.
struct EnumCaseDecl : Node<Decl, DeclKind::EnumCase> {
  using Node::Node;
  ArrayRef<ParamDecl*> params;
  Expr* rawValue = nullptr;
  unsigned index = 0;  ///< Among its enum's cases.
};

// MARK: Types

struct TypeAliasDecl : Node<GenericDecl, DeclKind::TypeAlias> {
  using Node::Node;
  TypeRepr* underlying = nullptr;
};

struct ContainerDecl;

/// What is between the braces of a type or an extension. The library's is parsed when it is first read, so
/// that an import costs little more than the types that are used.
class MemberList {
 public:
  MemberList() = default;
  explicit MemberList(ArrayRef<Decl*> members) : members(members) {}
  /// For members that start at `text`, and have been skipped.
  MemberList(Context& context, ContainerDecl& owner, const char* text)
      : context(&context), owner(&owner), text(text) {}

  operator ArrayRef<Decl*>() const { return all(); }
  ArrayRef<Decl*> all() const {
    if (text) parse();
    return members;
  }
  Decl* const* begin() const { return all().begin(); }
  Decl* const* end() const { return all().end(); }
  bool empty() const { return all().empty(); }

 private:
  void parse() const;

  mutable ArrayRef<Decl*> members;
  Context* context = nullptr;
  ContainerDecl* owner = nullptr;
  mutable const char* text = nullptr;
};

/// A type or an extension.
struct ContainerDecl : GenericDecl {
  using GenericDecl::GenericDecl;
  static bool classof(const Decl* decl) { return decl->kind >= DeclKind::Extension; }

  ArrayRef<TypeRepr*> inherited;
  MemberList members;  ///< As written. `Sema::membersOf` adds the implicit ones.
  SourceLoc closingBrace;
};

struct ExtensionDecl : Node<ContainerDecl, DeclKind::Extension> {
  using Node::Node;
  TypeRepr* extended = nullptr;
};

/// A struct, enum, class or protocol.
struct NominalDecl : ContainerDecl {
  using ContainerDecl::ContainerDecl;
  static bool classof(const Decl* decl) { return decl->kind >= DeclKind::Struct; }

  bool isActor = false;  ///< Its kind is then `Class`, and it is final.
  ArrayRef<Name> primaryAssociatedTypes;

  bool isStruct() const { return kind == DeclKind::Struct; }
  bool isEnum() const { return kind == DeclKind::Enum; }
  bool isClass() const { return kind == DeclKind::Class; }
  bool isProtocol() const { return kind == DeclKind::Protocol; }
};

}  // namespace apus
