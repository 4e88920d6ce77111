// Rules of the language that the solver applies, and that the building of the checked tree has to follow.
#pragma once

#include "sema/sema.h"

namespace apus {

/// The expression that is a closure's whole body and is solved with it, or null.
Expr* singleExpressionOf(Sema& sema, const ClosureExpr& closure);
/// Whether `closure` is empty, and its `()` has to become `result`.
bool givesEmptyTuple(TypeContext& types, const FuncDecl& closure, Type result);
bool hasPackParams(const GenericSignature& signature);
/// The protocol that a type needs in order to be written as `literal`.
Known literalProtocolOf(const Expr& literal);
/// The type that `literal` has when nothing says otherwise.
Known defaultTypeOf(const Expr& literal);
/// Whether `decl` is a variable, or a case with no payload.
bool namesValue(const Decl& decl);
/// Whether `member` is an instance method named through the metatype `base`.
bool isCurried(const Decl& member, Type base);
/// Whether `owner` has `member` through a conditional conformance.
bool isConditionallyInherited(Sema& sema, const Decl& member, NominalDecl& owner);
/// What `Self` means in the member that `reference` names on an `instance`: through `super`, the subclass.
Type selfBehind(Expr& reference, Type instance);
/// The type of a declaration of `type` when it is used as a value.
const FunctionType* asFunctionValue(TypeContext& types, const FunctionType& type);

/// The one of `decls` that `name` is most likely a misspelling of, or null.
Decl* closestSpelling(Name name, ArrayRef<Decl*> decls);

/// The expression that a key path's component applies to, or null at the root.
Expr** previousComponent(Expr& component);
/// A key path's components, from the last to the root.
SmallVector<Expr*, 4> componentsOf(Expr& path);
/// Whether `decl` has generic parameters besides those of what encloses it.
bool hasOwnGenericParams(Sema& sema, const Decl& decl);
/// Whether `reference` is written as `name(label:)`.
bool hasWrittenLabels(Expr& reference);
/// Whether `use` is written so, with the labels of `decl`.
bool hasLabelsOf(const NameUse& use, const Decl& decl);
/// How many operands, from the left, say what type an operation is on: a shift's amount does not.
size_t typeGivingOperands(const CallExpr& operation);
Expr* withoutParens(Expr* expr);
/// Also without any `try`, `await` and the like.
Expr* withoutMarks(Expr* expr);
/// The `.name` that a chain such as `.name(x).other` starts from, or null.
MemberExpr* implicitRootOf(Expr* expr);
/// For each element of `to`, the element of `from` that it takes; or nothing if their labels disagree.
std::optional<SmallVector<unsigned, 4>> matchElements(const TupleType& from, const TupleType& to);
/// Whether a value of `from` converts to `to` through `to.init(_:)`, as `CGFloat` and `Double` do.
bool areInterchangeable(TypeContext& types, Type from, Type to);
/// Whether `as` can turn a `from`, or if that is null anything, into a `to` through `to._bridge(_:)`.
bool isBridgeable(Sema& sema, const GenericSignature& signature, Type from, Type to);
/// What a call's result depends on: the reference or value that is called.
Expr* calleeOf(const CallExpr& call);
/// The opened type that `param` is, or is the metatype or an optional of; or null.
Type openedTypeIn(TypeContext& types, Type param);
/// The function type that `param` is, or is an optional of; or null.
const FunctionType* callbackIn(TypeContext& types, Type param);
/// `type`, with any closure among its parameters taking existentials in place of the `opened` types.
const FunctionType* withErasedCallbacks(Sema& sema, const GenericSignature& signature,
                                        const FunctionType& type, ArrayRef<Type> opened);
/// Replaces each opened type that `type` gives out with the existential that bounds it.
Type eraseOpened(Sema& sema, const GenericSignature& signature, Type type, ArrayRef<Type> opened);

}  // namespace apus
