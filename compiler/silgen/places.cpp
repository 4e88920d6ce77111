// Reads, modifies and assigns the place at the end of a path.
#include "silgen/emitter.h"

namespace apus::silgen {

namespace {

/// Whether definite initialisation will see a store to `address`.
bool isTracked(Value* address) {
  auto* inst = dyn_cast<sil::Inst>(address);
  if (!inst) return false;
  switch (inst->opcode) {
    case Opcode::MarkUninitialized: return true;
    case Opcode::StructElementAddr:
    case Opcode::TupleElementAddr:
    case Opcode::RefElementAddr:
    case Opcode::BeginAccess: return isTracked(inst->operand(0));
    default: return false;
  }
}

}  // namespace

Managed Emitter::emitRead(Expr& expr) {
  Scope scope(*this);
  Managed value = load(read(formPath(expr, Intent::Read)));
  if (!isNoncopyable(value.type())) return scope.finish(value);
  // It may turn out to be borrowed, so what it came from must last.
  scope.merge();
  return value;
}

Managed Emitter::emitLent(Expr& expr, ArrayRef<Expr*> others) {
  Expr& inner = withoutConversions(expr);
  if (!isa<StorageExpr, TupleElementExpr, ForceExpr>(inner) || isTrivial(typeOf(inner))) return emit(expr);
  SaveAndRestore at(builder.loc, expr.loc ? expr.loc : builder.loc);
  if (auto* opening = dyn_cast<ConversionExpr>(&expr); opening && opening->conversion == Conversion::Open) {
    auto rest = llvm::filter_to_vector<8>(others, [&](Expr* other) { return other != &expr; });
    return open(emitLent(*opening->operand, rest), typeOf(expr));
  }

  Path path = formPath(expr, Intent::Read);
  const Step& first = path.front();
  if (first.kind == Step::Root && first.decl && first.root.value->isAddress) {
    path.front().isShared |=
        llvm::any_of(others, [&](Expr* other) { return other != &expr && mentions(*other, *first.decl); });
  }
  return readStable(path);
}

Managed Emitter::borrow(Source source) {
  Value* address = source.contents.value;
  if (!address->isAddress || isTrivial(address->type) || isNoncopyable(address->type)) return load(source);
  Value* value = builder.load(Opcode::LoadBorrow, address);
  pushCleanup(Opcode::EndBorrow, value);
  return {value};
}

Managed Emitter::load(Source source) {
  if (!source.contents.value->isAddress) return source.contents;
  return own(builder.load(Opcode::LoadCopy, source.contents.value));
}

Managed Emitter::readStable(ArrayRef<Step> path) {
  Scope scope(*this);
  Source source = read(path);
  Type type = source.contents.type();
  if (isTrivial(type) || ((source.isShared || source.contents.isOwned()) && !isNoncopyable(type)))
    return scope.finish(load(source));
  scope.merge();
  return borrow(source);
}

Value* Emitter::globalAddress(VarDecl& variable) {
  if (isLazy(variable) && function.ref != Ref{variable.binding, Entry::GlobalInit}) {
    sil::Function& initialiser = lowering.declare({variable.binding, Entry::GlobalInit});
    builder.emit(Opcode::Once, nullptr, {}, {.decl = &variable, .function = &initialiser});
  }
  return builder.emit(Opcode::GlobalAddr, lowering.storedType(variable), {}, {.decl = &variable});
}

Source Emitter::read(ArrayRef<Step> path) {
  const Step& step = path.back();
  ArrayRef<Step> base = path.drop_back();
  switch (step.kind) {
    case Step::Root: return {step.root, step.isShared};
    case Step::Global: {
      auto& variable = *cast<VarDecl>(step.decl);
      if (variable.isLet && !showsAll(variable) && variable.binding &&
          variable.binding->variables.size() == 1) {
        Expr* value = lowering.valueOf({variable.binding, Entry::GlobalInit});
        if (value && isLiteral(*value) && value->type == step.type) return {emitLiteral(*value, step.type)};
      }
      return {{globalAddress(variable)}, !variable.isLet};
    }
    case Step::Element: {
      Source whole = read(base);
      return {{builder.project(whole.contents.value, step.index)}, whole.isShared};
    }
    case Step::Property: {
      auto& field = *cast<VarDecl>(step.decl);
      Source object = read(base);
      return {{builder.refElementAddr(borrow(object).value, field)}, object.isShared || !field.isLet};
    }
    case Step::Strong: {
      Scope scope(*this);
      return {scope.finish(own(builder.emit(Opcode::StrongCopy, step.type, borrow(read(base)).value)))};
    }
    case Step::Force: {
      Source optional = read(base);
      Managed value = borrow(optional);
      SaveAndRestore at(builder.loc, step.syntax->loc);
      return {unwrap(value, nilTrap(step.syntax->isImplicit)), optional.isShared};
    }
    case Step::Open: return {open(readStable(base), step.type)};
    case Step::Convert: {
      Source original = read(base);
      return {convert(borrow(original), step.type), original.isShared};
    }
    case Step::Accessor: return readThroughAccessor(path);
  }
  llvm_unreachable("every step is handled");
}

Source Emitter::readThroughAccessor(ArrayRef<Step> path) {
  const Step& step = path.back();
  StorageDecl& storage = *step.decl;
  Scope scope(*this);

  // The library's collections run no code that could change the variable that holds them, so the variable
  // need not be copied first.
  NominalDecl* owner = storage.isMember() && !storage.isStatic() ? sema.nominalOf(storage.parent) : nullptr;
  auto isOwner = [&](Known name) { return owner == sema.known(name); };
  bool isInert =
      owner && isInLibrary(storage) && !sema.isGetterMutating(storage) &&
      llvm::any_of(std::array{Known::Array, Known::String, Known::Dictionary, Known::Set}, isOwner) &&
      llvm::none_of(step.indices, [](Managed index) { return isa<FunctionType>(index.type()); });
  Source collection = isInert ? read(path.drop_back()) : Source{.isShared = true};
  Managed self = isInert ? borrow(collection) : Managed();

  bool isDirect = step.dispatch == Dispatch::Direct;
  bool yields = storage.read && isDirect && !storage.has(Modifier::Dynamic);
  if (!isDirect || !storage.getter) yields |= lowering.readerOf(storage).entry == Entry::Read;
  if (!yields) return {scope.finish(callAccessor(path, Entry::Getter, {}, self))};
  scope.merge();
  return {callAccessor(path, Entry::Read, {}, self), collection.isShared};
}

Managed Emitter::callAccessor(ArrayRef<Step> path, Entry entry, Managed newValue, Managed self) {
  const Step& step = path.back();
  Ref accessor{step.decl, entry};
  SmallVector<Managed, 4> arguments;
  if (newValue.value) arguments.push_back(newValue);
  for (Managed index : step.indices) arguments.push_back({index.value});
  if (path.size() > 1) {
    ParamFlags passing = lowering.typeOf(accessor)->flags.back();
    if (!self.value)
      self = passing.isInOut ? Managed{modify(path.drop_back())} : readStable(path.drop_back());
    arguments.push_back(passing.isOwned ? self : Managed{self.value});
  }
  SaveAndRestore at(builder.loc, step.syntax && step.syntax->loc ? step.syntax->loc : builder.loc);
  return call({accessor, step.substitutions, step.dispatch}, arguments);
}

Value* Emitter::unwrapAddress(Value* address, function_ref<void()> ifNone) {
  {
    Scope scope(*this);
    Value* optional = borrow({{address}}).value;
    requireCase(optional, builder.someCase(), outOfLine(ifNone));
  }
  return builder.emit(Opcode::OptionalDataAddr, address->type->children[0], address);
}

Value* Emitter::modify(ArrayRef<Step> path, bool isLent) {
  const Step& step = path.back();
  ArrayRef<Step> base = path.drop_back();
  auto beginAccess = [&](Value* address) {
    if (!isLent || !step.decl) return address;
    Value* access = builder.emit(Opcode::BeginAccess, address->type, address, {.decl = step.decl});
    pushCleanup(Opcode::EndAccess, access);
    return access;
  };

  switch (step.kind) {
    case Step::Root:
      if (step.root.value->isAddress) return beginAccess(step.root.value);
      diagnostics.error(builder.loc, "cannot assign to value: '{0}' is a 'let' constant",
                        step.decl ? step.decl->name : Name());
      return builder.allocStack(step.type);
    case Step::Global: return beginAccess(globalAddress(*cast<VarDecl>(step.decl)));
    case Step::Element: return builder.project(modify(base, isLent), step.index);
    case Step::Property:
      return beginAccess(builder.refElementAddr(readStable(base).value, *cast<VarDecl>(step.decl)));
    case Step::Strong: {
      Value* reference = modify(base, isLent);
      Value* strong = take(read({Step{.kind = Step::Root, .root = {reference}}, step}).contents);
      return temporary(strong, [this, reference](Value* changed) {
        store(take(toStorage(own(changed), reference->type)), reference);
      });
    }
    case Step::Force: {
      Value* optional = modify(base, isLent);
      SaveAndRestore at(builder.loc, step.syntax->loc);
      return unwrapAddress(optional, [&] { builder.br(nilTrap(step.syntax->isImplicit)); });
    }
    case Step::Open: return builder.emit(Opcode::OpenExistential, step.type, modify(base, isLent));
    case Step::Convert: return convert({modify(base, isLent)}, step.type).value;
    case Step::Accessor:
      return step.dispatch >= Dispatch::Message ? modifyCopy(path) : callAccessor(path, Entry::Modify).value;
  }
  llvm_unreachable("every step is handled");
}

Value* Emitter::modifyCopy(ArrayRef<Step> path) {
  Value* value = nullptr;
  {
    Scope scope(*this);
    value = take(load(read(path)));
  }
  return temporary(value, [this, kept = Path(path)](Value* changed) { assign(kept, own(changed)); });
}

void Emitter::assign(ArrayRef<Step> path, Managed value) {
  Scope scope(*this);
  ArrayRef<Step> base = path.drop_back();
  switch (path.back().kind) {
    case Step::Accessor: callAccessor(path, Entry::Setter, value); break;
    case Step::Convert: assign(base, convert(value, base.back().type)); break;
    case Step::Strong: {
      // The object must outlive the store, or a weak reference to it would be born dead.
      assign(base, toStorage({value.value}, base.back().type));
      break;
    }
    default: {
      Value* address = modify(path, false);
      store(take(coerce(value, address->type)), address);
    }
  }
}

void Emitter::store(Value* value, Value* address) {
  builder.emit(isTracked(address) ? Opcode::Assign : Opcode::StoreAssign, nullptr, {value, address});
}

}  // namespace apus::silgen
