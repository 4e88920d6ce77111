// The layouts of concrete types. layout_rules.h has the rules; this applies them to declarations.
#pragma once

#include "types/layout_rules.h"
#include "types/type_context.h"

namespace apus {

/// How an existential holds its value. In each, the witness tables come last.
enum class ExistentialForm : uint8_t {
  Opaque,    ///< A buffer with the value or its box, then its metadata.
  Object,    ///< A reference.
  Error,     ///< A box with the value's metadata, its witness table, then the value.
  Metatype,  ///< Metadata.
};

/// Works out each layout once. Types must be concrete.
class Layouts {
 public:
  explicit Layouts(TypeContext& types);

  const Layout& of(Type type);
  /// An object of a class. Its size includes the header and the superclass; its fields are its own.
  const Layout& instanceOf(Type classType);
  /// A heap object that is a header and then `contents`, which are its fields.
  Layout cellOf(ArrayRef<Type> contents);

  /// These two require an existential or an existential metatype.
  ExistentialForm formOf(Type existential);
  /// The protocols whose witness tables it carries, in order.
  SmallVector<NominalDecl*, 2> tablesOf(Type existential);
  bool hasTable(NominalDecl& protocol);

 private:
  const Layout& compute(Type type);
  const Layout& ofBuiltin(const BuiltinType& type);
  const Layout& ofEnum(Type type);
  const Layout& ofExistential(Type type);
  const Layout& ofReferenceStorage(const ReferenceStorageType& type);
  const Layout& ofStruct(Type type);
  const Layout& ofStored(Type type, Type declared);
  Layout ofFields(Type nominal, uint64_t start, uint64_t alignment);
  /// One word, then the addresses of `tableCount` tables.
  const Layout& withTables(const Layout& first, size_t tableCount);
  bool dependsOnGenericParams(Type type, const GenericSignature& signature);
  const Layout& keep(Layout layout) { return storage.emplace_back(std::move(layout)); }

  TypeContext& types;
  std::deque<Layout> storage;
  DenseMap<Type, const Layout*> values, instances;
  /// A metatype that has only one value. It takes a word, as in swiftc, but keeps nothing there.
  const Layout& thinMetatype;
  const Layout &word, &staticPointer, &reference, &closure;
};

}  // namespace apus
