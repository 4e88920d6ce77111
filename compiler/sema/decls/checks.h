// The rules that declarations must follow, apart from their bodies.
#pragma once

#include "sema/decls/type_resolver.h"

namespace apus {

template <class... Args>
Diagnostic& report(Sema& sema, SourceLoc loc, StringRef pattern, const Args&... args) {
  return sema.context.diagnostics.error(loc, pattern, args...);
}

/// What messages call `decl`: "instance method", "property" and so on.
StringRef kindName(const Decl& decl);
/// The types written in the head of `decl`: of its parameters, its result, and what it aliases.
SmallVector<TypeRepr*, 4> signatureReprs(const Decl& decl);

/// Where `decl` goes on after its attributes.
SourceLoc modifiersOf(Sema& sema, const Decl& decl);
void checkModifiers(Sema& sema, Decl& decl);
void checkAttributes(Sema& sema, Decl& decl);
void checkRedeclaration(Sema& sema, Decl& decl);
/// Checks that the head of `decl` mentions nothing that is less visible than it.
void checkAccess(Sema& sema, Decl& decl);
/// How widely `decl` can be used, given all that encloses it.
Access effectiveAccess(Sema& sema, const Decl& decl);

/// Whether inlinable code may use `decl`: whether it is public, or made usable by an attribute.
bool isExposed(Sema& sema, const Decl& decl);
void checkImport(Sema& sema, ImportDecl& import);
/// Checks what the attributes and specifiers within the head of `decl` are attached to.
void checkWrittenTypes(Sema& sema, Decl& decl);
void checkThrownType(Sema& sema, Decl& site, Type thrown, SourceLoc loc);

void checkGenerics(Sema& sema, GenericDecl& decl);
/// Checks that protocols that need it are written with `any`.
void checkExistentialSpelling(Sema& sema, Decl& decl);
/// Checks the generic arguments of all types that have been resolved so far.
void checkWrittenArguments(Sema& sema);
/// Says why `requirement`, already substituted, fails: "type 'A' does not conform to protocol 'P'".
std::string describeFailure(const Requirement& requirement);

void checkFunction(Sema& sema, FuncDecl& function);
void checkEnumCase(Sema& sema, EnumCaseDecl& enumCase);
void checkStorage(Sema& sema, StorageDecl& storage);
void checkOperatorDecl(Sema& sema, Decl& decl);
void checkOverride(Sema& sema, Decl& decl);
void checkRawValues(Sema& sema, NominalDecl& nominal);
/// Checks that a struct, enum or class can be copied if its protocols need that, and its parts if it can.
void checkCopyability(Sema& sema, NominalDecl& nominal);
void checkContainer(Sema& sema, ContainerDecl& container);
/// Checks the conformances that `container` states or implies.
void checkConformances(Sema& sema, ContainerDecl& container);

}  // namespace apus
