// What a type's metadata holds, in order. Code generation turns the rows into a record, and `apus layout`
// prints them.
#pragma once

#include "silgen/lowering.h"
#include "types/layout.h"

namespace apus {

/// Where every type's metadata keeps its `RuntimeType::id`: just before all that swiftc has.
constexpr int typeIdOffset = -32;
constexpr int instanceSizeOffset = 24;
/// The words of a class's metadata that swiftc counts before its address point.
constexpr unsigned classWordsBeforeAddressPoint = 3;

enum class MetadataKind : uint16_t {
  Class = 0,
  Struct = 0x200,
  Enum = 0x201,
  Optional = 0x202,
  Opaque = 0x300,
  Tuple = 0x301,
  Function = 0x302,
  Existential = 0x303,
  Metatype = 0x304,
  ExistentialMetatype = 0x306,
  Cell = 0x400,
  ErrorBox = 0x501,
};

struct MetadataRow {
  enum class Holds : uint8_t {
    Number,
    Flags,  ///< A number that reads better in hexadecimal.
    TypeId,
    Destructor,
    FieldDestroyer,
    ValueWitnesses,
    Metadata,      ///< Of `type`, or null.
    Descriptor,    ///< Of `decl`.
    WitnessTable,  ///< Of `type`, for the protocol `decl`.
    Labels,
    Method,  ///< Vtable slot `number`, which was made for `member`.
  };

  Holds holds;
  StringRef name;
  unsigned size = wordSize;
  uint64_t number = 0;
  Type type = nullptr;
  /// Also the stored property whose offset a number is.
  Decl* decl = nullptr;
  sil::Ref member = {};
};

/// What one class adds to the metadata of its superclass, in words from the address point.
struct ClassMembers {
  Type type;
  unsigned start, fieldOffsets, methods, end;
  /// How many vtable entries its superclasses have.
  unsigned inheritedMethods;
};

class MetadataRows {
 public:
  MetadataRows(Lowering& lowering, Layouts& layouts)
      : lowering(lowering), sema(lowering.sema), layouts(layouts) {}

  /// From `typeIdOffset`. Unless it `isRead`, a record that is not a class's ends with its kind.
  std::vector<MetadataRow> of(Type type, bool isRead);
  /// The root class first.
  SmallVector<ClassMembers, 2> membersOf(Type classType);
  /// The conformances whose tables follow a generic type's arguments.
  SmallVector<Requirement> tablesOf(NominalDecl& nominal);

 private:
  using Rows = std::vector<MetadataRow>;
  void addClass(Rows& rows, Type type);
  void addArguments(Rows& rows, Type type);
  void addOffsets(Rows& rows, Type type, const Layout& layout, unsigned size);
  void addFunction(Rows& rows, const FunctionType& type);
  void addStructural(Rows& rows, Type type);
  uint32_t existentialFlags(Type type);

  Lowering& lowering;
  Sema& sema;
  Layouts& layouts;
};

}  // namespace apus
