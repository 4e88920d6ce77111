// Walks over declarations, asking for everything that could be wrong with them.
#include "sema/decls/checks.h"

namespace apus {
namespace {

void checkCallable(Sema& sema, Decl& decl) {
  sema.typeOf(decl);
  for (ParamDecl* param : paramsOf(decl))
    if (param->defaultValue && !param->defaultValue->type) sema.checkedDefaultValue(*param);
}

void checkAccessors(Sema& sema, StorageDecl& storage) {
  for (FuncDecl* accessor :
       {storage.getter, storage.setter, storage.read, storage.modify, storage.willSet, storage.didSet}) {
    if (!accessor) continue;
    sema.typeOf(*accessor);
    sema.checkedBody(*accessor);
  }
}

void checkBodies(Sema& sema, Decl& decl) {
  if (auto* binding = dyn_cast<PatternBindingDecl>(&decl); binding && !binding->isChecked)
    sema.checkBinding(*binding);
  if (isa<FuncDecl, SubscriptDecl, EnumCaseDecl>(decl)) checkCallable(sema, decl);
  if (isa<VarDecl, TypeAliasDecl>(decl)) sema.typeOf(decl);
  if (auto* storage = dyn_cast<StorageDecl>(&decl)) checkAccessors(sema, *storage);
  if (auto* function = dyn_cast<FuncDecl>(&decl)) sema.checkedBody(*function);
}

}  // namespace

void Sema::checkDecl(Decl& decl) {
  if (!state->checked.insert(&decl).second) return;
  if (!decl.isLocal() || decl.isTypeDecl()) checkBodies(*this, decl);
  if (auto* container = dyn_cast<ContainerDecl>(&decl); container && nominalOf(container))
    for (Decl* member : membersOf(*container)) checkDecl(*member);
}

void Sema::checkModule(ModuleDecl& module) {
  state->checksLibrary |= module.isLibrary;
  for (SourceFile* file : module.files)
    if (file->topLevelCode) checkedBody(*file->topLevelCode);
  for (SourceFile* file : module.files)
    for (Decl* decl : file->decls) checkDecl(*decl);
}

FuncDecl* Sema::entryPoint(ModuleDecl& module) {
  for (SourceFile* file : module.files) {
    for (Decl* decl : file->decls) {
      NominalDecl* nominal = decl->attribute("main") ? nominalOf(decl) : nullptr;
      if (!nominal) continue;
      for (Decl* member : lookupMember(*nominal, context.name("main")))
        if (isa<FuncDecl>(member) && member->isStatic() && paramsOf(*member).empty() &&
            !isRequirement(*member))
          return cast<FuncDecl>(member);
    }
  }
  for (SourceFile* file : module.files)
    if (file->topLevelCode) return file->topLevelCode;
  return nullptr;
}

}  // namespace apus
