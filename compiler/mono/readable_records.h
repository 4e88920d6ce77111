// What a program gains if it can follow raw pointers into its own metadata: complete vtables, witness tables,
// and ids for the types that metadata mentions. Nothing that the compiler generates needs any of it.
#pragma once

#include "mono/mono.h"
#include "types/layout.h"

namespace apus::mono {

class Specialiser;

/// A word of a protocol's witness tables, after the descriptor.
struct TableWord {
  enum class Kind : uint8_t { Inherited, AssociatedConformance, AssociatedType, Member };
  Kind kind;
  NominalDecl* protocol = nullptr;  ///< For the first two.
  sil::Ref member = {};             ///< For the others.
};

/// In swiftc's order. (witness_tables.cpp)
SmallVector<TableWord> tableWordsOf(Lowering& lowering, Layouts& layouts, NominalDecl& protocol);
/// The conformances among `requirements` that have tables and follow from no others, in swiftc's order.
SmallVector<Requirement> keyConformances(Sema& sema, Layouts& layouts, ArrayRef<Requirement> requirements);

class ReadableRecords {
 public:
  explicit ReadableRecords(Specialiser& specialiser) : specialiser(specialiser) {}

  /// Notes that the user's code names `callee`, which may let it read metadata.
  void noteUsersCallee(const sil::Function& callee);
  void noteErasure(const sil::Inst& erasure);
  /// Does nothing unless the program reads metadata. Requires that all else has been reached.
  void fill();

  /// Whether all that is reached from now on can run only by way of a record.
  bool isFilling = false;
  DenseMap<Type, std::vector<sil::Function*>> vtables;

 private:
  bool mayRead(const sil::Function& callee);
  /// Whether `test` accepts `type`, or the type of something that a value of it stores in place.
  bool stores(Type type, function_ref<bool(Type)> test);
  void complete(Type type);
  void fillVTable(Type classType);
  void fillWitnessTable(Type type, NominalDecl& protocol);
  /// Null if the requirement cannot be called as a closure.
  sil::Function* tableMethod(sil::Ref requirement, Type type);

  Specialiser& specialiser;
  /// The types that the user's code reads from raw memory, or takes the bits of.
  SetVector<Type> rawTypes;
  SetVector<std::pair<Type, NominalDecl*>> conformances;
  DenseSet<Type> completed;
};

}  // namespace apus::mono
