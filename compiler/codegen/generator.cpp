#include "codegen/generator.h"

#include "codegen/function_emitter.h"
#include "codegen/partition.h"
#include "sil/symbol.h"

namespace apus {

Generator::Generator(const Plan& plan, unsigned slice, llvm::Module& module)
    : lowering(plan.lowering),
      sema(lowering.sema),
      types(sema.types),
      program(plan.program),
      options(plan.options),
      facts(plan.facts),
      suspensions(plan.suspensions),
      layouts(types),
      file(module, options),
      metadata(*this),
      slices(plan.slices),
      slice(slice) {
  if (options.debugInfo) debugInfo.emplace(sema, layouts, module);
}

void Generator::run(function_ref<void(llvm::Function&)> finished) {
  if (!isSlice()) {
    function(program.main);
    if (program.main && !isCMain(*program.main)) defineAsyncEntry();
    for (auto& each : program.functions)
      if (each->isExported) function(each.get());
  }
  for (sil::Function* each : slices.functionsOf(slice)) function(each);
  for (; !undefined.empty(); undefined.pop_front()) {
    FunctionEmitter(*this, *undefined.front(), functions.lookup(undefined.front())).emitBody();
    if (options.output == CodegenOptions::Output::ObjectsToLink) undefined.front()->blocks.clear();
    finished(*functions.lookup(undefined.front()));
  }
  if (options.optLevel == OptLevel::Speed) closureCalls.makeDirect();
  if (debugInfo) debugInfo->finish();
}

static void hide(llvm::GlobalValue& global) {
  global.setLinkage(llvm::GlobalValue::ExternalLinkage);
  global.setVisibility(llvm::GlobalValue::HiddenVisibility);
}

llvm::Constant* Generator::import(StringRef stem, decltype(Import::define) define) {
  imports.push_back(
      {message("{0}.{1}.{2}{3}", stem, slice, imports.size(), sharedSuffix), std::move(define)});
  llvm::GlobalVariable* declaration = file.module.getOrInsertGlobal(imports.back().symbol, file.wordType);
  declaration->setAlignment(llvm::Align(1));
  hide(*declaration);
  return declaration;
}

void Generator::provide(const Import& import) {
  hide(*llvm::GlobalAlias::create(file.wordType, 0, llvm::GlobalValue::ExternalLinkage, import.symbol,
                                  import.define(*this), &file.module));
}

void Generator::defineAsyncEntry() {
  llvm::Function* entry = file.createFunction(signatureOf(*program.main->type, Calling::Main).type, "main");
  entry->setLinkage(llvm::GlobalValue::ExternalLinkage);
  ValueBuilder builder(file, entry);
  builder.callRuntime(Runtime::RunMain, function(program.main));
  builder.CreateUnreachable();
}

const Signature& Generator::signatureOf(const FunctionType& type, Calling calling) {
  const Signature*& known = signatures[{&type, calling}];
  if (!known) known = &signatureStorage.emplace_back(file, layouts, type, calling);
  return *known;
}

const Signature& Generator::signatureOf(const sil::Function& function) {
  if (suspensions.isAsync(function)) return signatureOf(*function.type, Calling::Async);
  if (&function == program.main) return signatureOf(*function.type, Calling::Main);
  if (function.isExternal || function.isExported || function.type->traits.convention == Convention::C)
    return signatureOf(*function.type, Calling::Foreign);
  if (options.isOptimising() && !facts.addressTaken.contains(&function))
    return signatureOf(*function.type, Calling::Direct);
  return signatureOf(*function.type);
}

const Signature& Generator::signatureOf(const FunctionType& type) {
  if (type.traits.isAsync) return signatureOf(type, Calling::Async);
  return signatureOf(type, type.traits.convention == Convention::C ? Calling::Foreign : Calling::Standard);
}

std::string Generator::nameOf(sil::Function& function) {
  if (&function == program.main) return isCMain(function) ? "main" : "async_main";
  return plainSymbolOf(sema, function, options);
}

llvm::Constant* Generator::function(sil::Function* function) {
  if (!function) return llvm::ConstantPointerNull::get(file.pointerType);
  if (llvm::Function* known = functions.lookup(function)) return known;
  return functions[function] = declare(*function);
}

llvm::Function* Generator::declare(sil::Function& source) {
  const Signature& signature = signatureOf(source);
  if (source.isExternal) return file.declareExternal(signature.type, source.name);
  bool isOwn = slices.ownerOf(source) == slice;
  if (isOwn && !source.isDefined()) internalError("'" + nameOf(source) + "' is used, but has no body");
  if (!isOwn && source.isExported) return file.declareExternal(signature.type, nameOf(source));

  StringRef shared = slices.sharedSymbolOf(source);
  llvm::Function* function =
      file.createFunction(signature.type, shared.empty() ? nameOf(source) : shared.str());
  if (isOwn) undefined.push_back(&source);
  signature.applyTo(*function);
  if (!shared.empty()) hide(*function);
  if (source.isExported || isCMain(source)) function->setLinkage(llvm::GlobalValue::ExternalLinkage);
  if (!options.isOptimising()) return function;

  if (source.inlining == sil::Inlining::Never) function->addFnAttr(llvm::Attribute::NoInline);
  if (source.inlining == sil::Inlining::Always) function->addFnAttr(llvm::Attribute::InlineHint);
  if (!source.type->traits.throws && types.isUninhabited(source.type->result()))
    function->addFnAttr(llvm::Attribute::Cold);
  describeParameters(source, *function);
  return function;
}

void Generator::describeParameters(const sil::Function& source, llvm::Function& function) {
  const Signature& signature = signatureOf(source);
  auto pointsTo = [&](unsigned argument, const Layout& layout, bool isExclusive) {
    llvm::AttrBuilder attributes(file.context);
    attributes.addDereferenceableAttr(layout.size).addAlignmentAttr(layout.alignment);
    // While a function is suspended, its caller runs on.
    if (isExclusive && !suspensions.maySuspend(source)) attributes.addAttribute(llvm::Attribute::NoAlias);
    function.addParamAttrs(argument, attributes);
  };
  if (signature.hasResultArgument) pointsTo(0, signature.result->layout, true);

  // A local function's captures come as `inout` too, and two closures may capture one variable.
  bool hasNoCaptures = source.ref.decl && !source.ref.decl->isLocal();
  for (auto [param, flags, start] : llvm::zip(source.type->params(), source.type->flags, signature.starts)) {
    const Shape& shape = shapeOf(param);
    if (flags.isInOut || shape.isBig) {
      pointsTo(start, shape.layout, !flags.isInOut || hasNoCaptures);
      continue;
    }
    for (auto [index, piece] : llvm::enumerate(shape.pieces))
      if (piece.isNonNull) function.addParamAttr(start + index, llvm::Attribute::NonNull);
  }
}

llvm::Constant* Generator::global(VarDecl& variable, Type type) {
  llvm::Constant*& known = globals[&variable];
  if (known) return known;
  if (isSlice())
    return known =
               import("global", [&variable, type](Generator& main) { return main.global(variable, type); });
  const Shape& shape = shapeOf(type);
  // LLVM can turn a global into registers or a constant only if it is accessed by its own type.
  llvm::Type* contents =
      shape.pieces.size() == 1 && shape.pieces[0].size == shape.layout.size && shape.layout.size > 1
          ? shape.pieces[0].type
          : llvm::ArrayType::get(llvm::Type::getInt8Ty(file.context), shape.layout.stride());
  llvm::GlobalVariable* global =
      file.createGlobal(contents, sil::globalSymbol(sema, variable), shape.layout.alignment);
  if (debugInfo) debugInfo->addGlobal(*global, variable, type);
  return known = global;
}

llvm::Constant* Generator::onceToken(sil::Function& initializer) {
  llvm::Constant*& known = globals[&initializer];
  if (known) return known;
  if (isSlice())
    return known = import("once", [&initializer](Generator& main) { return main.onceToken(initializer); });
  return known = file.createGlobal(file.wordType, nameOf(initializer) + ".once", wordSize);
}

llvm::MDNode* Generator::propertyTag(const Decl& property, Type type) {
  // A big value is used in place, through addresses that carry no tag.
  if (!options.isOptimising() || facts.exposedProperties.contains(&property) || shapeOf(type).isBig)
    return nullptr;
  llvm::MDNode*& tag = propertyTags[&property];
  if (!tag) tag = file.tags.property((property.name.text() + " " + llvm::Twine(propertyTags.size())).str());
  return tag;
}

}  // namespace apus
