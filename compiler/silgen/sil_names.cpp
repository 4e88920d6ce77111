#include "silgen/sil_names.h"

#include "sil/print_parts.h"
#include "sil/symbol.h"

namespace apus::silgen {

Symbols::Symbols(Lowering& lowering, ArrayRef<ModuleDecl*> modules, const sil::Program* program)
    : lowering(lowering) {
  if (program) {
    for (const auto& function : program->functions)
      functions[sil::symbolName(lowering.sema, *function)].push_back(function.get());
    return;
  }
  unindexed = modules;
  for (sil::Function& function : lowering.allFunctions())
    functions[sil::symbolName(lowering.sema, function)].push_back(&function);
}

void Symbols::index(ArrayRef<Decl*> decls) {
  for (Decl* decl : decls) {
    if (decl->kind == DeclKind::Protocol || decl->attribute("_builtin")) continue;
    if (auto* container = dyn_cast<ContainerDecl>(decl)) index(lowering.sema.membersOf(*container));
    for (sil::Ref entry : lowering.entriesOf(*decl))
      undeclared[sil::symbolName(lowering.sema, entry)] = entry;
  }
}

ArrayRef<sil::Function*> Symbols::find(StringRef symbol) {
  SmallVector<sil::Function*, 1>& found = functions[symbol];
  while (found.empty()) {
    if (sil::Ref ref = undeclared.lookup(symbol))
      found.push_back(&lowering.declare(ref));
    else if (unindexed.empty())
      break;
    else
      for (SourceFile* file : unindexed.consume_front()->files) index(file->decls);
  }
  return found;
}

FunctionScope::FunctionScope(Sema& sema, sil::Function& lowered) : sema(sema) {
  add(lowered.type);
  if (lowered.signature)
    for (Type param : lowered.signature->params) add(param);
  for (Type opened : lowered.opened) add(opened);
  for (sil::Block& block : lowered.blocks) {
    for (sil::Value* argument : block.arguments) add(argument->type);
    for (sil::Inst& inst : block.insts) {
      for (Type type : {inst.type, inst.typeOperand}) add(type);
      for (Type type : inst.substitutions) add(type);
      if (inst.decl)
        add(inst.decl);
      else if (inst.opcode != sil::Opcode::FunctionRef)
        add(inst.member.decl);
    }
  }
}

void FunctionScope::add(Type type) {
  if (!type || !seen.insert(type).second) return;
  for (Type child : type->children) add(child);
  add(type->nominal());
  if (const auto* existential = dyn_cast<ExistentialType>(type))
    for (Decl* protocol : existential->protocols) add(protocol);
  if (isa<GenericParamType, OpaqueType, OpenedType, DynamicSelfType>(type))
    abstractTypes[message("{0}", sil::spelledExactly(sema, type))].insert(type);
}

void FunctionScope::add(Decl* decl) {
  if (!decl) return;
  auto* nominal = dyn_cast<NominalDecl>(decl);
  // A nested protocol is printed without what it is in.
  if (nominal && (!decl->isMember() || nominal->isProtocol())) types[decl->name.text()].insert(decl);
  if (decl->isMember()) return add(sema.nominalOf(decl->parent));
  if (!nominal) (decl->isLocal() ? locals : globals)[decl->name.text()].insert(decl);
}

}  // namespace apus::silgen
