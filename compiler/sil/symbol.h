// The names of things in object files and in printed SIL. They are swiftc's, wherever it has one.
#pragma once

#include "sema/sema.h"
#include "sil/ir.h"

namespace apus::sil {

/// `function.name`. If that is empty it is first mangled from `ref`, `specialisedFor` and `isThunk`.
/// A function with no `ref` must come with a name.
StringRef symbolName(Sema& sema, Function& function);
/// The name of an unspecialised entry point.
std::string symbolName(Sema& sema, Ref ref);
/// For a function named `name`, the name of its instance for `substitutions`.
std::string specialisedSymbol(Sema& sema, StringRef name, Substitutions substitutions);

/// The thunk through which `conforming`, as its declaration spells it, satisfies `requirement`.
std::string witnessThunkSymbol(Sema& sema, Type conforming, Ref requirement);
/// The thunk that lets `implementation` fill the vtable slot of `base`.
std::string vtableThunkSymbol(Sema& sema, Ref implementation, Ref base);

/// The storage of a global or static variable.
std::string globalSymbol(Sema& sema, VarDecl& variable);
/// The flag that says whether a global or static binding has been initialised.
std::string onceTokenSymbol(Sema& sema, PatternBindingDecl& binding);
std::string metadataSymbol(Sema& sema, Type type);
/// The descriptor of a struct, enum, class or protocol.
std::string descriptorSymbol(Sema& sema, NominalDecl& nominal);
std::string witnessTableSymbol(Sema& sema, Type conforming, NominalDecl& protocol);
/// `$s`, the type, and `suffix`: such as `WOy` and `WOe` for its outlined copy and destroy.
std::string typeSymbol(Sema& sema, Type type, StringRef suffix);

}  // namespace apus::sil
