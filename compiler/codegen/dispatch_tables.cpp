// Vtables and witness tables.
#include "codegen/generator.h"
#include "codegen/value_builder.h"
#include "sil/symbol.h"

namespace apus {

uint64_t Metadata::vtableOffset(Type classType, unsigned index) {
  auto guard = generator.types.lock();
  for (const ClassMembers& each : rows.membersOf(classType))
    if (unsigned position = each.methods + index - each.inheritedMethods; position < each.end)
      return position * wordSize;
  internalError(message("'{0}' has no vtable entry {1}", classType, index));
}

llvm::Constant* Metadata::standIn(StringRef name) {
  llvm::Constant*& known = standIns[name];
  if (known) return known;
  ObjectFile& file = generator.file;
  auto* type = llvm::FunctionType::get(llvm::Type::getVoidTy(file.context), false);
  ValueBuilder builder(file, file.createFunction(type, name + ".absent"));
  builder.callRuntime(Runtime::DeletedMethod, {});
  builder.CreateUnreachable();
  return known = builder.function;
}

llvm::Constant* Metadata::vtableEntry(Type classType, unsigned index, sil::Ref member) {
  const sil::RuntimeType* runtime = runtimeType(classType);
  sil::Function* method = runtime && index < runtime->vtable.size() ? runtime->vtable[index] : nullptr;
  if (method || !generator.program.readsMetadata) return generator.function(method);
  return standIn(
      sil::symbolName(generator.sema, generator.lowering.overrideIn(*classType->nominal(), member)));
}

llvm::Constant* Metadata::witnessTable(Type type, NominalDecl& protocol) {
  if (!generator.program.readsMetadata || !type->nominal()) return word(0);
  // A subclass shares its superclass's.
  if (Conformance* conformance = generator.types.queries.conformanceOf(*type->nominal(), protocol))
    type = generator.types.asInstanceOf(type, *conformance->nominal);
  if (llvm::Constant* known = witnessTables.lookup({type, &protocol})) return known;

  if (generator.isSlice())
    return witnessTables[{type, &protocol}] = generator.import(
               "witness_table",
               [type, &protocol](Generator& main) { return main.metadata.witnessTable(type, protocol); });

  std::string name = sil::witnessTableSymbol(generator.sema, type, protocol);
  llvm::GlobalVariable* table = createRecord({}, name);
  witnessTables[{type, &protocol}] = table;
  Words words{conformanceDescriptor(type, protocol, table)};
  for (sil::WitnessEntry entry : generator.program.witnessTables.lookup({type, &protocol}))
    words.push_back(entry.inherited ? witnessTable(type, *entry.inherited)
                    : entry.method  ? generator.function(entry.method)
                                    : standIn(message("{0}.{1}", name, words.size())));
  table->replaceInitializer(arrayOf(words));
  return table;
}

}  // namespace apus
