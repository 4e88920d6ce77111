// Property wrappers and `init` accessors.
#pragma once

#include "sema/decls/syntax_builder.h"

namespace apus {

/// The wrapper that `attribute` on `variable` names; otherwise null.
NominalDecl* wrapperDecl(Sema& sema, const Attribute& attribute, const Decl& variable);
/// The property wrappers on `variable`, outermost first.
SmallVector<Attribute, 1> wrappersOf(Sema& sema, const VarDecl& variable);
/// The outermost of `wrappers`, with those generic arguments that follow from the `wrapped` type.
Type wrapperType(Sema& sema, VarDecl& variable, ArrayRef<Attribute> wrappers, Type wrapped);

VarDecl* propertyNamed(Sema& sema, NominalDecl* nominal, StringRef name);
/// The type of the property `name` of `base`.
Type propertyType(Sema& sema, Type base, StringRef name);
/// Whether some initialiser of `nominal` could take arguments with `labels`.
bool hasInitialiser(Sema& sema, NominalDecl& nominal, ArrayRef<Name> labels,
                    function_ref<bool(Decl&)> alsoHolds = nullptr);

/// The label under which `wrapper` is given a value: `wrappedValue`, unless it has only the older
/// `initialValue`.
Name valueLabelOf(Sema& sema, NominalDecl& wrapper);
/// Returns `Wrapper(wrappedValue: value, …)`, unchecked. `value` may be null.
Expr* construct(SyntaxBuilder& build, const Attribute& wrapper, Expr* value);
/// The same for each of `wrappers` in turn.
Expr* wrapValue(Sema& sema, ArrayRef<Attribute> wrappers, Expr* value);

/// The same for an instance property, from within an initialiser.
Expr* wrapProperty(Sema& sema, VarDecl& property, Expr* value);
/// Whether the wrapper of `property` takes its value as an autoclosure, so that an initialiser must too.
bool isDelayed(Sema& sema, const Backing& backing, VarDecl& property);

/// Makes the `init` accessor of `variable` a member, and takes away the variable's initial value to return
/// it.
Backing expandInitAccessor(Sema& sema, VarDecl& variable);
/// The stored properties that the `init` accessor of `variable` initialises.
SmallVector<VarDecl*, 2> initialisedBy(Sema& sema, VarDecl& variable);
/// Returns an unchecked statement that gives `value` to the `init` accessor of `variable`.
Stmt* callInitAccessor(Sema& sema, VarDecl& variable, Expr* value);
/// Rewrites the assignments in an unchecked `initialiser` that cannot call setters.
void rewriteEarlyAssignments(Sema& sema, FuncDecl& initialiser);

/// The same for those in the scope of `local`, a wrapped variable that has no initial value.
void rewriteFirstAssignments(Sema& sema, VarDecl& local);

/// The names `x` and `$x`, for a closure's parameter that `isProjection`. They are members of it in disguise.
SmallVector<VarDecl*, 2> aliasesOf(Sema& sema, ParamDecl& param);
/// If `found` is one of those, the unchecked expression that a use at `loc` stands for; otherwise null.
Expr* expandAlias(Sema& sema, Decl& found, SourceLoc loc);

/// Moves the wrappers on parameters to local variables, once. Returns the implicit overloads that take
/// projected values, as in `f($x: projection)`.
ArrayRef<Decl*> expandWrappedParams(Sema& sema, FuncDecl& function);
/// Adds those overloads of its local functions to an unchecked `block`.
void declareProjectedOverloads(Sema& sema, BlockStmt& block);

}  // namespace apus
