// The mangling of declarations and their contexts.
#include "types/mangling.h"

#include "llvm/Support/MD5.h"
#include "llvm/Support/Path.h"
#include "syntax/ast.h"

namespace apus {
namespace {

bool isStandardModule(const ModuleDecl& module) { return module.isLibrary && module.name == "Swift"; }

/// The letter that stands for one of the library's commonest types, or zero.
char standardLetter(const NominalDecl& nominal) {
  if (nominal.parent || !isStandardModule(*nominal.file->module)) return 0;
  static constexpr std::pair<StringRef, char> letters[] = {
#include "types/mangling_letters.def"
  };
  for (auto [name, letter] : letters)
    if (nominal.name == name) return letter;
  return 0;
}

bool isPrivate(const Decl& decl) {
  if (decl.access == Access::Unwritten)
    return isa_and_nonnull<ExtensionDecl>(decl.parent) && isPrivate(*decl.parent);
  return decl.access <= Access::FilePrivate;
}

/// Whether its name must say which file it is in: one that is inside something private or local need not.
bool isOutermostPrivate(Queries& queries, const Decl& decl) {
  if (!isPrivate(decl)) return false;
  for (const Decl* outer = &decl; outer; outer = queries.nominalOf(outer->parent))
    if (outer->isLocal() || (outer != &decl && isPrivate(*outer))) return false;
  return true;
}

/// A closure's type as its symbol shows it.
const FunctionType& typeOfClosure(TypeContext& types, FuncDecl& closure) {
  SmallVector<Type, 4> params;
  SmallVector<ParamFlags, 4> flags;
  for (const ParamDecl* param : closure.params) {
    params.push_back(param->type);
    flags.push_back({.isInOut = param->passing == Passing::InOut});
  }
  const auto* lowered = cast_or_null<FunctionType>(closure.closureType);
  return *types.function(params, flags, lowered ? lowered->result() : types.voidType(),
                         {.isAsync = closure.effects.isAsync, .throws = closure.effects.throws});
}

StringRef accessorCode(FuncKind kind) {
  switch (kind) {
    case FuncKind::Getter: return "g";
    case FuncKind::Setter: return "s";
    case FuncKind::Read: return "r";
    case FuncKind::Modify: return "M";
    case FuncKind::WillSet: return "w";
    default: return "W";
  }
}

}  // namespace

void Mangler::addModule(const ModuleDecl& module) {
  if (isStandardModule(module)) return add("s");
  addIdentifier(module.name.text());
}

void Mangler::addContextOf(Decl& decl) {
  Decl* parent = decl.parent;
  auto* function = dyn_cast_or_null<FuncDecl>(parent);
  if (!parent || (function && function->funcKind == FuncKind::TopLevel)) return addModule(*decl.file->module);
  if (auto* nominal = dyn_cast<NominalDecl>(parent)) return addNominal(*nominal);
  if (auto* extension = dyn_cast<ExtensionDecl>(parent)) return addExtension(*extension);
  if (isa<PatternBindingDecl>(parent)) return addContextOf(*parent);
  addEntity(*parent);
}

void Mangler::addExtension(ExtensionDecl& extension) {
  NominalDecl& nominal = *queries.nominalOf(&extension);
  addNominal(nominal);
  const ModuleDecl& module = *extension.file->module;
  if (!nominal.isProtocol() && &module == nominal.file->module && requirementsAddedBy(extension).empty())
    return;
  addModule(module);
  addGenericSignature(extension);
  add("E");
}

void Mangler::addNominal(NominalDecl& nominal) {
  if (char letter = standardLetter(nominal)) return addStandard(letter);
  if (addIfSeen(&nominal)) return;
  addContextOf(nominal);
  addName(nominal);
  add(nominal.isStruct() ? "V" : nominal.isEnum() ? "O" : nominal.isClass() ? "C" : "P");
  remember(&nominal);
}

void Mangler::addProtocolName(NominalDecl& protocol) {
  if (char letter = standardLetter(protocol)) return addStandard(letter);
  addContextOf(protocol);
  addName(protocol);
}

void Mangler::addConformance(Type conforming, NominalDecl& protocol) {
  addType(conforming);
  addProtocolName(protocol);
  NominalDecl* nominal = conforming->nominal();
  Conformance* conformance = nominal ? queries.conformanceOf(*nominal, protocol) : nullptr;
  Decl& context = conformance ? *conformance->context : protocol;
  addModule(*context.file->module);
  if (isa<ExtensionDecl>(context)) addGenericSignature(context);
}

void Mangler::addName(Decl& decl) {
  auto* function = dyn_cast<FuncDecl>(&decl);
  if (function && function->isOperator)
    addOperator(decl.name.text(), decl.has(Modifier::Prefix) ? 'p' : decl.has(Modifier::Postfix) ? 'P' : 'i');
  else
    addIdentifier(decl.name ? decl.name.text() : "_");
  if (!decl.isLocal()) return addFileDiscriminator(decl, "LL");
  add("L");
  addIndex(localDiscriminator(decl));
}

void Mangler::addFileDiscriminator(const Decl& decl, StringRef code) {
  if (!isOutermostPrivate(queries, decl)) return;
  llvm::MD5 hash;
  hash.update(decl.file->module->name.text());
  hash.update(llvm::sys::path::filename(decl.file->buffer->path));
  addIdentifier(types.context.name("_" + hash.final().digest().str().upper()).text());
  add(code);
}

// Users' locals are numbered as they are first named, which for printed SIL is source order. The library's
// need the same names in every program, whichever of them it reaches, so they go by where they are.
unsigned Mangler::localDiscriminator(const Decl& decl) {
  auto [entry, isNew] = types.localDiscriminators.try_emplace(&decl);
  if (!isNew) return entry->second;
  const Decl* scope = decl.parent;
  auto* function = dyn_cast_or_null<FuncDecl>(scope);
  if (!scope || isa<ContainerDecl, PatternBindingDecl>(scope) ||
      (function && function->funcKind == FuncKind::TopLevel))
    scope = nullptr;
  unsigned first = 0;
  if (isInLibrary(decl) && decl.loc) first = decl.loc.offset - decl.file->buffer->start.offset;
  return entry->second =
             first + types.localCounts[{scope, decl.name, first * 2 + (decl.isImplicit ? 1 : 0)}]++;
}

void Mangler::addEntity(Decl& decl) {
  if (auto* storage = dyn_cast<StorageDecl>(&decl)) return addStorage(*storage, "p");
  if (auto* enumCase = dyn_cast<EnumCaseDecl>(&decl)) return addEnumCase(*enumCase);
  auto& function = cast<FuncDecl>(decl);
  if (function.isAccessor())
    return addStorage(cast<StorageDecl>(*decl.parent), accessorCode(function.funcKind));
  if (function.funcKind == FuncKind::Init)
    return addInitialiser(function,
                          !queries.nominalOf(decl.parent)->isClass() || decl.has(Modifier::Convenience));
  addContextOf(decl);
  if (function.funcKind == FuncKind::Deinit) return add("fd");
  addFunction(function);
}

void Mangler::addFunction(FuncDecl& function) {
  SaveAndRestore<Decl*> inside(current, &function);
  if (function.funcKind == FuncKind::Closure) {
    // The name of a type that is declared in the closure has the closure's own in it.
    auto isInside = [&](Type part) {
      Decl* scope = part->nominal();
      while (scope && scope != &function) scope = scope->parent;
      return scope != nullptr;
    };
    const FunctionType& type = typeOfClosure(types, function);
    addFunctionType(anyWithin(&type, isInside) ? *types.function({}, {}, types.voidType()) : type);
    add(function.isImplicit ? "fu" : "fU");
    return addIndex(localDiscriminator(function));
  }
  addName(function);
  addLabels(function.params);
  addSignature(*cast<FunctionType>(queries.typeOf(function)), function.params);
  addGenericSignature(function);
  add(function.isStatic() ? "FZ" : "F");
}

void Mangler::addInitialiser(FuncDecl& initialiser, bool isAllocating) {
  Type type = withoutDynamicSelf(types, queries.typeOf(initialiser));
  addUnnamedMember(initialiser, *cast<FunctionType>(type), initialiser.params);
  add(isAllocating ? "fC" : "fc");
}

void Mangler::addStorage(StorageDecl& storage, StringRef accessor) {
  if (auto* subscript = dyn_cast<SubscriptDecl>(&storage)) {
    addUnnamedMember(storage, *cast<FunctionType>(queries.typeOf(storage)), subscript->params);
    add("i");
  } else {
    addContextOf(storage);
    addName(storage);
    SaveAndRestore<Decl*> inside(current, &storage);
    Type type = queries.typeOf(storage);
    if (const auto* function = dyn_cast<FunctionType>(type); function && !function->params().empty())
      add("y");
    addType(type);
    add("v");
  }
  add(accessor);
  if (storage.isStatic() && accessor != "au") add("Z");
}

void Mangler::addUnnamedMember(Decl& decl, const FunctionType& type, ArrayRef<ParamDecl*> params) {
  addContextOf(decl);
  SaveAndRestore<Decl*> inside(current, &decl);
  addLabels(params);
  addFunctionType(type, {}, params);
  if (addGenericSignature(decl)) add("u");
  addFileDiscriminator(decl, "Ll");
}

// A case is a function of the metatype, which gives the value or a function of the payload.
void Mangler::addEnumCase(EnumCaseDecl& enumCase) {
  addContextOf(enumCase);
  addName(enumCase);
  const auto& type = *cast<FunctionType>(queries.typeOf(enumCase));
  add("y");
  if (enumCase.params.empty())
    addType(type.result());
  else
    addFunctionType(type, {}, enumCase.params);
  addType(types.metatype(type.result()));
  add("F");
}

void Mangler::addLabels(ArrayRef<ParamDecl*> params) {
  if (params.empty()) return;
  if (llvm::none_of(params, [](const ParamDecl* param) { return bool(param->label); })) return add("y");
  for (const ParamDecl* param : params) {
    if (param->label)
      addIdentifier(param->label.text());
    else
      add("_");
  }
}

}  // namespace apus
