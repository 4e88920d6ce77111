#include "sil/symbol.h"

#include "types/mangling.h"

namespace apus::sil {
namespace {

void addBinding(Mangler& mangler, PatternBindingDecl& binding, StringRef suffix) {
  mangler.addContextOf(binding);
  for (VarDecl* variable : binding.variables) {
    mangler.addName(*variable);
    mangler.add("_");
  }
  if (binding.variables.empty()) mangler.add("y");
  mangler.add(suffix);
}

void addDefaultArgument(Mangler& mangler, ParamDecl& param) {
  Decl& owner = *param.parent;
  ArrayRef<ParamDecl*> params;
  if (auto* function = dyn_cast<FuncDecl>(&owner)) params = function->params;
  if (auto* subscript = dyn_cast<SubscriptDecl>(&owner)) params = subscript->params;
  if (auto* enumCase = dyn_cast<EnumCaseDecl>(&owner)) params = enumCase->params;
  if (auto* function = dyn_cast<FuncDecl>(&owner); function && function->funcKind == FuncKind::Init)
    mangler.addInitialiser(*function, false);
  else
    mangler.addEntity(owner);
  mangler.add("fA");
  mangler.addIndex(llvm::find(params, &param) - params.begin());
}

void addRef(Mangler& mangler, Ref ref) {
  auto addOfClass = [&](StringRef code) {
    mangler.addNominal(cast<NominalDecl>(isa<NominalDecl>(ref.decl) ? *ref.decl : *ref.decl->parent));
    mangler.add(code);
  };
  switch (ref.entry) {
    case Entry::Func: return mangler.addEntity(*ref.decl);
    case Entry::Allocator: return mangler.addInitialiser(cast<FuncDecl>(*ref.decl), true);
    case Entry::Initializer: return mangler.addInitialiser(cast<FuncDecl>(*ref.decl), false);
    case Entry::Getter: return mangler.addStorage(cast<StorageDecl>(*ref.decl), "g");
    case Entry::Setter: return mangler.addStorage(cast<StorageDecl>(*ref.decl), "s");
    case Entry::Read: return mangler.addStorage(cast<StorageDecl>(*ref.decl), "r");
    case Entry::Modify: return mangler.addStorage(cast<StorageDecl>(*ref.decl), "M");
    case Entry::Addressor: return mangler.addStorage(cast<StorageDecl>(*ref.decl), "au");
    case Entry::Destroyer: return addOfClass("fd");
    case Entry::Deallocator: return addOfClass("fD");
    case Entry::DefaultArgument: return addDefaultArgument(mangler, cast<ParamDecl>(*ref.decl));
    case Entry::InitialValue:
      mangler.addEntity(*cast<PatternBindingDecl>(*ref.decl).variables.front());
      return mangler.add("fi");
    case Entry::GlobalInit: return addBinding(mangler, cast<PatternBindingDecl>(*ref.decl), "WZ");
  }
}

void addSpecialisation(Mangler& mangler, Substitutions substitutions) {
  if (substitutions.empty()) return;
  mangler.addTypeList(substitutions);
  mangler.add("Tg5");
}

bool isTopLevelCode(Ref ref) {
  auto* function = dyn_cast<FuncDecl>(ref.decl);
  return function && function->funcKind == FuncKind::TopLevel;
}

std::string mangle(Sema& sema, function_ref<void(Mangler&)> addBody, StringRef suffix = "") {
  Mangler mangler(sema.types);
  addBody(mangler);
  mangler.add(suffix);
  return mangler.take();
}

}  // namespace

StringRef symbolName(Sema& sema, Function& function) {
  if (!function.name.empty()) return function.name;
  if (!function.ref) internalError("a function has neither a declaration nor a name");
  if (isTopLevelCode(function.ref)) return function.name = symbolName(sema, function.ref);
  return function.name = mangle(sema, [&](Mangler& mangler) {
           addRef(mangler, function.ref);
           if (function.isThunk) mangler.add("TA");
           addSpecialisation(mangler, function.specialisedFor);
         });
}

std::string symbolName(Sema& sema, Ref ref) {
  if (isTopLevelCode(ref)) return "main";
  return mangle(sema, [&](Mangler& mangler) { addRef(mangler, ref); });
}

std::string specialisedSymbol(Sema& sema, StringRef name, Substitutions substitutions) {
  Mangler mangler(sema.types, name);
  addSpecialisation(mangler, substitutions);
  return mangler.take();
}

std::string witnessThunkSymbol(Sema& sema, Type conforming, Ref requirement) {
  auto addBody = [&](Mangler& mangler) {
    mangler.addConformance(conforming, *sema.nominalOf(requirement.decl->parent));
    addRef(mangler, requirement);
  };
  return mangle(sema, addBody, "TW");
}

std::string vtableThunkSymbol(Sema& sema, Ref implementation, Ref base) {
  auto addBody = [&](Mangler& mangler) {
    addRef(mangler, implementation);
    addRef(mangler, base);
  };
  return mangle(sema, addBody, "TV");
}

std::string globalSymbol(Sema& sema, VarDecl& variable) {
  return mangle(sema, [&](Mangler& mangler) { mangler.addEntity(variable); });
}

std::string onceTokenSymbol(Sema& sema, PatternBindingDecl& binding) {
  return mangle(sema, [&](Mangler& mangler) { addBinding(mangler, binding, "Wz"); });
}

std::string metadataSymbol(Sema& sema, Type type) { return typeSymbol(sema, type, "N"); }

std::string descriptorSymbol(Sema& sema, NominalDecl& nominal) {
  return mangle(
      sema, [&](Mangler& mangler) { mangler.addNominal(nominal); }, nominal.isProtocol() ? "Mp" : "Mn");
}

std::string witnessTableSymbol(Sema& sema, Type conforming, NominalDecl& protocol) {
  return mangle(sema, [&](Mangler& mangler) { mangler.addConformance(conforming, protocol); }, "WP");
}

std::string typeSymbol(Sema& sema, Type type, StringRef suffix) {
  return mangle(sema, [&](Mangler& mangler) { mangler.addType(type); }, suffix);
}

}  // namespace apus::sil
