// The arguments of calls, and the order in which they are evaluated.
#include "sema/decls/state.h"
#include "silgen/emitter.h"

namespace apus::silgen {

namespace {

/// The conversion by which `argument` becomes an `UnsafePointer` or `UnsafeRawPointer`, or null.
ConversionExpr* asReadOnlyPointer(Expr& argument) {
  auto* step = dyn_cast<ConversionExpr>(&argument);
  if (!step) return nullptr;
  if (step->conversion != Conversion::AddressToPointer && step->conversion != Conversion::ArrayToPointer)
    return asReadOnlyPointer(*step->operand);
  NominalDecl* pointer = step->type->nominal();
  return pointer && (pointer->name == "UnsafePointer" || pointer->name == "UnsafeRawPointer") ? step
                                                                                              : nullptr;
}

}  // namespace

SmallVector<Managed, 8> Emitter::emitArguments(Expr* self, ArrayRef<Expr*> arguments,
                                               const FunctionType* callee) {
  SmallVector<Expr*, 8> operands;
  if (self) operands.push_back(self);
  llvm::append_range(operands, arguments);
  auto positionOf = [&](size_t index) { return !self ? index : index == 0 ? arguments.size() : index - 1; };

  SmallVector<Managed, 8> values(operands.size());
  std::vector<std::pair<size_t, Path>> delayed;
  for (auto [index, operand] : llvm::enumerate(operands)) {
    size_t position = positionOf(index);
    if (auto* inOut = dyn_cast<InOutExpr>(&withoutConversions(*operand))) {
      delayed.emplace_back(index, formPath(*inOut->operand, Intent::Write));
    } else if (isa<DefaultArgumentExpr>(withoutConversions(*operand))) {
      delayed.emplace_back(index, Path());
    } else if (callee && callee->flags[position].isOwned) {
      values[position] = emit(*operand);
    } else {
      values[position] = emitLent(*operand, operands);
    }
  }
  for (auto& [index, path] : delayed) {
    SaveAndRestore at(builder.loc, operands[index]->start ? operands[index]->start : builder.loc);
    // Of an `inout` argument, what remains is any conversion of the address, as to a pointer.
    SaveAndRestore lent(lentAddress, path.empty() ? nullptr : lend(path, *operands[index]));
    values[positionOf(index)] = emit(*operands[index]);
  }
  return values;
}

// A pointer that cannot write only reads its place, unless only `modify` would find the memory.
Value* Emitter::lend(ArrayRef<Step> path, Expr& argument) {
  auto hidesMemory = [&](const Step& step) {
    if (step.kind != Step::Accessor) return step.kind == Step::Force || step.kind == Step::Convert;
    return step.decl->modify || step.dispatch != Dispatch::Direct;
  };
  ConversionExpr* pointer = asReadOnlyPointer(argument);
  if (pointer && pointer->conversion == Conversion::ArrayToPointer) return load(read(path)).value;
  if (!pointer || llvm::any_of(path, hidesMemory)) return modify(path);
  Managed contents = read(path).contents;
  if (contents.value->isAddress) return contents.value;
  return temporary(take(contents), [this](Value* copy) { builder.destroy(copy); });
}

SmallVector<Managed, 2> Emitter::emitValues(ArrayRef<Expr*> arguments) {
  SmallVector<Managed, 2> values(arguments.size());
  for (bool wantsDefaults : {false, true})
    for (auto [value, argument] : llvm::zip(values, arguments))
      if (isa<DefaultArgumentExpr>(withoutConversions(*argument)) == wantsDefaults) value = emit(*argument);
  return values;
}

Managed Emitter::emitDefaultArgument(ParamDecl& param, Substitutions substitutions, Type type) {
  VarDecl* property = sema.memberwiseProperty(param);
  Ref ref = property ? Ref{property->binding, Entry::InitialValue} : Ref{&param, Entry::DefaultArgument};
  return emitValueOf(ref, substitutions, type);
}

Managed Emitter::emitValueOf(Ref ref, Substitutions substitutions, Type type) {
  Expr& value = *lowering.valueOf(ref);
  if (!value.type || value.type->hasError()) return {builder.emit(Opcode::Undef, type)};
  if (isLiteral(value)) return emitLiteral(value, type);
  return coerce(call({ref, substitutions}, {}), type);
}

}  // namespace apus::silgen
