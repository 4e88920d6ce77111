// Swift's mangling of types and declarations. It is a postfix notation: operands, then an operator.
#pragma once

#include "types/mangling_buffer.h"
#include "types/type_context.h"

namespace apus {

class Mangler : public ManglingBuffer {
 public:
  /// Starts a symbol.
  explicit Mangler(TypeContext& types) : ManglingBuffer("$s", true), types(types), queries(types.queries) {}
  /// Goes on from a finished one.
  Mangler(TypeContext& types, StringRef symbol)
      : ManglingBuffer(symbol, false), types(types), queries(types.queries) {}

  void addType(Type type);
  /// The types, with `_` after the first.
  void addTypeList(ArrayRef<Type> list);
  void addNominal(NominalDecl& nominal);
  void addConformance(Type conforming, NominalDecl& protocol);

  /// A function, closure, accessor, enum case, variable or subscript. An initialiser or deinitialiser is
  /// named by its entry point that takes the object.
  void addEntity(Decl& decl);
  void addInitialiser(FuncDecl& initialiser, bool isAllocating);
  /// `accessor` is its code, such as `g` for the getter, or `p` for the storage itself.
  void addStorage(StorageDecl& storage, StringRef accessor);
  void addContextOf(Decl& decl);
  void addName(Decl& decl);

 private:
  /// A generic parameter, counted from the outermost generic context and within its own.
  struct ParamPosition {
    unsigned depth = 0, index = 0;
  };

  // mangling_types.cpp
  void addBuiltin(const BuiltinType& type);
  void addBoundGeneric(const NominalType& type);
  void addGenericArguments(Decl& decl, Substitutions arguments);
  void addTuple(const TupleType& type);
  void addExistential(const ExistentialType& type);
  void addOpaque(const OpaqueType& type);
  void addFunctionType(const FunctionType& type, ParamFlags role = {}, ArrayRef<ParamDecl*> params = {});
  void addSignature(const FunctionType& type, ArrayRef<ParamDecl*> params);
  void addParam(Type type, ParamFlags flags, const ParamDecl* param);

  // mangling_generics.cpp
  Decl* outerContext(const Decl& decl);
  unsigned ownParamCount(const Decl& decl);
  ParamPosition positionOf(Type param);
  void addParamIndex(Type param);
  void addAbstract(Type type, ArrayRef<StringRef> operators);
  void addAssociatedTypeName(const MemberType& member);
  SmallVector<Requirement> requirementsAddedBy(Decl& decl);
  /// Returns whether `decl` adds anything to its context's signature.
  bool addGenericSignature(Decl& decl);
  void addRequirement(const Requirement& requirement);

  // mangling.cpp
  void addModule(const ModuleDecl& module);
  void addProtocolName(NominalDecl& protocol);
  void addExtension(ExtensionDecl& extension);
  void addFunction(FuncDecl& function);
  void addEnumCase(EnumCaseDecl& enumCase);
  void addLabels(ArrayRef<ParamDecl*> params);
  /// The labels, type and generic signature of an initialiser or subscript.
  void addUnnamedMember(Decl& decl, const FunctionType& type, ArrayRef<ParamDecl*> params);
  void addFileDiscriminator(const Decl& decl, StringRef code);
  unsigned localDiscriminator(const Decl& decl);

  TypeContext& types;
  Queries& queries;
  Decl* current = nullptr;  ///< The declaration whose type is being added.
};

}  // namespace apus
