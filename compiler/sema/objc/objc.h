// Which members have selectors, and which are called by message. See docs/internals/messages.md.
#pragma once

#include "sema/sema.h"

namespace apus::objc {

/// Null unless it is loaded.
ModuleDecl* libraryModule(Sema& sema, StringRef name);
/// The `ObjectiveC` module, or null if the program has no use for it.
ModuleDecl* runtimeModule(Sema& sema);
/// Requires that the module is loaded.
Decl& runtimeDecl(Sema& sema, StringRef name);

/// Whether `member` is a method, property or subscript with a selector, by attribute or by inference.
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
/// The same for an `AnyObject` or an `AnyClass`, each with the type that `base` must be taken for.
SmallVector<std::pair<Decl*, Type>, 4> lookUp(Sema& sema, Type base, Name name);
/// Whether it is `AnyObject` or `AnyClass`.
bool isAnyObject(Type type);
/// Whether it is one of the library's own, which programs cannot name.
bool isHidden(const NominalDecl& nominal);
/// Whether it is `NSObject.init()`, which any subclass's metatype can be asked for.
bool isInheritedByAll(Sema& sema, Decl& initialiser);

/// Reports misuse of `@objc`, `@objcMembers` and `optional`.
void checkDecl(Sema& sema, Decl& decl);

}  // namespace apus::objc
