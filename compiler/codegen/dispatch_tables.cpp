// Vtables and witness tables.
#include "codegen/generator.h"
#include "codegen/metadata.h"
#include "sil/symbol.h"

namespace apus {
namespace {

constexpr unsigned classHeaderWords = 7;

}  // namespace

SmallVector<Metadata::ClassMembers, 2> Metadata::membersOf(Type classType) {
  SmallVector<ClassMembers, 2> members;
  ClassMembers own{.type = classType, .start = classHeaderWords};
  if (Type superclass = generator.types.superclassOf(classType)) {
    members = membersOf(superclass);
    own.start = members.back().end;
    own.inheritedMethods = members.back().inheritedMethods + members.back().end - members.back().methods;
  }
  own.fieldOffsets = own.start + classType->children.size();
  own.methods = own.fieldOffsets + generator.layouts.instanceOf(classType).fields.size();
  own.end = own.methods + generator.lowering.newSlots(*classType->nominal()).size();
  members.push_back(own);
  return members;
}

uint64_t Metadata::vtableOffset(Type classType, unsigned index) {
  for (const ClassMembers& each : membersOf(classType))
    if (unsigned position = each.methods + index - each.inheritedMethods; position < each.end)
      return position * wordSize;
  internalError(message("'{0}' has no vtable entry {1}", classType, index));
}

llvm::Constant* Metadata::vtableEntry(Type classType, unsigned index) {
  const sil::RuntimeType* runtime = runtimeType(classType);
  sil::Function* method = runtime && index < runtime->vtable.size() ? runtime->vtable[index] : nullptr;
  if (!method && generator.program.readsMetadata) return generator.file.runtime(Runtime::DeletedMethod);
  return generator.function(method);
}

llvm::Constant* Metadata::witnessTable(Type type, NominalDecl& protocol) {
  if (!generator.program.readsMetadata || !type->nominal()) return word(0);
  // A subclass shares its superclass's.
  if (Conformance* conformance = generator.sema.conformanceOf(*type->nominal(), protocol))
    type = generator.types.asInstanceOf(type, *conformance->nominal);
  if (llvm::Constant* known = witnessTables.lookup({type, &protocol})) return known;

  Words words{word(0)};
  for (sil::WitnessEntry entry : generator.program.witnessTables.lookup({type, &protocol}))
    words.push_back(entry.inherited ? witnessTable(type, *entry.inherited)
                    : entry.method  ? generator.function(entry.method)
                                    : generator.file.runtime(Runtime::DeletedMethod));
  llvm::GlobalVariable* table = createRecord(words, sil::witnessTableSymbol(generator.sema, type, protocol));
  if (generator.program.witnessTables.contains({type, &protocol})) {
    words[0] = conformanceDescriptor(type, protocol, table);
    table->setInitializer(arrayOf(words));
  }
  return witnessTables[{type, &protocol}] = table;
}

}  // namespace apus
