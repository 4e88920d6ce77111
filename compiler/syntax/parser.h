// A recursive-descent parser. No function returns null: after a mistake it returns an error node, and
// further mistakes go unreported until the next statement or declaration.
#pragma once

#include "syntax/parse.h"
#include "syntax/short_lived.h"
#include "syntax/token_stream.h"

namespace apus {

class Parser {
 public:
  /// Starts at `start`, a place in `buffer`, inside `parent`.
  Parser(Context& context, SourceFile& file, const SourceBuffer& buffer, const char* start, Decl* parent);

  /// Returns a function of `kind` that holds the file's statements. With no `kind`, there may be none.
  FuncDecl& parseFile(std::optional<FuncKind> kind);
  void parseBodyOf(FuncDecl& function);
  ClosureExpr* parseClosureAgain();
  Expr* parseBranchesAgain(SourceLoc closingBrace);
  ArrayRef<Decl*> parseMembers();
  ArrayRef<Decl*> parseSkippedMembers(const ContainerDecl& container);

  /// How many errors lie in code that was mended or dropped from the tree, so that the rest can still be
  /// checked.
  unsigned droppedErrors = 0;

 private:
  /// What the grammar allows in the expression at hand. Brackets reset some of it, and closures all.
  struct Mode {
    bool inCondition = false;  ///< A `{` starts the statement's body.
    bool inPattern = false;
    bool bindsNames = false;  ///< Under a pattern's `let` or `var`.
    bool bindsLet = false;
  };

  /// What is gathered while a function's or closure's body is parsed.
  struct Body {
    FuncKind kind = FuncKind::Func;
    bool hasSignature = true;
    unsigned anonymousParams = 0;
    SmallVector<LocalType, 0> localTypes;
  };

  /// What comes before a declaration's keyword.
  struct Prelude {
    SourceLoc start;
    ArrayRef<Attribute> attributes;
    uint32_t modifiers = 0;
    Access access = Access::Unwritten, setterAccess = Access::Unwritten;
  };

  enum class ParamStyle : uint8_t { Function, Operator, Subscript, Closure, EnumCase };
  using Decls = SmallVectorImpl<Decl*>;
  using Arguments = SmallVector<Argument, 4>;

  // MARK: Tokens (parser.cpp)

  SourceLoc locOf(const char* byte) const { return tokens.buffer.locOf(byte); }
  SourceLoc loc() const { return locOf(token.begin); }
  Token after(const Token& other) { return tokens.next(other.end()); }
  Token peek() { return after(token); }
  /// Returns the token after the brackets that `open` starts.
  Token afterBracketed(const Token& open);
  void seek(const char* byte) { token = tokens.next(previousEnd = byte); }
  /// Moves on, and returns where the token was.
  SourceLoc consume();
  SourceLoc consumeFirstCharacter();
  Name consumeName();
  template <class Kind>
  bool consumeIf(Kind kind) {
    return token.is(kind) && consume();
  }
  /// Whether the token is of `kind`, and on the same line as the one before.
  bool continuesWith(TokenKind kind) const { return token.is(kind) && !token.startsLine; }
  bool isAdjacent() const { return token.begin == previousEnd; }
  bool atLabel() { return token.isWord() && peek().is(TokenKind::Colon); }

  // MARK: Mistakes (parse_recovery.cpp)

  /// Reports a mistake that leaves the parser lost.
  Diagnostic& fail(SourceLoc where, const llvm::Twine& text);
  /// Reports a mistake after which parsing goes on as usual.
  Diagnostic& reject(SourceLoc where, const llvm::Twine& text);
  /// Reports a mistake whose meaning is plain. The tree is made as if it were corrected, and is still
  /// checked.
  Diagnostic& mend(SourceLoc where, const llvm::Twine& text);
  /// Reports that something is missing: at the token, or if that starts a line, at the end of the last.
  Diagnostic& expected(const llvm::Twine& what);
  bool expect(TokenKind kind, const llvm::Twine& what);
  Name expectName(const llvm::Twine& what);
  /// Consumes the bracket that matches the one at `open`.
  void expectClosing(TokenKind kind, SourceLoc open, const llvm::Twine& where);
  /// Parses `(a, b)` or `[a, b]`, starting at the bracket.
  void parseList(StringRef what, function_ref<void()> parseElement);
  /// Consumes the separator after a statement or declaration that began at `start`, and recovers if lost.
  void finishItem(const char* start, StringRef items);
  void warn(SourceLoc where, const llvm::Twine& text);
  /// Runs `parse`, and returns whether it met mistakes that end with what it parsed, which is to be dropped.
  bool meetsContainedErrors(function_ref<void()> parse);
  void skipToken();
  /// Whether the declaration at file scope that this is in lacks a `}`.
  bool isInUnclosedDecl();
  bool isUnindented(const Token& first) const;
  /// After an item at `start` has run to the end of the file, goes back to where its indentation ends, if it
  /// does.
  bool resumeAfterUnclosed(const char* start, bool allowsStatements);
  /// Runs `attempt` silently. If it fails, or returns false, goes back and returns false.
  bool speculate(function_ref<bool()> attempt);
  /// Counts one level of nesting while the result lives. Past the limit, the rest of the file is dropped.
  [[nodiscard]] SaveAndRestore<unsigned> nest();
  /// The same for a flat chain, which later phases see as a tree that deep.
  void limitChain(size_t length);
  void abandon(const llvm::Twine& why);

  template <class T, class... Args>
  T* make(Args&&... args) {
    return (isBodyPart<T> && body ? *bodyArena : context.arena).template make<T>(std::forward<Args>(args)...);
  }
  template <class T, class... Args>
  T* makeDecl(Args&&... args) {
    T* decl = make<T>(std::forward<Args>(args)...);
    decl->start = decl->loc;
    decl->parent = parent;
    decl->file = &file;
    return decl;
  }
  template <class Range>
  auto copy(const Range& range) {
    return (isBodyPart<std::ranges::range_value_t<Range>> && body ? *bodyArena : context.arena).copy(range);
  }

  // MARK: Code that `#if` leaves out (parse_left_out.cpp)

  /// Reports the syntax errors in each clause that has been left out.
  void checkLeftOutClauses();
  /// Parses up to the limit as the contents of a declaration of `kind`: a module, a function or a type.
  void parseClause(DeclKind kind);

  // MARK: Types (parse_type.cpp)

  TypeRepr* parseType(StringRef what = "type");
  TypeRepr* parseFunctionType(StringRef what);
  TypeRepr* parseComposition(StringRef what);
  TypeRepr* parseSimpleType(StringRef what);
  TypeRepr* parseNamedType(TypeRepr* base);
  TypeRepr* parseTupleType();
  TypeRepr* parseCollectionType();
  TypeRepr* makeSugar(Sugar sugar, SourceLoc where, TypeRepr* operand);
  bool atTypeSpecifier();
  ArrayRef<TypeRepr*> parseGenericArguments();
  void expectClosingAngle(SourceLoc open, StringRef list);
  EffectsRepr parseEffects();

  // MARK: Expressions (parse_expr.cpp)

  Expr* parseExpr(StringRef what = "expression");
  Expr* parseExprIn(Mode newMode, StringRef what = "expression");
  Expr* parseInfixOperator();
  Expr* parseOperand(StringRef what);
  std::optional<Marker> markerAtToken();
  Expr* parsePrefixed(StringRef what);
  Expr* parseSuffixes(Expr* expr, bool inKeyPath);
  Expr* parseMember(Expr* base);
  Expr* parseKeyPath();
  NameUse parseNameUse();
  NameExpr* parseOperatorName(std::optional<Fixity> fixity);
  Expr* makeCall(Expr* callee, ArrayRef<Argument> arguments);
  Expr* parseElement(StringRef what);
  Arguments parseArguments();
  template <class T>
  T* makeUnary(SourceLoc where, Expr* operand) {
    T* expr = make<T>(where, operand);
    expr->start = std::min(where, operand->start);
    return expr;
  }

  // MARK: Primary expressions (parse_primary.cpp, parse_string.cpp, parse_closure.cpp)

  Expr* parsePrimary(StringRef what);
  Expr* parseStatementExpr();
  Decl* localParent();
  Expr* parseName();
  Expr* parseNumber();
  Expr* parseParenthesised();
  Expr* parseCollection();
  Expr* parsePoundExpr();
  Expr* parseMemberReference(SourceLoc start, StringRef keyword);
  Expr* parseTypeExpr();
  Expr* makeName(Name name, SourceLoc where);
  bool atBareRegex();
  Expr* parseRegex();
  Expr* parseString();
  StringRef trimMultiline(StringRef content, StringRef& indentation);
  const char* parseEscape(const char* escape, std::string& text);
  const char* parseInterpolation(const char* open, InterpolationSegment& segment);
  ClosureExpr* parseClosure();
  bool atClosureSignature();
  void parseClosureSignature(ClosureExpr& closure);
  PatternBindingDecl* parseCapture();
  void noteAnonymousParam(StringRef digits, SourceLoc where);
  bool atTrailingClosure(const Expr& callee);
  void parseTrailingClosures(Arguments& arguments);

  // MARK: Patterns (parse_pattern.cpp)

  Pattern* parsePattern(bool isLet);
  Pattern* parseTypeAnnotation(Pattern* pattern);
  Pattern* parseRefutablePattern();
  Expr* parsePatternOperand();
  Pattern* makeVariablePattern(Name name, SourceLoc where, bool isLet);

  // MARK: Statements (parse_stmt.cpp)

  BlockStmt* parseBlock(const llvm::Twine& where);
  /// Parses up to a `}`, or in a switch the next case.
  BlockStmt* parseStatements(SourceLoc start, bool inSwitch);
  void parseItem(SmallVectorImpl<Stmt*>& statements);
  bool atStatement();
  bool atCaseLabel();
  Stmt* parseStatement();
  Stmt* parseUnlabelledStatement();
  Stmt* parseReturn();
  Stmt* parseJump(Jump jump);
  Stmt* parseIf();
  Stmt* parseGuard();
  Stmt* parseRepeat();
  Stmt* parseFor();
  Stmt* parseSwitch();
  Stmt* parseDo();
  CaseClause parseCase();
  CaseClause parseCatch();
  MutableArrayRef<CaseItem> parseCaseItems(bool precedesBrace);
  MutableArrayRef<Condition> parseConditions(StringRef statement);
  Condition parseCondition();

  // MARK: Attributes and modifiers (parse_prelude.cpp)

  ArrayRef<Attribute> parseAttributes(bool onType = false);
  Attribute parseAttribute(bool onType);
  StringRef parseParenthesisedText();
  Token afterAttributes(Token first);
  Prelude parsePrelude();
  bool parseModifier(Prelude& prelude);
  bool atDecl();
  static void apply(const Prelude& prelude, Decl& decl);

  // MARK: Declarations (parse_decl.cpp)

  void parseDecl(Decls& decls);
  Decl* parseSingleDecl();
  Decl* parseImport();
  Decl* parseOperator();
  Decl* parsePrecedenceGroup();
  void parsePrecedenceAttribute(PrecedenceGroupDecl& group);
  Decl* parseTypeAlias();
  Decl* parseAssociatedType();
  Decl* parseNominal(DeclKind kind);
  Decl* parseExtension();
  void parseContainer(ContainerDecl& container, StringRef what);
  void parseEnumCases(const Prelude& prelude, Decls& decls);
  void checkMemberName();
  void parseDeclName(Decl& decl, StringRef what);
  ArrayRef<GenericParamDecl*> parseGenericParams();
  ArrayRef<TypeRepr*> parseInheritance();
  ArrayRef<RequirementRepr> parseWhereClause();
  void requireFileScope();

  // MARK: Functions and storage (parse_function.cpp, parse_storage.cpp)

  Decl* parseFunc();
  Decl* parseInit();
  void noteDelegation(const Expr* base);
  Decl* parseDeinit();
  FuncDecl* makeFunction(FuncKind kind, SourceLoc where);
  void parseSignatureAndBody(FuncDecl& function);
  ArrayRef<ParamDecl*> parseParams(ParamStyle style);
  ParamDecl* parseParam(ParamStyle style);
  void parseParamType(ParamDecl& param);
  /// Parses the braces at the token, or in the library only notes where they are.
  void parseOrSkipBody(FuncDecl& function);
  void parseBindings(const Prelude& prelude, Decls& decls);
  void completeBinding(PatternBindingDecl& binding, const Prelude& prelude);
  Decl* parseSubscript();
  bool atAccessors();
  void parseAccessors(StorageDecl& storage);
  void parseAccessor(StorageDecl& storage);
  ParamDecl* parseAccessorParam(StringRef defaultName);
  void parseInitAccessor(VarDecl& variable, const Prelude& prelude);
  void parseAddressor(StorageDecl& storage, const Prelude& prelude);
  void checkAccessors(StorageDecl& storage);

  Context& context;
  SourceFile& file;
  TokenStream tokens;
  Token token;
  const char* previousEnd = nullptr;

  Decl* parent;
  Body* body = nullptr;
  Arena* bodyArena = &context.arena;
  Mode mode;
  unsigned depth = 0;
  unsigned mendedErrors = 0;
  bool skipsBodies = false;
  bool isLost = false;
  bool isSilent = false;
  bool isAbandoned = false;
  Diagnostic unreported{};
  std::pair<const Decl*, bool> lastUnclosedAnswer;
  /// The first mistake, even if it went unreported.
  std::optional<std::pair<SourceLoc, std::string>> firstFailure;
};

}  // namespace apus
