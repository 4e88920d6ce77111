// The constant records that describe types at run time, laid out as swiftc's are, and the dispatch tables.
#pragma once

#include "codegen/object_file.h"
#include "sil/program.h"

namespace apus {

class Generator;

/// Where every type's metadata keeps its `RuntimeType::id`: just before all that swiftc has.
constexpr int typeIdOffset = -32;
constexpr int instanceSizeOffset = 24;

/// A heap object that is not a class instance: a box, or a closure's context.
struct Cell {
  Layout layout;
  llvm::Constant* metadata;
};

class Metadata {
 public:
  explicit Metadata(Generator& generator) : generator(generator) {}

  /// The address point of the record for a type.
  llvm::Constant* of(Type type);
  /// The cell that holds `contents`, and destroys them when it is released.
  const Cell& cell(ArrayRef<Type> contents);
  /// The box of an `any Error` that holds a `type`: its metadata, its witness table, then the value.
  const Cell& errorBox(Type type);

  // Dispatch (dispatch_tables.cpp)

  /// Where the metadata of `classType` and its subclasses keep vtable entry `index`, in bytes.
  uint64_t vtableOffset(Type classType, unsigned index);
  /// Calls on existentials switch on the type id, so a table is null unless the program can read it.
  llvm::Constant* witnessTable(Type type, NominalDecl& protocol);

 private:
  using Words = SmallVector<llvm::Constant*, 16>;

  /// What one class adds to the metadata of its superclass, in words from the address point.
  struct ClassMembers {
    Type type;
    unsigned start, fieldOffsets, methods, end;
    /// How many vtable entries its superclasses have.
    unsigned inheritedMethods;
  };
  /// The root class first.
  SmallVector<ClassMembers, 2> membersOf(Type classType);

  llvm::Constant* vtableEntry(Type classType, unsigned index);
  void appendClass(Words& words, Type type);
  void appendValueType(Words& words, Type type);
  void appendStructuralType(Words& words, Type type);
  llvm::Constant* valueWitnesses(Type type);
  llvm::Constant* countingWitness(const Shape& shape, Counting counting);
  llvm::Function* cellDestructor(const Layout& layout);
  /// Null unless the program can read it. (descriptors.cpp)
  llvm::Constant* descriptor(Type type);
  llvm::Constant* contextDescriptor(Decl& context, Type type);
  llvm::Constant* conformanceDescriptor(Type type, NominalDecl& protocol, llvm::Constant* table);
  llvm::Constant* accessor(Type type);
  llvm::Constant* fieldDescriptor(Type type);
  llvm::Constant* mangledName(Type type);
  void appendMethodDescriptors(class DescriptorBuilder& record, Type type);

  llvm::Constant* word(uint64_t value);
  llvm::Constant* halves(uint32_t low, uint32_t high) { return word(uint64_t{high} << 32 | low); }
  llvm::Constant* arrayOf(ArrayRef<llvm::Constant*> words);
  llvm::GlobalVariable* createRecord(ArrayRef<llvm::Constant*> words, const llvm::Twine& name);
  const sil::RuntimeType* runtimeType(Type type) const;

  Generator& generator;
  DenseMap<Type, llvm::Constant*> records;
  DenseMap<const Layout*, llvm::Constant*> valueWitnessTables;
  DenseMap<Type, std::unique_ptr<Cell>> cells;
  DenseMap<std::pair<Type, NominalDecl*>, llvm::Constant*> witnessTables;
  DenseMap<Decl*, llvm::Constant*> descriptors;
};

}  // namespace apus
