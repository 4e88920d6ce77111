// Scans the instances that are reached, for the functions and types that they bring into the program.
#include "mono/deep/generalise.h"
#include "mono/specialiser.h"

namespace apus::mono {

void Specialiser::reach(Function& function) {
  Instance& instance = instanceOf(function);
  if (instance.isReached) return;
  instance.isReached = true;
  instance.cause = cause;
  reached.push_back(&instance);
  if (Decl* decl = function.ref.decl; decl && decl->name == "_storeClass" && decl->file->module->isLibrary) {
    program.changesClasses = true;
    noteInstancesOf(types.existentialMetatype(types.existential({}, true)));
  }
  if ((!needsPrebuiltBodies() && usePrebuilt(instance)) || !checkExpansion(instance)) return;
  if (prebuilt.increment && prebuilt.increment->isCompiled) {
    nameFunction(instance);
    if (prebuilt.increment->isCompiled(function)) return;
  }
  schedule([this, &instance] {
    if (!build(*instance.function)) return;
    cause.user = &instance;
    sil::Body::Reading reading(instance.function->blocks);
    scan(instance.function->entry());
  });
}

/// Whether scanning `inst` can tell `TypeFlow` anything, or give a type an id.
static bool isTypeSource(const Inst& inst) {
  switch (inst.opcode) {
    case Opcode::AllocRef:
    case Opcode::AllocBox:
    case Opcode::InitExistential:
    case Opcode::IsSubclass: return true;
    case Opcode::Metatype: return isClassMetatype(inst.type);
    case Opcode::Convert: return isa<ExistentialMetatypeType>(inst.type);
    case Opcode::ExistentialPayload: return isAnyObject(inst.type);
    case Opcode::Builtin:
      if (inst.builtin == sil::BuiltinId::Reinterpret || inst.builtin == sil::BuiltinId::LoadRaw)
        return anyWithin(inst.type, [](Type part) { return part->isAnyExistential(); });
      return inst.builtin == sil::BuiltinId::AllocWithTail;
    default: return false;
  }
}

void Specialiser::scan(Block& first) {
  for (Block& block : llvm::make_range(first.getIterator(), first.function->blocks.end()))
    for (Inst& inst : block.insts) {
      if (inst.loc) cause.loc = inst.loc;
      scan(inst);
      if (prebuilt.increment && isTypeSource(inst))
        prebuilt.increment->typeSources.insert({static_cast<unsigned>(inst.opcode), inst.type,
                                                inst.operands.empty() ? nullptr : inst.operand(0)->type,
                                                inst.typeOperand});
    }
}

void Specialiser::scan(Inst& inst) {
  if (deep) generaliser->scan(inst);
  switch (inst.opcode) {
    case Opcode::FunctionRef:
    case Opcode::Once: return reach(*inst.function);
    case Opcode::ClassMethod: return noteClassMethod(inst);
    case Opcode::AllocRef: return noteInstance(inst.type);
    case Opcode::AllocBox: return flow.noteBox(inst.type);
    case Opcode::InitExistential:
      if (!mentionsDeep(inst.operand(0)->type)) records.noteErasure(inst);
      return flow.noteErasure(inst.operand(0)->type, inst.type);
    case Opcode::IsSubclass: testedClasses.insert(inst.typeOperand); return;
    case Opcode::Metatype:
      if (isClassMetatype(inst.type) && !isVariable(inst.type->children[0]))
        flow.noteClassValue(inst.type->children[0]);
      return;
    case Opcode::Convert:
      if (isa<ExistentialMetatypeType>(inst.type)) flow.connect(inst.operand(0)->type, inst.type);
      return;
    case Opcode::ExistentialPayload:
      if (isAnyObject(inst.type)) flow.connect(inst.operand(0)->type, inst.type);
      return;
    case Opcode::Builtin:
      if (inst.builtin == sil::BuiltinId::AllocWithTail) noteTailAllocation(inst);
      if (inst.builtin == sil::BuiltinId::Reinterpret || inst.builtin == sil::BuiltinId::LoadRaw)
        flow.noteForgery(inst.type);
      return;
    default: return;
  }
}

void Specialiser::noteInstance(Type classType) {
  if (mentionsDeep(classType)) {
    classType = deep->shape(classType);
    for (Type level = classType; level; level = types.superclassOf(level))
      if (llvm::any_of(deep->partsOf(deep->shape(level)), hasUnknown))
        return reportDeep("a class that stores or inherits from an associated type that grows without end");
  }
  if (!flow.noteInstance(classType)) return;
  Function* deallocator = &deallocatorOf(classType);
  if (mentionsDeep(classType))
    deallocator = &generaliser->fromSelf({"apus.deallocate", {classType}}, deallocator->type, classType,
                                         [this](Type opened) -> Function& { return deallocatorOf(opened); });
  deallocators[classType] = deallocator;
  reach(*deallocator);
}

Function& Specialiser::deallocatorOf(Type classType) {
  return instance(lowering.declare({classType->nominal(), sil::Entry::Deallocator}), classType->children);
}

void Specialiser::noteTailAllocation(Inst& inst) {
  Value* dynamicClass = inst.operand(0);
  if (!isClassMetatype(dynamicClass->type)) return noteInstance(inst.type);
  if (dynamicClass->as(Opcode::Metatype)) return noteInstance(dynamicClass->type->children[0]);
  noteInstancesOf(dynamicClass->type);
}

void Specialiser::noteInstancesOf(Type metatype) {
  flow.watch(metatype, [this](Type classType) { schedule([this, classType] { noteInstance(classType); }); });
}

}  // namespace apus::mono
