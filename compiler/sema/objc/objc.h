// Which members have selectors, and which are called by message. See docs/internals/messages.md.
#pragma once

#include "sema/sema.h"

namespace apus::objc {

/// The `ObjectiveC` module, or null if the program has no use for it.
ModuleDecl* runtimeModule(Sema& sema);
/// Requires that the module is loaded.
Decl& runtimeDecl(Sema& sema, StringRef name);

/// Whether `member` is a method or property with a selector, by attribute or by inference.
bool isObjC(Sema& sema, Decl& member);
/// Whether using `member` sends a message.
bool isMessage(Sema& sema, Decl& member);
/// Requires `isObjC(member)`.
std::string selectorOf(Sema& sema, Decl& member, bool isSetter = false);

/// The members with selectors that a class or protocol declares, in its body or its extensions.
SmallVector<Decl*, 8> exposedMembers(Sema& sema, NominalDecl& nominal);
/// The classes and protocols that may have such members, but for local ones.
std::vector<NominalDecl*> candidateTypes(Sema& sema);
/// The instance members called `name` that an `AnyObject` might have: one for each selector and type.
SmallVector<Decl*, 4> lookupAnyObject(Sema& sema, Name name);
bool isAnyObject(Type type);

/// Reports misuse of `@objc`, `@objcMembers` and `optional`.
void checkDecl(Sema& sema, Decl& decl);

}  // namespace apus::objc
