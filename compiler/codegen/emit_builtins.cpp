// The functions of library/Builtin.
#include "codegen/function_emitter.h"

namespace apus {
namespace {

using sil::BuiltinId;
namespace intrinsic = llvm::Intrinsic;
using Instruction = llvm::Instruction;
using Predicate = llvm::CmpInst::Predicate;

template <class Operation>
struct Row {
  BuiltinId builtin;
  Operation operation;
};

template <class Operation, size_t Count>
std::optional<Operation> lookUp(const Row<Operation> (&table)[Count], BuiltinId builtin) {
  for (const Row<Operation>& row : table)
    if (row.builtin == builtin) return row.operation;
  return std::nullopt;
}

constexpr Row<Instruction::BinaryOps> binaryOperations[] = {
    {BuiltinId::Add, Instruction::Add},   {BuiltinId::Sub, Instruction::Sub},
    {BuiltinId::Mul, Instruction::Mul},   {BuiltinId::Sdiv, Instruction::SDiv},
    {BuiltinId::Udiv, Instruction::UDiv}, {BuiltinId::Srem, Instruction::SRem},
    {BuiltinId::Urem, Instruction::URem}, {BuiltinId::And, Instruction::And},
    {BuiltinId::Or, Instruction::Or},     {BuiltinId::Xor, Instruction::Xor},
    {BuiltinId::Shl, Instruction::Shl},   {BuiltinId::Ashr, Instruction::AShr},
    {BuiltinId::Lshr, Instruction::LShr}, {BuiltinId::Fadd, Instruction::FAdd},
    {BuiltinId::Fsub, Instruction::FSub}, {BuiltinId::Fmul, Instruction::FMul},
    {BuiltinId::Fdiv, Instruction::FDiv}, {BuiltinId::Frem, Instruction::FRem},
};

constexpr Row<Predicate> comparisons[] = {
    {BuiltinId::CmpEq, Predicate::ICMP_EQ},    {BuiltinId::CmpNe, Predicate::ICMP_NE},
    {BuiltinId::CmpSlt, Predicate::ICMP_SLT},  {BuiltinId::CmpSle, Predicate::ICMP_SLE},
    {BuiltinId::CmpUlt, Predicate::ICMP_ULT},  {BuiltinId::CmpUle, Predicate::ICMP_ULE},
    {BuiltinId::FcmpOeq, Predicate::FCMP_OEQ}, {BuiltinId::FcmpOlt, Predicate::FCMP_OLT},
    {BuiltinId::FcmpOle, Predicate::FCMP_OLE},
};

constexpr Row<Instruction::CastOps> conversions[] = {
    {BuiltinId::Sitofp, Instruction::SIToFP},
    {BuiltinId::Uitofp, Instruction::UIToFP},
    {BuiltinId::Fptosi, Instruction::FPToSI},
    {BuiltinId::Fptoui, Instruction::FPToUI},
};

constexpr Row<intrinsic::ID> intrinsics[] = {
    {BuiltinId::SaddWithOverflow, intrinsic::sadd_with_overflow},
    {BuiltinId::UaddWithOverflow, intrinsic::uadd_with_overflow},
    {BuiltinId::SsubWithOverflow, intrinsic::ssub_with_overflow},
    {BuiltinId::UsubWithOverflow, intrinsic::usub_with_overflow},
    {BuiltinId::SmulWithOverflow, intrinsic::smul_with_overflow},
    {BuiltinId::UmulWithOverflow, intrinsic::umul_with_overflow},
    {BuiltinId::Ctlz, intrinsic::ctlz},
    {BuiltinId::Cttz, intrinsic::cttz},
    {BuiltinId::Ctpop, intrinsic::ctpop},
    {BuiltinId::Bswap, intrinsic::bswap},
    {BuiltinId::Fabs, intrinsic::fabs},
    {BuiltinId::Sqrt, intrinsic::sqrt},
    {BuiltinId::Floor, intrinsic::floor},
    {BuiltinId::Ceil, intrinsic::ceil},
    {BuiltinId::Trunc, intrinsic::trunc},
    {BuiltinId::Round, intrinsic::round},
    {BuiltinId::Rint, intrinsic::rint},
    {BuiltinId::Fma, intrinsic::fma},
};

}  // namespace

Parts FunctionEmitter::emitBuiltin(const sil::Inst& inst) {
  auto argument = [&](unsigned index) { return scalarOf(inst.operand(index)); };
  auto raw = [&](unsigned index) { return Address{.pointer = argument(index), .isRaw = true}; };
  const Shape& shape = shapeOf(&inst);
  switch (inst.builtin) {
    case BuiltinId::Reinterpret: return emitReinterpret(inst);
    case BuiltinId::EnumTag: return {emitEnumTag(inst.operand(0))};
    case BuiltinId::Zero: return builder.constant(shape, APInt(shape.layout.size * 8, 0));
    case BuiltinId::OffsetBytes: return {builder.CreatePtrAdd(argument(0), argument(1))};
    case BuiltinId::OffsetElements: {
      uint64_t stride = generator.layouts.of(inst.substitutions[0]).stride();
      return {builder.CreateInBoundsGEP(llvm::ArrayType::get(builder.getInt8Ty(), stride), argument(0),
                                        argument(1))};
    }
    case BuiltinId::LoadRaw: {
      Parts value = builder.load(shape, raw(0));
      builder.count(Counting::Retain, shape, value);
      return value;
    }
    case BuiltinId::StoreRaw:
      builder.store(shapeOf(inst.operand(0)), partsOf(inst.operand(0)), raw(1));
      return {};
    case BuiltinId::Memcpy: builder.CreateMemCpy(argument(0), {}, argument(1), {}, argument(2)); return {};
    case BuiltinId::Memmove: builder.CreateMemMove(argument(0), {}, argument(1), {}, argument(2)); return {};
    case BuiltinId::Memset: builder.CreateMemSet(argument(0), argument(1), argument(2), {}); return {};

    case BuiltinId::AllocWithTail: return {emitAllocWithTail(inst)};
    case BuiltinId::EmptyStorage: return {generator.file.emptyStorage()};
    case BuiltinId::IsUnique: return {emitIsUnique(inst.operand(0))};
    case BuiltinId::Retain:
    case BuiltinId::Release:
      builder.count(inst.builtin == BuiltinId::Retain ? Counting::Retain : Counting::Release,
                    shapeOf(inst.operand(0)), partsOf(inst.operand(0)));
      return {};
    default: return emitArithmetic(inst);
  }
}

Parts FunctionEmitter::emitArithmetic(const sil::Inst& inst) {
  Parts arguments;
  for (const sil::Use& operand : inst.operands) arguments.push_back(scalarOf(operand.value));
  llvm::Type* type = shapeOf(&inst).pieces[0].type;

  if (auto operation = lookUp(binaryOperations, inst.builtin)) {
    if (Instruction::isShift(*operation))
      arguments[1] = builder.CreateAnd(arguments[1], type->getIntegerBitWidth() - 1);
    return {builder.CreateBinOp(*operation, arguments[0], arguments[1])};
  }
  if (auto predicate = lookUp(comparisons, inst.builtin))
    return {builder.CreateCmp(*predicate, arguments[0], arguments[1])};
  if (auto conversion = lookUp(conversions, inst.builtin))
    return {builder.CreateCast(*conversion, arguments[0], type)};
  if (auto id = lookUp(intrinsics, inst.builtin)) {
    if (id == intrinsic::bswap && type->isIntegerTy(8)) return arguments;
    if (id == intrinsic::ctlz || id == intrinsic::cttz) arguments.push_back(builder.getFalse());
    llvm::Value* result = builder.CreateIntrinsic(*id, {type}, arguments);
    if (!result->getType()->isStructTy()) return {result};
    return {builder.CreateExtractValue(result, 0), builder.CreateExtractValue(result, 1)};
  }

  bool isOptimising = generator.options.isOptimising();
  switch (inst.builtin) {
    case BuiltinId::Sresize: return {builder.CreateSExtOrTrunc(arguments[0], type)};
    case BuiltinId::Uresize: return {builder.CreateZExtOrTrunc(arguments[0], type)};
    case BuiltinId::Fresize: return {builder.CreateFPCast(arguments[0], type)};
    case BuiltinId::Select: {
      llvm::Value* choice = builder.CreateSelect(arguments[0], arguments[1], arguments[2]);
      if (auto* select = dyn_cast<llvm::SelectInst>(choice))
        select->setMetadata(llvm::LLVMContext::MD_unpredictable, llvm::MDNode::get(builder.getContext(), {}));
      return {choice};
    }
    case BuiltinId::Fneg: return {builder.CreateFNeg(arguments[0])};
    case BuiltinId::AssumeNonNegative:
      return {isOptimising ? emitAssumeNonNegative(arguments[0]) : arguments[0]};
    case BuiltinId::Likely:
    case BuiltinId::Unlikely:
      if (!isOptimising) return arguments;
      return {builder.CreateIntrinsic(intrinsic::expect, {type},
                                      {arguments[0], builder.getInt1(inst.builtin == BuiltinId::Likely)})};
    default: internalError("builtin '" + sil::builtinName(inst.builtin) + "' reached code generation");
  }
}

llvm::Value* FunctionEmitter::emitAssumeNonNegative(llvm::Value* value) {
  unsigned width = value->getType()->getIntegerBitWidth();
  // A range costs the optimiser less than an assumption, but holds from the load on.
  auto* load = dyn_cast<llvm::LoadInst>(value);
  if (load && load->getParent() == builder.GetInsertBlock()) {
    llvm::MDBuilder nodes(builder.getContext());
    load->setMetadata(llvm::LLVMContext::MD_range,
                      nodes.createRange(APInt(width, 0), APInt::getSignMask(width)));
  } else if (!isa<llvm::Constant>(value)) {
    builder.CreateAssumption(builder.CreateIsNotNeg(value));
  }
  return value;
}

llvm::Value* FunctionEmitter::emitIsUnique(const sil::Value* address) {
  const Shape& shape = shapeOf(address);
  NominalDecl* nominal = address->type->nominal();
  bool mayHaveSideTable = generator.facts.hasWeakReferences && !(nominal && isInLibrary(*nominal));
  bool isPlain = shape.layout.kind == LayoutKind::Strong && !mayHaveSideTable;
  return builder.callRuntime(isPlain ? Runtime::IsUniqueStorage : Runtime::IsUnique,
                             builder.pointerAt(shape, valueOrContents(address), 0));
}

llvm::Value* FunctionEmitter::emitEnumTag(const sil::Value* value) {
  const Shape& shape = shapeOf(value);
  llvm::Value* rank = builder.CreateZExt(builder.caseRank(shape, partsOf(value)), builder.getInt64Ty());
  SmallVector<uint64_t> indices(shape.layout.enumeration.cases.size());
  for (auto [index, entry] : llvm::enumerate(shape.layout.enumeration.cases)) indices[entry.rank] = index;
  if (llvm::is_sorted(indices)) return rank;
  llvm::Constant* contents = llvm::ConstantDataArray::get(builder.getContext(), indices);
  llvm::GlobalVariable* table = generator.file.createGlobal(contents->getType(), "case_indices", wordSize);
  table->setInitializer(contents);
  table->setConstant(true);
  return builder.loadConstant(rank->getType(), builder.CreateInBoundsGEP(rank->getType(), table, rank), 0);
}

Parts FunctionEmitter::emitReinterpret(const sil::Inst& inst) {
  const sil::Value* operand = inst.operand(0);
  const Shape& shape = shapeOf(&inst);
  // A metatype with one value holds nothing, but its bits are those of any other.
  bool isThin = isa<MetatypeType>(operand->type) && shapeOf(operand).isEmpty();
  Parts value = isThin ? builder.reinterpret(generator.shapeOf(generator.types.rawPointer()),
                                             metadataIn(operand), shape)
                       : builder.reinterpret(shapeOf(operand), partsOf(operand), shape);
  builder.count(Counting::Retain, shape, value);
  return value;
}

}  // namespace apus
