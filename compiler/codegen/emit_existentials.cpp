// Existentials, in each of the forms that types/layout.h lists.
#include "../../runtime/abi.h"
#include "codegen/function_emitter.h"

namespace apus {
namespace {

constexpr uint64_t opaqueMetadataOffset = existentialBufferWords * wordSize;
constexpr uint64_t errorMetadataOffset = abi::headerSize;

}  // namespace

/// The box in which an existential of `form` keeps a `type`, as its last field; null if it needs none.
const Cell* FunctionEmitter::boxFor(ExistentialForm form, Type type) {
  if (form == ExistentialForm::Error) return &generator.metadata.errorBox(type);
  if (form != ExistentialForm::Opaque || generator.layouts.of(type).fitsExistentialBuffer()) return nullptr;
  return &generator.metadata.cell(type);
}

Parts FunctionEmitter::emitInitExistential(const sil::Inst& inst) {
  const sil::Value* operand = inst.operand(0);
  ExistentialForm form = generator.layouts.formOf(inst.type);
  Type held = form == ExistentialForm::Metatype ? operand->type->children[0] : operand->type;
  bool isBoxOrBuffer = form == ExistentialForm::Opaque || form == ExistentialForm::Error;
  Parts words = {isBoxOrBuffer || partsOf(operand).empty() ? generator.metadata.of(held) : scalarOf(operand)};
  for (NominalDecl* protocol : generator.layouts.tablesOf(inst.type))
    words.push_back(generator.metadata.witnessTable(held, *protocol));
  if (!isBoxOrBuffer) {
    if (words.size() == 1) return words;
    SmallVector<PartsRef> fields(words.begin(), words.end());
    return builder.makeAggregate(shapeOf(&inst), fields);
  }

  const Cell* cell = boxFor(form, held);
  llvm::Value* box = cell ? allocateCell(*cell) : nullptr;
  llvm::Value* container = form == ExistentialForm::Error ? box : builder.allocate(shapeOf(&inst).layout);
  builder.store(shapeOf(operand), partsOf(operand),
                {cell ? builder.offset(box, cell->layout.fields.back().offset) : container});
  if (box && box != container) builder.storePointer(box, container, 0);
  uint64_t start = form == ExistentialForm::Error ? errorMetadataOffset : opaqueMetadataOffset;
  for (auto [index, word] : llvm::enumerate(words))
    builder.storePointer(word, container, start + index * wordSize);
  return {container};
}

void FunctionEmitter::emitExistentialPayload(const sil::Inst& inst) {
  const sil::Value* existential = inst.operand(0);
  ExistentialForm form = generator.layouts.formOf(existential->type);
  const Shape& shape = shapeOf(&inst);
  if (shape.isEmpty()) return;
  const Cell* cell = boxFor(form, inst.type);
  Parts container = valueOrContents(existential);
  if (!cell && form == ExistentialForm::Opaque) return define(inst, builder.load(shape, {container[0]}));
  llvm::Value* first = builder.pointerAt(shapeOf(existential), container, 0);
  define(inst, cell ? builder.load(shape, {builder.offset(first, cell->layout.fields.back().offset)})
                    : Parts{first});
}

llvm::Value* FunctionEmitter::emitExistentialPayloadAddr(const sil::Inst& inst) {
  llvm::Value* container = scalarOf(inst.operand(0));
  const Cell* cell = boxFor(generator.layouts.formOf(inst.operand(0)->type), inst.type);
  if (!cell) return container;
  llvm::Value* shared = builder.loadPointer(container, 0);
  builder.ifRarely(builder.CreateNot(builder.callRuntime(Runtime::IsUniqueStorage, shared)), [&] {
    llvm::Value* box = allocateCell(*cell);
    for (auto [layout, offset] : cell->layout.fields) {
      const Shape& shape = generator.file.shapes.of(*layout);
      Parts value = builder.view(shape, {builder.offset(shared, offset)});
      builder.count(Counting::Retain, shape, value);
      builder.store(shape, value, {builder.offset(box, offset)});
    }
    builder.storePointer(box, container, 0);
    builder.callRuntime(Runtime::Release, shared);
  });
  return builder.offset(builder.loadPointer(container, 0), cell->layout.fields.back().offset);
}

llvm::Value* FunctionEmitter::metadataIn(const sil::Value* value) {
  Type type = value->type;
  const Shape& shape = shapeOf(value);
  if (isa<MetatypeType>(type) && shape.isEmpty()) return generator.metadata.of(type->children[0]);
  if (!type->isAnyMetatype() && !isa<ExistentialType>(type) && shape.layout.kind != LayoutKind::Strong)
    return generator.metadata.of(type);
  ExistentialForm form = type->isAnyMetatype()        ? ExistentialForm::Metatype
                         : isa<ExistentialType>(type) ? generator.layouts.formOf(type)
                                                      : ExistentialForm::Object;
  llvm::Value* word = builder.pointerAt(shape, valueOrContents(value),
                                        form == ExistentialForm::Opaque ? opaqueMetadataOffset : 0);
  if (form == ExistentialForm::Error) return builder.loadPointer(word, errorMetadataOffset);
  return form == ExistentialForm::Object ? classOf(word) : word;
}

}  // namespace apus
