#include "silgen/lowering.h"

#include "sema/solver/body_caches.h"
#include "silgen/emitter.h"
#include "syntax/short_lived.h"

namespace apus {

using sil::Entry;

namespace silgen {

sil::Ref calledEntry(Decl& callee) {
  auto* function = dyn_cast<FuncDecl>(&callee);
  return {&callee, function && function->funcKind == FuncKind::Init ? Entry::Allocator : Entry::Func};
}

}  // namespace silgen

namespace {

sil::Inlining inliningOf(const Decl& decl) {
  if (decl.attribute("_transparent")) return sil::Inlining::Transparent;
  if (const Attribute* attribute = decl.attribute("inline"))
    return attribute->argumentText.trim() == "never" ? sil::Inlining::Never : sil::Inlining::Always;
  return sil::Inlining::Default;
}

sil::Ref entryOf(FuncDecl& accessor) {
  switch (accessor.funcKind) {
    case FuncKind::Getter: return {accessor.parent, Entry::Getter};
    case FuncKind::Setter: return {accessor.parent, Entry::Setter};
    case FuncKind::Read: return {accessor.parent, Entry::Read};
    case FuncKind::Modify: return {accessor.parent, Entry::Modify};
    default: return {&accessor, Entry::Func};
  }
}

}  // namespace

Lowering::Lowering(Sema& sema) : sema(sema), locals(*this), messages(*this) {}
Lowering::~Lowering() = default;

BlockStmt* Lowering::bodyOf(FuncDecl& function) {
  if (sema.context.hasFreedBodies && isInShortLivedBody(&function, function.bodyRange.begin))
    internalError("the body of '" + function.name.text() + "' is needed after it was freed");
  return locals.functionOf(function) ? function.body : sema.checkedBody(function);
}

bool Lowering::takesOldValue(FuncDecl& didSet) {
  if (didSet.params.empty()) return false;
  ParamDecl& oldValue = *didSet.params[0];
  return !oldValue.isImplicit || silgen::mentions(*bodyOf(didSet), oldValue);
}

FuncDecl* Lowering::sourceOf(sil::Ref ref) {
  auto* storage = dyn_cast<StorageDecl>(ref.decl);
  switch (ref.entry) {
    case Entry::Func:
    case Entry::Initializer: return dyn_cast<FuncDecl>(ref.decl);
    case Entry::Allocator: {
      auto* initialiser = cast<FuncDecl>(ref.decl);
      bool onlyAllocates = sema.nominalOf(initialiser->parent)->isClass() && sema.isDesignated(*initialiser);
      return onlyAllocates ? nullptr : initialiser;
    }
    case Entry::Getter: return storage->getter;
    case Entry::Setter: return storage->setter;
    case Entry::Read: return storage->read;
    case Entry::Modify: return storage->modify;
    case Entry::Deallocator:
    case Entry::Destroyer:
      if (ref.entry == Entry::Deallocator && ref.decl->kind == DeclKind::Class) return nullptr;
      for (Decl* member : cast<NominalDecl>(ref.decl)->members)
        if (auto* function = dyn_cast<FuncDecl>(member); function && function->funcKind == FuncKind::Deinit)
          return function;
      return nullptr;
    default: return nullptr;
  }
}

Expr* Lowering::valueOf(sil::Ref ref) {
  if (ref.entry == Entry::DefaultArgument) {
    auto& param = *cast<ParamDecl>(ref.decl);
    return locals.functionOf(param) ? param.defaultValue : sema.checkedDefaultValue(param);
  }
  auto* binding = dyn_cast<PatternBindingDecl>(ref.decl);
  if (!binding) return nullptr;
  if (!binding->isChecked) sema.checkBinding(*binding);
  return binding->initialValue;
}

sil::Function& Lowering::makeFunction(sil::Ref ref, const FunctionType* type,
                                      const GenericSignature& generics) {
  sil::Function& function = functions.emplace_back(sema.context.arena);
  function.ref = ref;
  function.loc = ref.decl->loc;
  function.type = type;
  function.signature = &generics;
  return function;
}

sil::Function& Lowering::declare(sil::Ref ref) {
  if (sil::Function* known = declared.lookup(ref.key())) return *known;
  sil::Function& function = makeFunction(ref, typeOf(ref), genericsOf(ref));
  declared[ref.key()] = &function;
  if (const silgen::LocalFunction* local = locals.functionOf(*ref.decl)) function.opened = local->opened;

  function.inlining = inliningOf(*ref.decl);
  if (locals.functionOf(*ref.decl) && ref.decl->isImplicit && isa<FuncDecl>(ref.decl) &&
      cast<FuncDecl>(ref.decl)->funcKind == FuncKind::Closure)
    function.inlining = sil::Inlining::Transparent;
  FuncDecl* source = sourceOf(ref);
  // An accessor that only wraps a coroutine is inlined as that is, so a trap in it keeps the caller's line.
  FuncDecl* model = source;
  if (!model && ref.entry == Entry::Getter) model = cast<StorageDecl>(ref.decl)->read;
  if (!model && ref.entry == Entry::Setter) model = cast<StorageDecl>(ref.decl)->modify;
  if (model && inliningOf(*model) != sil::Inlining::Default) function.inlining = inliningOf(*model);
  auto* storage = dyn_cast<StorageDecl>(ref.decl);
  if (ref.entry >= Entry::Getter && ref.entry <= Entry::Modify && !source && !storage->isObserved() &&
      sema.hasStorage(*storage))
    function.inlining = sil::Inlining::Transparent;
  if (const Attribute* symbol = ref.decl->attribute("_silgen_name"); symbol && source) {
    function.name = symbol->argumentText.trim().trim('"');
    function.isExternal = !source->hasBody();
  }
  return function;
}

bool Lowering::define(sil::Function& function) {
  if (failed.contains(&function)) return false;
  if (function.isDefined() || function.isExternal) return true;

  Diagnostics& diagnostics = sema.context.diagnostics;
  unsigned errors = diagnostics.errorCount();
  bool isSound = !function.type->hasError();
  if (FuncDecl* source = sourceOf(function.ref); source && bodyOf(*source)) {
    isSound &= diagnostics.errorCount() == errors && locals.analyse(*source);
  } else if (valueOf(function.ref)) {
    isSound &= diagnostics.errorCount() == errors && locals.analyseValueOf(*function.ref.decl);
  }
  if (isSound && diagnostics.errorCount() == errors) silgen::Emitter(*this, function).emitEntryPoint();
  if (isSound && diagnostics.errorCount() == errors) return true;

  if (!diagnostics.hasErrors()) internalError("a body is incomplete, though nothing was reported");
  failed.insert(&function);
  return false;
}

void Lowering::lowerEntry(sil::Ref ref, std::vector<sil::Function*>& lowered) {
  sil::Function& function = declare(ref);
  if (function.isExternal || !define(function)) return;
  lowered.push_back(&function);
  if (sil::Function* opened = bodyWithOpenedSelf(function)) lowered.push_back(opened);
  const void* body = sourceOf(ref);
  if (!body) body = valueOf(ref);
  for (Decl* nested : locals.nestedIn(body))
    if (!isa<ParamDecl>(nested)) lowerDecl(*nested, lowered);
}

void Lowering::lowerDecl(Decl& decl, std::vector<sil::Function*>& lowered) {
  if (auto* nominal = dyn_cast<NominalDecl>(&decl)) messages.noteType(*nominal);
  if (decl.kind == DeclKind::Protocol || decl.attribute("_builtin")) return;
  for (ParamDecl* param : paramsOf(decl)) {
    if (silgen::hasDefaultFunction(*param) && !decl.isImplicit)
      lowerEntry({param, Entry::DefaultArgument}, lowered);
  }
  if (Decl* base = decl.has(Modifier::Override) ? sema.overriddenDecl(decl) : nullptr)
    overridden.insert(base);
  if (objc::isObjC(sema, decl))
    for (sil::Ref entry : messages.entriesOf(decl)) lowered.push_back(&messages.thunk(entry));
  if (auto* container = dyn_cast<ContainerDecl>(&decl)) {
    for (Decl* member : sema.membersOf(*container)) lowerDecl(*member, lowered);
    sil::Ref deallocator{&decl, Entry::Deallocator};
    if (decl.kind == DeclKind::Class) lowerEntry({&decl, Entry::Destroyer}, lowered);
    if (decl.kind == DeclKind::Class || (decl.kind == DeclKind::Struct && sourceOf(deallocator)))
      lowerEntry(deallocator, lowered);
  } else if (auto* function = dyn_cast<FuncDecl>(&decl)) {
    if (function->funcKind == FuncKind::Deinit) return;
    sil::Ref entry = silgen::calledEntry(decl);
    lowerEntry(entry, lowered);
    if (!sourceOf(entry)) lowerEntry({&decl, Entry::Initializer}, lowered);
    if (const Attribute* cdecl = decl.attribute("_cdecl")) lowered.push_back(&cEntryOf(*function, *cdecl));
  } else if (auto* storage = dyn_cast<StorageDecl>(&decl)) {
    for (FuncDecl* accessor : accessorsOf(*storage)) lowerEntry(entryOf(*accessor), lowered);
    bool showsAll = isForReader && decl.isMember() && !isInLibrary(decl);
    for (sil::Ref entry : entriesOf(decl))
      if (!sourceOf(entry) && (showsAll || (storage->isObserved() && entry.entry == Entry::Setter)))
        lowerEntry(entry, lowered);
  } else if (auto* binding = dyn_cast<PatternBindingDecl>(&decl)) {
    if (!binding->parent && binding->file->topLevelCode) return;
    if (binding->variables.empty() || !sema.hasStorage(*binding->variables[0])) return;
    sil::Ref entry{binding,
                   binding->isMember() && !binding->isStatic() ? Entry::InitialValue : Entry::GlobalInit};
    if (valueOf(entry)) lowerEntry(entry, lowered);
  }
}

std::vector<sil::Function*> Lowering::lowerModule(ModuleDecl& module) {
  if (auto known = modules.find(&module); known != modules.end()) return known->second;
  for (SourceFile* file : module.files) findReplacements(file->decls);
  std::vector<sil::Function*> lowered;
  for (SourceFile* file : module.files)
    if (file->topLevelCode) lowerDecl(*file->topLevelCode, lowered);
  // Only a large module is worth packing, unless the aim is to find faults.
  size_t packed = sema.context.options.verifyEachPass ? 0 : 500;
  for (SourceFile* file : module.files) {
    for (Decl* decl : file->decls) {
      lowerDecl(*decl, lowered);
      for (; packed < lowered.size(); ++packed) {
        lowered[packed]->blocks.isPackable = true;
        lowered[packed]->blocks.pack();
      }
    }
  }
  return modules[&module] = std::move(lowered);
}

void Lowering::freeBodies() {
  if (objc::runtimeModule(sema)) messages.mentionedSelectors();
  sema.bodyCaches().forgetExpressions();
  sema.context.bodyArena = {};
  sema.context.hasFreedBodies = true;
}

}  // namespace apus
