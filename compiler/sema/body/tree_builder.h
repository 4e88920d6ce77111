#pragma once

#include "llvm/ADT/SmallVectorExtras.h"
#include "sema/sema.h"
#include "syntax/short_lived.h"

namespace apus {

/// Makes syntax that the source only implies. What it makes is checked, unless the name says otherwise.
class TreeBuilder {
 public:
  TreeBuilder(Sema& sema, Site site, SourceLoc loc) : sema(sema), types(sema.types), site(site), loc(loc) {}

  Sema& sema;
  TypeContext& types;
  Site site;
  SourceLoc loc;
  /// Under `as`, converts a part of a value to or from its Foundation class, or gives null.
  function_ref<Expr*(Expr*, Type)> bridge;

  template <class T, class... Args>
  T* node(Args... args) {
    return arenaFor<T>().template make<T>(loc, args...);
  }

  template <class T, class... Args>
  T* expr(Type type, Args... args) {
    T* made = node<T>(args...);
    made->type = type;
    made->isImplicit = true;
    return made;
  }

  template <class Range>
  auto list(const Range& range) {
    return arenaFor<std::ranges::range_value_t<Range>>().copy(range);
  }
  template <class T>
  auto list(std::initializer_list<T> elements) {
    return arenaFor<T>().copy(elements);
  }

  Type reduce(Type type) { return sema.signatureOf(site.decl).reduce(type); }
  Type member(Type base, StringRef name) { return reduce(types.member(base, sema.context.name(name))); }

  // MARK: Nodes (tree_builder.cpp)

  VarDecl* variable(Type type, bool isLet = true);
  Pattern* pattern(VarDecl* variable);
  /// `.some(payload)`, or with a null `payload` `.none`, matched against `optional`.
  Pattern* somePattern(Type optional, Pattern* payload);
  Stmt* declare(VarDecl* variable, Expr* value);
  Stmt* statement(Expr* value);
  Stmt* assign(Expr* target, Expr* value);
  Stmt* conditional(ArrayRef<Condition> conditions, BlockStmt* body);
  BlockStmt* block(ArrayRef<Stmt*> statements);
  Expr* blockExpr(ArrayRef<Stmt*> statements, Expr* result);
  /// A variable that is not a member.
  Expr* use(VarDecl& variable);
  Expr* inOut(Expr* place) { return expr<InOutExpr>(place->type, place); }
  Expr* typeValue(Type instance);
  Expr* tuple(Type type, ArrayRef<Expr*> elements);
  Expr* element(Expr* tuple, unsigned index);
  Expr* array(Type element, ArrayRef<Expr*> elements);
  Expr* convert(Conversion conversion, Expr* operand, Type type);
  Expr* callValue(Expr* function, ArrayRef<Expr*> arguments);
  InvokeExpr* invoke(Decl& callee, Substitutions substitutions, Expr* self, ArrayRef<Expr*> arguments);
  Expr* invokeLibrary(StringRef name, Substitutions substitutions, ArrayRef<Expr*> arguments);
  /// Calls the requirement `name` of `protocol`, whose first label is `label`. A null `self` stands for the
  /// type.
  Expr* invokeRequirement(NominalDecl& protocol, StringRef name, StringRef label, Type selfType, Expr* self,
                          ArrayRef<Expr*> arguments);
  /// A closure whose result is `body`, given a use of each parameter.
  ClosureExpr* closure(const FunctionType& type, function_ref<Expr*(ArrayRef<Expr*>)> body);
  /// Puts an implicit `try` and `await` around `value`, as `effects` asks. The result is as checked as it is.
  Expr* marked(Expr* value, FunctionTraits effects);
  /// An unchecked `base.name(arguments)`.
  Expr* uncheckedCall(Expr* base, StringRef name, ArrayRef<Argument> arguments);

  // MARK: Packs (expansions.cpp)

  /// The pack of what `body` gives for each position of `packs`, given a use of each one's element.
  Expr* expand(Type shape, ArrayRef<Expr*> packs, Type result, FunctionTraits effects,
               function_ref<Expr*(ArrayRef<Expr*>)> body);

  Stmt* discard(Expr* value);

  // MARK: Conversions (coerce.cpp)

  /// Spells out the conversion of `value` to `type`, which the solver has allowed.
  Expr* coerce(Expr* value, Type type);
  /// Calls the initialiser of the library's `type` that takes just such a `value`.
  Expr* initialiseFrom(Expr* value, Type type, StringRef label = "");

  // MARK: Literals (literals.cpp)

  /// Makes a `type` from a literal that has no operands.
  Expr* literal(Expr& literal, Type type);
  Expr* boolean(bool value);
  Expr* integer(uint64_t value, Type type);
  Expr* string(StringRef text, Type type);
  /// An unchecked literal with the value that `magic` has here.
  Expr* magicLiteral(const MagicLiteralExpr& magic);
  Expr* collection(Known protocol, Type type, Expr* elements);

 private:
  template <class T>
  Arena& arenaFor() {
    return isBodyPart<T> && isInShortLivedBody(site.decl, loc) ? sema.context.bodyArena : sema.context.arena;
  }

  FuncDecl* newFunction();
  Expr* coerceOptional(Expr* value, Type type);
  Expr* coerceTuple(Expr* value, Type type);
  Expr* coerceFunction(Expr* value, const FunctionType& type);
  Expr* coerceCollection(Expr* value, Type type);
  Expr* coercePointer(Expr* value, Type type);

  Expr* number(Expr& literal, Type type);
  Expr* throughProtocol(Known protocol, StringRef label, StringRef associatedType, Type type,
                        function_ref<Expr*(Type)> make);
  Expr* fromBuiltin(StringRef kind, Type type, ArrayRef<Expr*> arguments);
};

/// How many optionals `type` is wrapped in.
unsigned optionalDepth(TypeContext& types, Type type);

/// Notes that `value`, if it is a closure under any conversions, does not outlive the call that it is passed
/// to.
void markNonEscaping(Expr* value);

}  // namespace apus
