// What the members of a conforming type imply about one of its associated types.
#pragma once

#include "sema/decls/type_resolver.h"

namespace apus {

class ImpliedTypes {
 public:
  ImpliedTypes(Sema& sema, NominalDecl& nominal, Name name)
      : sema(sema),
        types(sema.types),
        nominal(nominal),
        name(name),
        self(sema.typeOf(nominal)),
        protocols(allProtocols(sema, nominal)) {}

 protected:
  TypeResolver tentative(Decl& decl) {
    return {sema, siteOf(decl), {.isStructural = true, .isTentative = true}};
  }
  static Type unlessError(Type type) { return type && !type->hasError() ? type : nullptr; }
  /// From a protocol's terms to the conforming type's.
  Type concretised(Type type) { return unlessError(types.substitute(type, self)); }

  /// The name in `Self.Name`; otherwise none.
  static Name associatedName(Type type) {
    const auto* member = dyn_cast_or_null<MemberType>(type);
    const auto* root = member ? dyn_cast<GenericParamType>(member->inner()) : nullptr;
    return root && root->index == 0 ? member->name : Name();
  }

  void forEachRequirementThatMentionsIt(function_ref<void(Decl&)> action);
  /// What the associated type must be for `candidate` to satisfy `requirement`, in the candidate's terms.
  /// If `isStrict`, the other associated types have to agree too.
  Type impliedBy(Decl& candidate, Decl& requirement, bool isStrict);

  Sema& sema;
  TypeContext& types;
  NominalDecl& nominal;
  Name name;
  Type self;
  ArrayRef<NominalDecl*> protocols;

 private:
  /// The types of the parameters, the result and what is thrown, with the error type for any that is not yet
  /// known.
  SmallVector<Type, 4> positionsOf(Decl& decl);
};

}  // namespace apus
