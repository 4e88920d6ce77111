#include "codegen/debug_info.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

namespace apus {
namespace {

std::string nameOf(const Decl& decl) {
  const auto* function = dyn_cast<FuncDecl>(&decl);
  if (const auto* binding = dyn_cast<PatternBindingDecl>(&decl); binding && !binding->variables.empty())
    return nameOf(*binding->variables[0]);
  if (!function) return decl.name.text().str();
  switch (function->funcKind) {
    case FuncKind::TopLevel: return "main";
    case FuncKind::Closure: return decl.isLocal() ? "closure_in_" + nameOf(*decl.parent) : "closure";
    case FuncKind::WillSet: return nameOf(*decl.parent) + ".willSet";
    case FuncKind::DidSet: return nameOf(*decl.parent) + ".didSet";
    default: return function->isAccessor() ? nameOf(*decl.parent) : decl.name.text().str();
  }
}

std::string nameOf(Sema& sema, sil::Ref ref) {
  switch (ref.entry) {
    case sil::Entry::Func:
    case sil::Entry::Initializer: return nameOf(*ref.decl);
    case sil::Entry::Allocator:
      return sema.types.queries.nominalOf(ref.decl->parent)->isClass() ? "__allocating_init" : "init";
    case sil::Entry::Getter: return nameOf(*ref.decl) + ".getter";
    case sil::Entry::Setter: return nameOf(*ref.decl) + ".setter";
    case sil::Entry::Read: return nameOf(*ref.decl) + ".read";
    case sil::Entry::Modify: return nameOf(*ref.decl) + ".modify";
    case sil::Entry::Destroyer: return "deinit";
    case sil::Entry::Deallocator: return "__deallocating_deinit";
    case sil::Entry::Addressor:
    case sil::Entry::DefaultArgument:
    case sil::Entry::InitialValue:
    case sil::Entry::GlobalInit: return nameOf(*ref.decl) + ".initialValue";
  }
}

/// gdb loads the Python file that this section names, if the user trusts its folder.
void namePrinters(ObjectFile& file) {
  llvm::Constant* entry = llvm::ConstantDataArray::getString(
      file.context, "\1" + file.options.libraryDirectory + "/apus_printers.py");
  llvm::GlobalVariable* scripts = file.createGlobal(entry->getType(), "gdb_scripts", 1);
  scripts->setInitializer(entry);
  scripts->setConstant(true);
  scripts->setSection(".debug_gdb_scripts");
  llvm::appendToUsed(file.module, scripts);
}

}  // namespace

DebugInfo::DebugInfo(Sema& sema, Layouts& layouts, llvm::Module& module)
    : sema(sema), builder(module), types(sema.types, layouts, builder) {
  module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
  module.addModuleFlag(llvm::Module::Max, "Dwarf Version", 5);
  std::ignore = llvm::sys::fs::current_path(workingDirectory);
}

llvm::DIFile* DebugInfo::fileOf(SourceLoc loc) {
  llvm::DIFile* file = builder.createFile(sema.context.sources.bufferOf(loc).path, workingDirectory);
  if (!unit) {
    llvm::DISourceLanguageName language(llvm::dwarf::DW_LANG_C_plus_plus_14);
    unit = builder.createCompileUnit(language, file, "Apus", sema.context.options.isOptimising(), "", 0);
  }
  return file;
}

llvm::DIScope* DebugInfo::scopeOf(const Decl* decl) {
  if (!decl) return nullptr;
  NominalDecl* nominal = isa<ContainerDecl>(decl) ? sema.types.queries.nominalOf(decl) : nullptr;
  if (!nominal) return scopeOf(decl->parent);
  return builder.createNameSpace(scopeOf(nominal->parent), nominal->name.text(), /*ExportSymbols=*/false);
}

void DebugInfo::addGlobal(llvm::GlobalVariable& global, VarDecl& variable, Type type) {
  if (!describes(variable.loc)) return;
  llvm::DIFile* file = fileOf(variable.loc);
  llvm::DIScope* scope = scopeOf(&variable);
  unsigned line = sema.context.sources.positionOf(variable.loc).line;
  global.addDebugInfo(builder.createGlobalVariableExpression(
      scope ? scope : unit, variable.name.text(), "", file, line, types.of(type), /*IsLocalToUnit=*/true));
}

void DebugInfo::addRuntimeType(const sil::RuntimeType& type) {
  builder.retainType(
      builder.createTypedef(types.of(type.type), message("apus_type_{0}", type.id), nullptr, 0, nullptr));
}

FunctionDebugInfo::FunctionDebugInfo(DebugInfo& info, sil::Function& source, ValueBuilder& code)
    : info(info),
      code(code),
      source(source),
      dominators(source),
      scopes(source.blockCount),
      lastLoc(source.loc) {
  llvm::Function& function = *code.function;
  if (!info.unit) {
    namePrinters(code.file);
    if (StringRef given = code.file.options.compilationDirectory; !given.empty())
      info.workingDirectory = given;
  }
  llvm::DIFile* file = info.fileOf(source.loc);
  llvm::DIScope* outer = info.scopeOf(source.ref.decl);
  unsigned line = info.sema.context.sources.positionOf(source.loc).line;
  auto flags = llvm::DISubprogram::toSPFlags(function.hasLocalLinkage(), /*IsDefinition=*/true,
                                             code.file.options.isOptimising());
  // The result is not described, since it is not returned as C++ would return it.
  llvm::DISubroutineType* type = info.builder.createSubroutineType(info.builder.getOrCreateTypeArray({}));
  function.setSubprogram(info.builder.createFunction(
      outer ? outer : file, source.ref ? nameOf(info.sema, source.ref) : function.getName().str(), "", file,
      line, type, line, source.isThunk ? llvm::DINode::FlagArtificial : llvm::DINode::FlagZero, flags));
}

void FunctionDebugInfo::enter(const sil::Block& block) {
  const sil::Block* dominator = dominators.immediate(block);
  scope = &scopes[block.number];
  *scope = dominator ? scopes[dominator->number] : code.function->getSubprogram();
}

llvm::DebugLoc FunctionDebugInfo::locationOf(SourceLoc loc) {
  SourcePosition position = info.sema.context.sources.positionOf(loc);
  llvm::DILocalScope* within = *scope;
  if (position.buffer->path != within->getFilename())
    within = info.builder.createLexicalBlockFile(within, info.fileOf(loc));
  return llvm::DILocation::get(code.getContext(), position.line, position.column, within);
}

void FunctionDebugInfo::moveTo(SourceLoc loc) {
  // Inlined library code counts as part of the line before it.
  if (info.describes(loc)) lastLoc = loc;
  code.SetCurrentDebugLocation(locationOf(lastLoc));
}

void FunctionDebugInfo::declareAt(VarDecl& variable, Type type, llvm::Value* address) {
  if (isa<llvm::AllocaInst>(address)) return declare(variable, type, address, /*holdsAddress=*/false);
  llvm::Value* slot = code.allocate(wordSize, wordSize);
  if (isa<llvm::Argument>(address)) code.SetCurrentDebugLocation({});
  code.storePointer(address, slot, 0);
  declare(variable, type, slot, /*holdsAddress=*/true);
}

void FunctionDebugInfo::declareValue(VarDecl& variable, Type type, const Shape& shape, PartsRef value) {
  if (shape.isEmpty()) return;
  llvm::Value* slot = code.allocate(shape.layout);
  // Code with no location counts as prologue, so a breakpoint on the function sees its arguments.
  if (isa<llvm::Argument>(value[0])) code.SetCurrentDebugLocation({});
  code.store(shape, value, {slot});
  declare(variable, type, slot, /*holdsAddress=*/false);
}

void FunctionDebugInfo::declare(VarDecl& variable, Type type, llvm::Value* slot, bool holdsAddress) {
  StringRef name = variable.name.text();
  SourceLoc loc = variable.loc ? variable.loc : source.loc;
  if (name.empty() || name == "$temporary" || !info.describes(loc)) return;
  llvm::DIBuilder& builder = info.builder;
  llvm::DIFile* file = info.fileOf(loc);
  SourcePosition position = info.sema.context.sources.positionOf(loc);

  llvm::DILocalVariable* described = nullptr;
  if (isa<ParamDecl>(variable) && *scope == code.function->getSubprogram() &&
      parameters.insert(&variable).second) {
    described = builder.createParameterVariable(*scope, name, parameters.size(), file, position.line,
                                                info.types.of(type));
  } else {
    *scope = builder.createLexicalBlock(*scope, file, position.line, position.column);
    described = builder.createAutoVariable(*scope, name, file, position.line, info.types.of(type));
  }
  SmallVector<uint64_t, 1> steps(holdsAddress, llvm::dwarf::DW_OP_deref);
  builder.insertDeclare(slot, described, builder.createExpression(steps), locationOf(loc),
                        code.GetInsertBlock());
}

}  // namespace apus
