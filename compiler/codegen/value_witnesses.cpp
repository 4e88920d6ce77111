// Value witness tables. Existentials use two of the functions; the rest are for programs that read metadata.
#include "../../runtime/abi.h"
#include "codegen/generator.h"
#include "codegen/value_builder.h"

namespace apus {
namespace {

class Witnesses {
 public:
  Witnesses(ObjectFile& file, const Shape& shape) : file(file), shape(shape) {}

  llvm::Function* destroy() {
    return define("witness.destroy", 1,
                  [&](ValueBuilder& builder, PartsRef arguments) { builder.destroy(shape, {arguments[0]}); });
  }

  /// `(to, from)`, returning `to`. Unless it `copies`, `from` is left uninitialised.
  llvm::Function* transfer(bool copies, bool assigns) {
    return define(copies ? "witness.copy" : "witness.take", 2,
                  [&](ValueBuilder& builder, PartsRef arguments) {
                    Parts old = assigns ? builder.load(shape, {arguments[0]}) : Parts();
                    Parts value = builder.view(shape, {arguments[1]});
                    builder.store(shape, value, {arguments[0]});
                    if (copies) builder.count(Counting::Retain, shape, value);
                    if (assigns) builder.count(Counting::Release, shape, old);
                  });
  }

  /// `(to, from)`, for buffers that point to a box, returning the value's address in it.
  llvm::Function* shareBox() {
    ValueBuilder builder(file,
                         create("witness.share", file.pointerType, {file.pointerType, file.pointerType}));
    llvm::Value* box = builder.loadPointer(builder.function->getArg(1), 0);
    builder.callRuntime(Runtime::Retain, box);
    builder.storePointer(box, builder.function->getArg(0), 0);
    builder.CreateRet(builder.offset(box, llvm::alignTo(abi::headerSize, shape.layout.alignment)));
    return builder.function;
  }

  /// `(value)`, returning the rank of its case.
  llvm::Function* rank() {
    ValueBuilder builder(file,
                         create("witness.tag", llvm::Type::getInt32Ty(file.context), {file.pointerType}));
    llvm::Value* rank = builder.caseRank(shape, builder.view(shape, {builder.function->getArg(0)}));
    builder.CreateRet(builder.CreateZExtOrTrunc(rank, builder.getInt32Ty()));
    return builder.function;
  }

  /// `(value)`, leaving the bare payload.
  llvm::Function* clearTag() {
    const EnumLayout& enumeration = shape.layout.enumeration;
    return define("witness.project", 1, [&](ValueBuilder& builder, PartsRef arguments) {
      for (BitRange range : enumeration.tag) {
        for (uint64_t bit = range.offset;
             bit < std::min(range.offset + range.width, enumeration.payloadSize * 8); ++bit) {
          llvm::Value* byte = builder.offset(arguments[0], bit / 8);
          builder.CreateStore(
              builder.CreateAnd(builder.CreateLoad(builder.getInt8Ty(), byte), 0xFF ^ 1U << bit % 8), byte);
        }
      }
    });
  }

  /// `(value, rank)`, making a bare payload into that case.
  llvm::Function* setTag() {
    llvm::Type* rankType = llvm::Type::getInt32Ty(file.context);
    ValueBuilder builder(file, create("witness.inject", file.pointerType, {file.pointerType, rankType}));
    llvm::Value* address = builder.function->getArg(0);
    llvm::BasicBlock* done = builder.createBlock();
    llvm::SwitchInst* choice = builder.CreateSwitch(builder.function->getArg(1), done);
    for (auto [index, entry] : llvm::enumerate(shape.layout.enumeration.cases)) {
      builder.SetInsertPoint(builder.createBlock());
      choice->addCase(builder.getInt32(entry.rank), builder.GetInsertBlock());
      Parts payload = entry.payload ? builder.load(file.shapes.of(*entry.payload), {address}) : Parts();
      builder.store(shape, builder.makeEnum(shape, index, payload), {address});
      builder.CreateBr(done);
    }
    builder.SetInsertPoint(done);
    builder.CreateRet(address);
    return builder.function;
  }

 private:
  llvm::Function* create(StringRef name, llvm::Type* result, ArrayRef<llvm::Type*> parameters) {
    return file.createFunction(llvm::FunctionType::get(result, parameters, false), name);
  }

  /// A function of addresses, which returns the first.
  llvm::Function* define(StringRef name, unsigned arity,
                         function_ref<void(ValueBuilder&, PartsRef)> emitBody) {
    ValueBuilder builder(file,
                         create(name, file.pointerType, SmallVector<llvm::Type*>(arity, file.pointerType)));
    emitBody(builder, Parts(llvm::make_pointer_range(builder.function->args())));
    builder.CreateRet(builder.function->getArg(0));
    return builder.function;
  }

  ObjectFile& file;
  const Shape& shape;
};

}  // namespace

llvm::Constant* Metadata::valueWitnesses(Type type) {
  const Shape& shape = generator.shapeOf(type);
  const Layout& layout = shape.layout;
  if (llvm::Constant* known = valueWitnessTables.lookup(&layout)) return known;

  Witnesses make(generator.file, shape);
  bool isRead = generator.program.readsMetadata, isInline = layout.fitsExistentialBuffer();
  bool isEnum = isRead && layout.kind == LayoutKind::Enum && !layout.enumeration.cases.empty();
  Words words(8, word(0));
  if (isRead || (!layout.isTrivial && isInline)) {
    words[1] = make.destroy();
    words[2] = make.transfer(/*copies=*/true, /*assigns=*/false);
  }
  if (isRead) {
    words[0] = isInline ? words[2] : make.shareBox();
    words[3] = make.transfer(/*copies=*/true, /*assigns=*/true);
    words[4] = make.transfer(/*copies=*/false, /*assigns=*/false);
    words[5] = make.transfer(/*copies=*/false, /*assigns=*/true);
    words[6] = standIn("witness.getEnumTagSinglePayload");
    words[7] = standIn("witness.storeEnumTagSinglePayload");
  }
  uint32_t flags = (layout.alignment - 1) | (layout.isTrivial ? 0 : abi::witnessesNotTrivial) |
                   (isInline ? 0 : abi::witnessesNotInline) |
                   (layout.holdsWeakReference ? abi::witnessesNotTakable : 0) |
                   (isEnum ? abi::witnessesOfEnum : 0);
  // A metatype with one value keeps nothing in its word, but swiftc counts it as an address.
  uint64_t unused = isa<MetatypeType>(type) ? abi::leastValidPointer : layout.extraInhabitants.count;
  words.append({word(layout.size), word(layout.stride()), halves(flags, unused)});
  if (isEnum) words.append({make.rank(), make.clearTag(), make.setTag()});
  return valueWitnessTables[&layout] = createRecord(words, "value_witnesses");
}

}  // namespace apus
