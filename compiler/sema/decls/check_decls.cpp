// Walks over declarations, asking for everything that could be wrong with them.
#include "base/activity.h"
#include "sema/concurrency/concurrency.h"
#include "sema/decls/checks.h"
#include "sema/decls/misplaced_modifiers.h"
#include "sema/decls/wrappers.h"
#include "sema/noncopyable/noncopyable.h"

namespace apus {
namespace {

void checkHead(Sema& sema, Decl& decl) {
  if (isa<PatternBindingDecl>(decl) && decl.isLocal())
    for (VarDecl* variable : cast<PatternBindingDecl>(decl).variables) sema.checkDecl(*variable);
  if (auto* binding = dyn_cast<PatternBindingDecl>(&decl);
      binding && (decl.isMember() || (!decl.parent && !decl.file->topLevelCode)) &&
      binding->variables.empty())
    report(sema, decl.loc, "this declaration names no variable");
  if (decl.isImplicit || isa<PatternBindingDecl>(decl)) return;
  checkAttributes(sema, decl);
  checkIsolation(sema, decl);
  for (ParamDecl* param : paramsOf(decl))
    if (!param->attributes.empty()) checkIsolation(sema, *param);
  if (auto* import = dyn_cast<ImportDecl>(&decl)) return checkImport(sema, *import);
  checkModifiers(sema, decl);
  checkWrittenTypes(sema, decl);
  checkExistentialSpelling(sema, decl);
  if (auto* generic = dyn_cast<GenericDecl>(&decl)) checkGenerics(sema, *generic);
  if (auto* function = dyn_cast<FuncDecl>(&decl)) checkFunction(sema, *function);
  if (auto* enumCase = dyn_cast<EnumCaseDecl>(&decl)) checkEnumCase(sema, *enumCase);
  if (auto* storage = dyn_cast<StorageDecl>(&decl)) checkStorage(sema, *storage);
  if (isa<OperatorDecl, PrecedenceGroupDecl>(decl)) checkOperatorDecl(sema, decl);
  if (auto* container = dyn_cast<ContainerDecl>(&decl)) checkContainer(sema, *container);
  checkRedeclaration(sema, decl);
  if (decl.isLocal()) return;
  checkOverride(sema, decl);
  checkAccess(sema, decl);
}

void checkBodies(Sema& sema, Decl& decl) {
  if (auto* binding = dyn_cast<PatternBindingDecl>(&decl); binding && !binding->isChecked)
    sema.checkBinding(*binding);
  if (isa<FuncDecl, StorageDecl, EnumCaseDecl, TypeAliasDecl>(decl)) sema.typeOf(decl);
  for (ParamDecl* param : paramsOf(decl))
    if (param->defaultValue && !param->defaultValue->type) sema.checkedDefaultValue(*param);
  if (auto* function = dyn_cast<FuncDecl>(&decl)) {
    if (isInitialiser(*function)) rewriteEarlyAssignments(sema, *function);
    expandDiscards(sema, *function);
    sema.checkedBody(*function);
  }
  if (auto* storage = dyn_cast<StorageDecl>(&decl))
    for (FuncDecl* accessor : accessorsOf(*storage)) checkBodies(sema, *accessor);
}

/// Those that a program could start at, the best first.
SmallVector<FuncDecl*, 1> mainMethods(Sema& sema, NominalDecl& nominal) {
  auto givesNothing = [](Type result) { return result->isVoid() || result->hasError(); };
  SmallVector<FuncDecl*, 1> found;
  for (Decl* member : sema.lookupMember(nominal, sema.context.name("main")))
    if (isa<FuncDecl>(member) && member->isStatic() && paramsOf(*member).empty() && !isRequirement(*member) &&
        givesNothing(cast<FunctionType>(sema.typeOf(*member))->result()))
      found.push_back(cast<FuncDecl>(member));
  return found;
}

SmallVector<Decl*, 1> mainTypes(ModuleDecl& module) {
  SmallVector<Decl*, 1> found;
  for (SourceFile* file : module.files)
    for (Decl* decl : file->decls)
      if (isa<ContainerDecl>(decl) && decl->attribute("main")) found.push_back(decl);
  return found;
}

bool runsStatements(const SourceFile* file) {
  return file->topLevelCode &&
         llvm::any_of(file->topLevelCode->body->statements, [](Stmt* each) { return !isa<DeclStmt>(each); });
}

void checkEntryPoint(Sema& sema, ModuleDecl& module) {
  SmallVector<Decl*, 1> types = mainTypes(module);
  for (Decl* decl : types) {
    SourceLoc loc = decl->attribute("main")->loc;
    NominalDecl* nominal = sema.nominalOf(decl);
    SmallVector<FuncDecl*, 1> methods = nominal ? mainMethods(sema, *nominal) : SmallVector<FuncDecl*, 1>();
    if (types.size() > 1)
      report(sema, loc, "a module can have only one '@main' type");
    else if (llvm::any_of(module.files, runsStatements))
      report(sema, loc, "this module starts at its top-level code, so it cannot also have a '@main' type");
    else if (!genericParamsInScope(sema, decl).empty())
      report(sema, loc, "a '@main' type cannot be generic");
    else if (nominal && methods.empty())
      report(sema, loc, "the '@main' type '{0}' needs a 'static func main()'", nominal->name);
    else if (methods.size() > 1 && methods[0]->parent == methods[1]->parent &&
             methods[0]->effects.isAsync != methods[1]->effects.isAsync)
      report(sema, loc, "'{0}' has two 'main()' methods, and nothing says which starts the program",
             nominal->name);
  }
}

}  // namespace

void Sema::checkDecl(Decl& decl) {
  if (!state->checked.insert(&decl)) return;
  Activity activity(context.sources, "checking the declaration", decl.loc);
  if (decl.isLocal()) dropMisplacedModifiers(*this, decl);
  // Whoever checks the enclosing body checks those of local functions and variables.
  if (!decl.isLocal() || decl.isTypeDecl()) checkBodies(*this, decl);
  checkHead(*this, decl);
  auto* container = dyn_cast<ContainerDecl>(&decl);
  if (!container || !nominalOf(container)) return;
  checkConformances(*this, *container);
  for (Decl* member : membersOf(*container)) checkDecl(*member);
}

void Sema::checkModule(ModuleDecl& module) {
  SaveAndRestore checksLibrary(state->checksLibrary, module.isLibrary);
  state->checkedNames.clear();
  size_t checkedBefore = state->checked.size();
  for (SourceFile* file : module.files)
    for (Decl* decl : file->decls) dropMisplacedModifiers(*this, *decl);
  for (SourceFile* file : module.files)
    if (file->topLevelCode) checkedBody(*file->topLevelCode);
  for (SourceFile* file : module.files)
    for (Decl* decl : file->decls) checkDecl(*decl);
  checkEntryPoint(*this, module);
  checkWrittenArguments(*this);
  if (!state->hasSuppression) return;

  SmallVector<Decl*, 0> decls(state->checked.getArrayRef().drop_front(checkedBefore));
  for (SourceFile* file : module.files)
    if (file->topLevelCode) decls.push_back(file->topLevelCode);
  checkNoncopyableUses(*this, decls);
}

FuncDecl* Sema::entryPoint(ModuleDecl& module) {
  for (Decl* decl : mainTypes(module))
    if (NominalDecl* nominal = nominalOf(decl)) {
      SmallVector<FuncDecl*, 1> methods = mainMethods(*this, *nominal);
      return methods.empty() ? nullptr : methods.front();
    }
  for (SourceFile* file : module.files)
    if (file->topLevelCode) return file->topLevelCode;
  return nullptr;
}

StringRef kindName(const Decl& decl) {
  switch (decl.kind) {
    case DeclKind::Var:
      if (!decl.isMember()) return cast<VarDecl>(decl).isLet ? "constant" : "variable";
      return decl.isStatic() ? "static property" : "property";
    case DeclKind::Func:
      if (isInitialiser(decl)) return "initializer";
      if (!decl.isMember()) return "function";
      return decl.has(Modifier::Class) ? "class method"
             : decl.isStatic()         ? "static method"
                                       : "instance method";
    case DeclKind::Subscript: return "subscript";
    case DeclKind::EnumCase: return "enum case";
    case DeclKind::TypeAlias: return "type alias";
    case DeclKind::AssociatedType: return "associated type";
    case DeclKind::Extension: return "extension";
    case DeclKind::Struct: return "struct";
    case DeclKind::Enum: return "enum";
    case DeclKind::Class: return "class";
    case DeclKind::Protocol: return "protocol";
    default: return "declaration";
  }
}

SmallVector<TypeRepr*, 4> signatureReprs(const Decl& decl) {
  SmallVector<TypeRepr*, 4> reprs;
  for (ParamDecl* param : paramsOf(decl)) reprs.push_back(param->typeRepr);
  const auto* alias = dyn_cast<TypeAliasDecl>(&decl);
  reprs.push_back(alias ? alias->underlying : resultReprOf(decl));
  llvm::erase(reprs, nullptr);
  return reprs;
}

}  // namespace apus
