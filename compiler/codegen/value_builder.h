// Builds LLVM IR for operations on whole values, given their shapes. It knows nothing of SIL.
#pragma once

#include "codegen/object_file.h"
#include "llvm/IR/IRBuilder.h"

namespace apus {

/// A small value's pieces, or the one address of memory that holds a big value and does not change.
using Parts = llvm::SmallVector<llvm::Value*, 2>;
using PartsRef = llvm::ArrayRef<llvm::Value*>;

struct Address {
  llvm::Value* pointer;
  /// The alias tag of the property that holds this memory, if it has one of its own.
  llvm::MDNode* property = nullptr;
  /// Whether the memory may be unaligned, or have been written as another type.
  bool isRaw = false;
};

class ValueBuilder : public llvm::IRBuilder<> {
 public:
  /// Starts the body of `function`.
  ValueBuilder(ObjectFile& file, llvm::Function* function);

  llvm::BasicBlock* createBlock(const llvm::Twine& name = "");
  llvm::CallInst* callRuntime(Runtime callee, PartsRef arguments);
  /// Ends the block with a jump that depends on an integer.
  void emitSwitch(llvm::Value* subject, llvm::ArrayRef<std::pair<llvm::APInt, llvm::BasicBlock*>> cases,
                  llvm::BasicBlock* otherwise);
  /// Emits `body` to run only if `condition`, which is seldom true, holds.
  void ifRarely(llvm::Value* condition, function_ref<void()> body);

  // Memory. These move bits, and count no references.

  /// Uninitialised memory in the frame.
  llvm::AllocaInst* allocate(uint64_t size, uint64_t alignment);
  llvm::AllocaInst* allocate(const Layout& layout) { return allocate(layout.size, layout.alignment); }
  llvm::Value* offset(llvm::Value* pointer, int64_t bytes);
  Address offset(Address address, int64_t bytes);
  /// Loads from memory that never changes.
  llvm::Value* loadConstant(llvm::Type* type, llvm::Value* base, int64_t bytes);
  llvm::Value* loadPointer(llvm::Value* base, uint64_t bytes);
  void storePointer(llvm::Value* pointer, llvm::Value* base, uint64_t bytes);
  Parts load(const Shape& shape, Address from);
  /// Like `load`, but a big value stays where it is, and so lasts only until that memory changes.
  Parts view(const Shape& shape, Address from);
  void store(const Shape& shape, PartsRef value, Address to);
  void copyBytes(const Layout& layout, Address from, Address to);

  // Values

  Parts makeAggregate(const Shape& shape, llvm::ArrayRef<PartsRef> fields);
  Parts field(const Shape& shape, PartsRef value, unsigned index);
  /// The same bytes in another shape. Any that the value lacks are unspecified.
  Parts reinterpret(const Shape& from, PartsRef value, const Shape& to);
  /// A value whose bits are all `pattern`'s.
  Parts constant(const Shape& shape, const llvm::APInt& pattern);
  Parts undefined(const Shape& shape);
  /// The word at an offset, as a pointer.
  llvm::Value* pointerAt(const Shape& shape, PartsRef value, uint64_t offset);

  // Enums (enum_values.cpp)

  Parts makeEnum(const Shape& shape, unsigned caseIndex, PartsRef payload);
  Parts payload(const Shape& shape, PartsRef value, unsigned caseIndex);
  /// The rank of a value's case, as an integer of any width.
  llvm::Value* caseRank(const Shape& shape, PartsRef value);

  // Reference counts (value_counts.cpp)

  void count(Counting counting, const Shape& shape, PartsRef value);
  /// Releases what the value in memory holds.
  void destroy(const Shape& shape, Address address);
  /// A heap object with one reference.
  llvm::Value* allocateObject(llvm::Value* metadata, llvm::Value* size, uint64_t alignment);
  llvm::Value* allocateStackObject(llvm::Value* metadata, uint64_t size, uint64_t alignment);
  /// Frees an object whose contents are destroyed. `layout` is null unless it is known to be the object's
  /// own.
  void deallocate(llvm::Value* object, const Layout* layout);
  /// Counts each field, or the present payload, on its own.
  void countMembers(Counting counting, const Shape& shape, PartsRef value);

  ObjectFile& file;
  llvm::Function* function;

 private:
  template <class Access>
  Access* tagged(Access* access, Address address, llvm::MDNode* scalarTag);
  llvm::Value* loadPiece(const Piece& piece, uint64_t alignment, Address from);
  void storePiece(const Piece& piece, uint64_t alignment, llvm::Value* value, Address to);
  /// Bytes of a value, as an integer.
  llvm::Value* bytes(const Shape& shape, PartsRef value, uint64_t offset, uint64_t size);
  llvm::Value* toInteger(llvm::Value* scalar, uint64_t size);
  llvm::Value* fromInteger(llvm::Value* integer, llvm::Type* type);

  llvm::Value* readField(const Shape& shape, PartsRef value, const BitField& field);
  llvm::Value* rankInPayload(const Shape& shape, PartsRef value, bool asTest);
  /// Changes the bits of a small value that are in `mask` to those of `pattern`.
  Parts withBits(const Shape& shape, PartsRef value, const llvm::APInt& mask, const llvm::APInt& pattern);
  void storeBits(Address address, const llvm::APInt& mask, const llvm::APInt& pattern);
};

/// The types of a value's parts.
void appendPartTypes(const ObjectFile& file, const Shape& shape, llvm::SmallVectorImpl<llvm::Type*>& types);

}  // namespace apus
