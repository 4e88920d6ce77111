// Turns an expression that names a place into a path, deciding for each property between its memory and
// its accessors.
#include "sema/decls/wrappers.h"
#include "silgen/emitter.h"

namespace apus::silgen {

Path Emitter::formPath(Expr& expr, Intent intent) {
  Path path;
  extendPath(path, expr, intent);
  return path;
}

void Emitter::extendPath(Path& path, Expr& expr, Intent intent) {
  SaveAndRestore at(builder.loc, expr.loc ? expr.loc : builder.loc);
  Type type = typeOf(expr);
  auto addStep = [&](Step::Kind kind) {
    extendPath(path, *cast<UnaryExpr>(expr).operand, intent);
    path.push_back({.kind = kind, .type = type, .syntax = &expr});
  };
  auto addRoot = [&](Managed root, bool isShared) {
    path.push_back({.kind = Step::Root, .type = type, .root = root, .isShared = isShared});
  };

  switch (expr.kind) {
    case ExprKind::Storage: return addStorage(path, cast<StorageExpr>(expr), intent);
    case ExprKind::Paren:
    case ExprKind::InOut: return extendPath(path, *cast<UnaryExpr>(expr).operand, intent);
    case ExprKind::Force: return addStep(Step::Force);
    case ExprKind::TupleElement:
      addStep(Step::Element);
      path.back().index = cast<TupleElementExpr>(expr).index;
      return;
    case ExprKind::Try:
      if (cast<TryExpr>(expr).tryKind != TryKind::Plain) break;
      return extendPath(path, *cast<TryExpr>(expr).operand, intent);
    case ExprKind::BindOptional: {
      if (intent != Intent::Write) break;
      // Nothing to the right may be evaluated until the optional has been tested.
      Value* optional = modify(formPath(*cast<UnaryExpr>(expr).operand, intent));
      return addRoot({unwrapAddress(optional, [&] { jump(chainEnd); })}, true);
    }
    case ExprKind::Conversion:
      switch (cast<ConversionExpr>(expr).conversion) {
        case Conversion::Open: return addStep(Step::Open);
        case Conversion::Upcast:
        case Conversion::Downcast:
        case Conversion::Reinterpret: return addStep(Step::Convert);
        default: break;
      }
      break;
    case ExprKind::Invoke: {
      auto& call = cast<InvokeExpr>(expr);
      if (!isBuiltin(call, "place")) break;
      return addRoot({builder.emit(Opcode::PointerToAddress, type, emit(*call.arguments[0]).value)}, true);
    }
    default: break;
  }
  addRoot(emit(expr), false);
}

/// Whether `expr` is `self`, perhaps an opened one that is seen as its class.
static bool isUseOf(const ParamDecl* self, Expr* expr) {
  auto* upcast = dyn_cast_or_null<ConversionExpr>(expr);
  if (upcast && classOfOpenedSelf(upcast->operand->type)) expr = upcast->operand;
  auto* variable = dyn_cast_or_null<StorageExpr>(expr);
  return self && variable && variable->decl == self;
}

bool Emitter::isSelf(Expr* expr) const { return isUseOf(self, expr); }

// A type's initialisers and deinitialiser, and a property's own observers, see its memory.
bool Emitter::bypassesAccessors(StorageExpr& expr) {
  if (!source || currentDefer || expr.isSuper) return false;
  if (source->funcKind == FuncKind::WillSet || source->funcKind == FuncKind::DidSet)
    return source->parent == expr.decl && sema.hasStorage(*expr.decl) && (!expr.base || isSelf(expr.base));
  // An autoclosure counts as a part of the initialiser that it is in.
  bool isAutoclosure = source->funcKind == FuncKind::Closure && source->isImplicit &&
                       !lowering.locals.functionOf(*source)->closure->isEscaping;
  auto* owner = isAutoclosure ? dyn_cast_or_null<FuncDecl>(source->parent) : source;
  if (!owner || (owner->funcKind != FuncKind::Init && owner->funcKind != FuncKind::Deinit)) return false;
  return isUseOf(sema.selfParam(*owner), expr.base) &&
         sema.nominalOf(expr.decl->parent) == sema.nominalOf(owner->parent) && sema.hasStorage(*expr.decl);
}

void Emitter::addStorage(Path& path, StorageExpr& expr, Intent intent) {
  StorageDecl& storage = *expr.decl;
  Substitutions substitutions = lower(expr.substitutions);
  auto* variable = dyn_cast<VarDecl>(&storage);
  bool isWritten = intent == Intent::Write;
  bool isLocal = !expr.base && (isa<ParamDecl>(storage) || lowering.locals.find(*variable));
  bool isStored = isLocal ? !storage.isComputed() : sema.hasStorage(storage);
  bool isUnderlying = bypassesAccessors(expr);
  Expr* base = expr.base;
  Dispatch dispatch =
      isLocal ? Dispatch::Direct : dispatchFor(lowering.readerOf(storage), base, expr.isSuper);
  // A designated initialiser sets its own wrapped properties, as it does stored ones, without any override.
  if (isWritten && init.object && !currentDefer && dispatch == Dispatch::VTable && variable &&
      isSelf(expr.base) && variable->parent == source->parent &&
      expandStorage(sema, *variable).takesWrappedValue)
    dispatch = Dispatch::Direct;
  bool isReplaceable = storage.has(Modifier::Dynamic) && !(variable && variable->isLet);
  bool needsAccessor = dispatch != Dispatch::Direct || isReplaceable || (isWritten && storage.isObserved());
  bool isMemory = isStored && (isUnderlying || !needsAccessor);

  if (isWritten && expr.base && variable && variable->isLet && (!isUnderlying || init.isDelegating)) {
    diagnostics.error(
        builder.loc,
        isUnderlying
            ? "the constant '{0}' can be set here only through 'self.init(...)' or by assigning to 'self'"
            : "cannot assign to property: '{0}' is a 'let' constant",
        storage.name);
  }

  if (expr.base && isMemory && storage.isStatic()) {
    emitIgnored(*base);
  } else if (expr.base) {
    bool isInObject = storage.isStatic() || sema.nominalOf(storage.parent)->isClass();
    bool changesBase = isMemory
                           ? isWritten && !isInObject
                           : sema.isGetterMutating(storage) || (isWritten && sema.isSetterMutating(storage));
    Intent baseIntent = expr.indices.empty() ? intent : Intent::ReadAfterIndices;
    if (changesBase) {
      extendPath(path, *base, Intent::Write);
    } else if (isWritten || (isInObject && baseIntent == Intent::ReadAfterIndices)) {
      // Whatever is evaluated next must not change which object is meant.
      path.push_back({.kind = Step::Root, .type = typeOf(*base), .root = emit(*base)});
    } else {
      extendPath(path, *base, baseIntent);
    }
  } else if (!isMemory && !isLocal && storage.isMember()) {
    Value* metatype = builder.metatype(substitute(sema.typeOf(*storage.parent), substitutions));
    path.push_back({.kind = Step::Root, .type = metatype->type, .root = {metatype}});
  }

  if (isMemory || isUnderlying) {
    addUnderlying(path, storage, substitutions);
    // A lazy global gets its initial value before what is to be written is evaluated.
    if (Step& first = path.front();
        isWritten && first.kind == Step::Global && first.decl == variable && isLazy(*variable))
      first = {.kind = Step::Root,
               .type = first.type,
               .decl = variable,
               .root = {globalAddress(*variable)},
               .isShared = true};
  } else {
    auto indices = emitValues(expr.indices);
    addAccessor(path, storage, substitutions, dispatch);
    path.back().indices = std::move(indices);
    path.back().syntax = &expr;
  }
  if (path.back().type != typeOf(expr)) path.push_back({.kind = Step::Convert, .type = typeOf(expr)});
}

void Emitter::addAccessor(Path& path, StorageDecl& storage, Substitutions substitutions, Dispatch dispatch) {
  Type type = lowering.typeOf({&storage, Entry::Getter})->result();
  if (!lowering.locals.functionOf(storage)) type = substitute(type, substitutions);
  path.push_back({.kind = Step::Accessor,
                  .type = type,
                  .decl = &storage,
                  .substitutions = substitutions,
                  .dispatch = dispatch});
}

void Emitter::addUnderlying(Path& path, StorageDecl& storage, Substitutions substitutions) {
  bool isOverride = storage.has(Modifier::Override) && !sema.hasStorage(storage);
  if (!isOverride) return addMemory(path, cast<VarDecl>(storage), substitutions);
  auto& inherited = *cast<StorageDecl>(sema.overriddenDecl(storage));
  addAccessor(path, inherited, lowering.substitutionsFor(inherited, storage, substitutions),
              objc::isMessage(sema, inherited) ? Dispatch::SuperMessage : Dispatch::Direct);
}

void Emitter::addMemory(Path& path, VarDecl& variable, Substitutions substitutions) {
  const LocalVariable* local = lowering.locals.find(variable);
  if (local || bindings.contains(&variable)) {
    Value* value = bindingOf(variable).value;
    // A `defer` runs wherever its scope is left, so it can only borrow what is declared outside it.
    if (currentDefer && variable.loc < currentDefer->loc && isConstant(variable) && value->isAddress &&
        isNoncopyable(value->type)) {
      value = load({{value}}).value;
      builder.emit(Opcode::DebugValue, nullptr, value, {.decl = &variable});
    }
    bool isShared = value->isAddress && (!local || local->isCaptured) && !isConstant(variable);
    path.push_back(
        {.kind = Step::Root, .type = value->type, .decl = &variable, .root = {value}, .isShared = isShared});
  } else if (!variable.parent || variable.isStatic()) {
    path.push_back({.kind = Step::Global, .type = lowering.storedType(variable), .decl = &variable});
  } else if (variable.isMember()) {
    NominalDecl& owner = *sema.nominalOf(variable.parent);
    ArrayRef<VarDecl*> fields = sema.storedProperties(owner);
    path.push_back({.kind = owner.isClass() ? Step::Property : Step::Element,
                    .type = substitute(lowering.storedType(variable), substitutions),
                    .decl = &variable,
                    .index = static_cast<unsigned>(llvm::find(fields, &variable) - fields.begin())});
  } else {
    internalError("a local variable is used outside its function");
  }
  if (const auto* reference = dyn_cast<ReferenceStorageType>(path.back().type))
    path.push_back({.kind = Step::Strong, .type = reference->inner()});
}

}  // namespace apus::silgen
