#include "mono/deep/survey.h"

#include "sil/builder.h"

namespace apus::mono {
namespace {

using sil::BuiltinId;
using sil::Opcode;

void spellWithin(Type type, Growth& growth) {
  if (type->children.empty() || !growth.spelled.insert(type).second) return;
  for (Type child : type->children) spellWithin(child, growth);
}

void spellLayout(TypeContext& types, Type type, Growth& growth, DenseSet<Type>& visited) {
  if (isa<BoxType>(type) || !visited.insert(type).second) return;
  spellWithin(type, growth);
  if (isa<TupleType>(type))
    for (Type element : type->children) spellLayout(types, element, growth, visited);
  NominalDecl* decl = type->nominal();
  if (decl && decl->isStruct())
    for (VarDecl* field : types.queries.storedProperties(*decl))
      spellLayout(types, types.fieldType(type, *field), growth, visited);
  if (decl && decl->isEnum())
    for (EnumCaseDecl* enumCase : types.queries.casesOf(*decl))
      if (Type payload = types.caseStorageType(type, *enumCase)) spellLayout(types, payload, growth, visited);
}

void noteBuiltin(Survey& survey, const sil::Inst& inst) {
  switch (inst.builtin) {
    case BuiltinId::Reinterpret: survey.inspected.insert(inst.type); [[fallthrough]];
    case BuiltinId::EnumTag:
    case BuiltinId::IsUnique:
      if (!isa<MetatypeType>(inst.operand(0)->type)) survey.inspected.insert(inst.operand(0)->type);
      return;
    case BuiltinId::Zero:
    case BuiltinId::AllocWithTail: survey.inspected.insert(inst.type); return;
    default: return;
  }
}

}  // namespace

Survey::Survey(Sema& sema, Lowering& lowering, sil::Function& origin) {
  TypeContext& types = sema.types;
  used.insert(origin.type);
  if (origin.signature)
    for (const Requirement& requirement : origin.signature->requirements)
      if (requirement.kind == RequirementKind::SameType)
        used.insert_range(ArrayRef{requirement.subject, requirement.other});
  for (sil::Block& block : origin.blocks)
    for (sil::Inst& inst : block.insts) {
      if (inst.type) used.insert(inst.type);
      used.insert_range(inst.substitutions);
      switch (inst.opcode) {
        // A callee does not know what its caller's requirements make equal, so these types are not reduced.
        case Opcode::FunctionRef:
          used.insert(sil::substituteIn(types, *inst.function, inst.function->type, inst.substitutions));
          break;
        case Opcode::WitnessMethod:
        case Opcode::ClassMethod:
          used.insert(types.substitute(lowering.typeOf(inst.member), inst.substitutions));
          break;
        case Opcode::Struct:
        case Opcode::Enum: takenApart.insert(inst.type); break;
        case Opcode::StructExtract:
        case Opcode::StructElementAddr:
        case Opcode::SwitchEnum: takenApart.insert(inst.operand(0)->type); break;
        case Opcode::CheckedCast: inspected.insert(inst.type->children[0]); [[fallthrough]];
        case Opcode::InitExistential: inspected.insert(inst.operand(0)->type); break;
        case Opcode::ValueMetatype:
          if (isa<ExistentialMetatypeType>(inst.type)) inspected.insert(inst.operand(0)->type);
          break;
        case Opcode::Builtin: noteBuiltin(*this, inst); break;
        default: break;
      }
    }
}

void spell(TypeContext& types, Type type, Growth& growth) {
  bool isAbstract = type->contains(TypeKind::GenericParam) || type->contains(TypeKind::Opened) ||
                    type->contains(TypeKind::Opaque) || type->hasError();
  if (isAbstract || isa<FunctionType, BoxType>(type))
    for (Type child : type->children) spell(types, child, growth);
  DenseSet<Type> visited;
  if (!isAbstract) spellLayout(types, type, growth, visited);
}

}  // namespace apus::mono
