#include "opt/location.h"

namespace apus::opt {

bool hasExclusiveParameters(const Function& function) {
  Decl* decl = function.ref.decl;
  if (!decl) return false;
  auto* body = dyn_cast<FuncDecl>(decl);
  return !decl->isLocal() && (!body || body->funcKind != FuncKind::Closure);
}

Location::Location(Value* address) : root(address) {
  while (Inst* projection = instIf(root, isAddressProjection)) {
    if (isElementAddress(*projection))
      path.push_back(projection->index);
    else if (projection->opcode != Opcode::BeginAccess)
      path.clear();
    root = projection->operand(0);
  }
  std::ranges::reverse(path);
  auto classify = [&](Kind found, const void* common) {
    kind = found;
    family = common;
  };
  auto* inst = dyn_cast<Inst>(root);
  if (!inst) {
    bool isExclusive = isParameter(*root) && hasExclusiveParameters(*root->block->function);
    classify(isExclusive ? Kind::Local : Kind::Captured, root);
    return;
  }
  switch (inst->opcode) {
    case Opcode::AllocStack: classify(Kind::Local, root); break;
    case Opcode::RefElementAddr: classify(Kind::Field, inst->decl); break;
    case Opcode::GlobalAddr: classify(Kind::Global, inst->decl); break;
    case Opcode::ProjectBox: classify(Kind::Box, inst->operand(0)->type); break;
    case Opcode::PointerToAddress: classify(Kind::Raw, inst->type); break;
    default: classify(Kind::Captured, root);
  }
}

bool Location::isConstant() const {
  if (Value* holder = kind == Kind::Raw ? owner() : nullptr; holder && isStorageClass(holder->type)) {
    while (Inst* projection = instIf(holder, isProjection)) holder = projection->operand(0);
    // The library changes bare buffers that it has only borrowed.
    if (isStorageClass(holder->type)) return false;
    Inst* load = holder->as(Opcode::LoadCopy);
    return load ? Location(load->operand(0)).isConstant() : isBorrowedParameter(*holder);
  }
  if (kind != Kind::Field && kind != Kind::Global) return false;
  auto* variable = dyn_cast<VarDecl>(cast<Inst>(root)->decl);
  return variable && variable->isLet;
}

bool Location::overlaps(const Location& other) const {
  auto mayBeCaptured = [](Kind each) { return each == Kind::Captured || each == Kind::Box; };
  if (family != other.family)
    return mayBeCaptured(kind) && mayBeCaptured(other.kind) && (kind != Kind::Box || other.kind != Kind::Box);
  auto [mine, theirs] = std::ranges::mismatch(path, other.path);
  return mine == path.end() || theirs == other.path.end();
}

Value* Location::owner() const {
  if (kind == Kind::Field || kind == Kind::Box) return cast<Inst>(root)->operand(0);
  if (kind != Kind::Raw) return nullptr;
  Value* pointer = cast<Inst>(root)->operand(0);
  while (asBuiltin(pointer, BuiltinId::OffsetBytes) || asBuiltin(pointer, BuiltinId::OffsetElements))
    pointer = cast<Inst>(pointer)->operand(0);
  Inst* bits = asBuiltin(pointer, BuiltinId::Reinterpret);
  return bits && bits->operand(0)->type->isClass() ? bits->operand(0) : nullptr;
}

}  // namespace apus::opt
