#include "codegen/signature.h"

#include "codegen/value_builder.h"

namespace apus {
namespace {

/// How many integers, and how many floating-point numbers, are returned in registers.
size_t resultRegisters(Calling calling, bool isOptimising) {
  if (calling == Calling::Direct) return 4;
  if (calling == Calling::Async) return 0;
  // LLVM's fast instruction selector gives up on returning more than one.
  return isOptimising || calling == Calling::Foreign ? 3 : 1;
}

bool isSignedInteger(Type type) { return type->nominal() && type->nominal()->name.text().starts_with("Int"); }

}  // namespace

Signature::Signature(ObjectFile& file, Layouts& layouts, const FunctionType& source, Calling calling)
    : source(source),
      calling(calling),
      result(&file.shapes.of(layouts.of(source.result()))),
      hasContext(source.traits.convention == Convention::Thick),
      hasErrorArgument(source.traits.throws && calling != Calling::Direct),
      returnsError(source.traits.throws && calling == Calling::Direct) {
  SmallVector<llvm::Type*> results;
  appendPartTypes(file, *result, results);
  size_t registers = resultRegisters(calling, file.options.isOptimising());
  size_t floats =
      calling == Calling::Direct ? llvm::count_if(results, std::mem_fn(&llvm::Type::isFloatingPointTy)) : 0;
  hasResultArgument =
      result->isBig || floats > registers || results.size() - floats + returnsError > registers;
  if (hasResultArgument) results.clear();
  if (calling == Calling::Main) results.push_back(llvm::Type::getInt32Ty(file.context));
  if (returnsError || calling == Calling::Async) results.push_back(file.pointerType);

  SmallVector<llvm::Type*, 8> arguments(hasResultArgument, file.pointerType);
  for (auto [param, flags] : llvm::zip_equal(source.params(), source.flags)) {
    starts.push_back(arguments.size());
    if (flags.isInOut) {
      arguments.push_back(file.pointerType);
      continue;
    }
    const Shape& shape = file.shapes.of(layouts.of(param));
    appendPartTypes(file, shape, arguments);
    if (calling == Calling::Foreign && shape.layout.size < 4 && shape.pieces.size() == 1 &&
        isSignedInteger(param))
      signedArguments.push_back(starts.back());
  }
  starts.push_back(arguments.size());
  arguments.append(hasContext + hasErrorArgument, file.pointerType);

  llvm::Type* returned = results.empty()       ? llvm::Type::getVoidTy(file.context)
                         : results.size() == 1 ? results[0]
                                               : llvm::StructType::get(file.context, results);
  type = llvm::FunctionType::get(returned, arguments, /*isVarArg=*/false);
}

}  // namespace apus
