// The constant records that describe types at run time, laid out as swiftc's are, and the dispatch tables.
#pragma once

#include "codegen/metadata_rows.h"
#include "codegen/object_file.h"
#include "sil/program.h"

namespace apus {

class DescriptorBuilder;
class Generator;

/// A heap object that is not a class instance: a box, or a closure's context.
struct Cell {
  Layout layout;
  llvm::Constant* metadata;
};

class Metadata {
 public:
  explicit Metadata(Generator& generator);

  /// The address point of the record for a type.
  llvm::Constant* of(Type type);
  /// The cell that holds `contents`, and destroys them when it is released.
  const Cell& cell(ArrayRef<Type> contents, MetadataKind kind = MetadataKind::Cell);
  /// The box of an `any Error` that holds a `type`: its metadata, its witness table, then the value.
  const Cell& errorBox(Type type);

  // Dispatch (dispatch_tables.cpp)

  /// Where the metadata of `classType` and its subclasses keep vtable entry `index`, in bytes.
  uint64_t vtableOffset(Type classType, unsigned index);
  /// Calls on existentials switch on the type id, so a table is null unless the program can read it.
  llvm::Constant* witnessTable(Type type, NominalDecl& protocol);

  /// An address as descriptors hold it.
  static llvm::Constant* distance(llvm::Constant* to, llvm::Constant* from);

 private:
  using Words = SmallVector<llvm::Constant*, 16>;

  llvm::Constant* contentsOf(const MetadataRow& row, Type type);
  llvm::Function* destructor(const Layout& layout, const llvm::Twine& name, bool frees);

  // dispatch_tables.cpp
  llvm::Constant* vtableEntry(Type classType, unsigned index, sil::Ref member);
  /// A function that only traps, with an address of its own for each name.
  llvm::Constant* standIn(StringRef name);

  // value_witnesses.cpp
  llvm::Constant* valueWitnesses(Type type);

  // descriptors.cpp
  /// `type` is the instance of a struct, enum or class that asks first.
  llvm::Constant* descriptor(Decl& context, Type type = nullptr);
  llvm::Constant* parentDescriptor(NominalDecl& nominal, Type type);
  void describeProtocol(DescriptorBuilder& record, NominalDecl& protocol);
  void describeType(DescriptorBuilder& record, Type type);
  void describeGenerics(DescriptorBuilder& record, NominalDecl& nominal);
  void describeRequirements(DescriptorBuilder& record, ArrayRef<Requirement> requirements);
  void describeMethods(DescriptorBuilder& record, Type type);
  llvm::Constant* conformanceDescriptor(Type type, NominalDecl& protocol, llvm::Constant* table);
  llvm::Constant* accessor(Type type);
  llvm::Constant* fieldDescriptor(Type type);

  /// `type` is as a declaration has it, and `user` is an instance of that declaration. (mangled_names.cpp)
  llvm::Constant* mangledName(Type type, Type user);

  llvm::Constant* word(uint64_t value);
  llvm::Constant* halves(uint32_t low, uint32_t high) { return word(uint64_t{high} << 32 | low); }
  llvm::Constant* arrayOf(ArrayRef<llvm::Constant*> words);
  llvm::GlobalVariable* createRecord(ArrayRef<llvm::Constant*> words, const llvm::Twine& name);
  const sil::RuntimeType* runtimeType(Type type) const;

  Generator& generator;
  MetadataRows rows;
  DenseMap<Type, llvm::Constant*> records;
  DenseMap<const Layout*, llvm::Constant*> valueWitnessTables;
  DenseMap<std::pair<Type, MetadataKind>, std::unique_ptr<Cell>> cells;
  DenseMap<std::pair<Type, NominalDecl*>, llvm::Constant*> witnessTables;
  DenseMap<Decl*, llvm::Constant*> descriptors;
  /// Where a class's descriptor has its first method's.
  DenseMap<Decl*, size_t> methodOffsets;
  llvm::StringMap<llvm::Constant*> standIns;
};

}  // namespace apus
