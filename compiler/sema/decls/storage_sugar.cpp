// Rewrites `lazy` and wrapped variables as computed ones over implicit storage.
#include "sema/decls/wrappers.h"

namespace apus {
namespace {

/// Whether an unchecked `didSet` names its parameter, without which the old value is not read.
bool wantsOldValue(FuncDecl& observer) {
  auto isOldValue = [](Expr& expr) {
    return isa<NameExpr>(expr) && cast<NameExpr>(expr).use.name == "oldValue";
  };
  return !observer.body || !observer.params[0]->isImplicit || anyExprIn(*observer.body, isOldValue);
}

/// With placeholders for any generic arguments that are left out.
Type writtenType(Sema& sema, VarDecl& variable) {
  return sema.resolveType(*variable.typeRepr, siteOf(variable), /*allowsPlaceholders=*/true);
}

class Expansion {
 public:
  Expansion(Sema& sema, VarDecl& variable)
      : sema(sema),
        build(sema, variable),
        variable(variable),
        initialValue(std::exchange(variable.binding->initialValue, nullptr)) {
    variable.binding->isChecked = variable.isMember();
  }

  Backing expandLazy() {
    FuncDecl* getter = build.accessor(variable, FuncKind::Getter);
    if (isInValueType()) getter->add(Modifier::Mutating);
    adopt(initialValue, *getter);
    TypeRepr* written =
        variable.typeRepr
            ? computed([&sema = sema, &variable = variable] { return writtenType(sema, variable); })
            : nullptr;
    VarDecl* fresh =
        build.variable(build.named("initial value"), getter, written, initialValue, /*isLet=*/true);
    backing.lazyValue = fresh->binding;
    backing.inferredType = computed([&sema = sema, fresh, isMember = variable.isMember()] {
      return isMember ? closeSelf(sema.types, sema.typeOf(*fresh)) : sema.typeOf(*fresh);
    });
    if (!written) variable.typeRepr = backing.inferredType;

    auto* optional = build.make<SugarRepr>();
    optional->sugar = Sugar::Optional;
    optional->operand = build.typeOf(variable);
    VarDecl& storage = *addVariable("$__lazy_storage_$_", optional, build.make<NilLiteralExpr>());
    backing.storage = &storage;

    auto* stored = build.declare<VarDecl>(build.named("stored value"), getter);
    stored->isLet = true;
    auto* ifStored = build.make<IfStmt>();
    ifStored->conditions =
        build.arena.list({Condition{build.reference(storage), build.pattern(*stored), true}});
    ifStored->body = build.block(build.returning(build.reference(*stored)));
    auto some = [&](Name name) {
      return build.call(build.member(nullptr, build.named("some")), Argument{{}, build.name(name)});
    };
    getter->body = build.block({ifStored, build.statement(fresh->binding),
                                build.assign(build.reference(storage), some(fresh->name)),
                                build.returning(build.reference(*fresh))});
    addSetter(variable, build.assign(build.reference(storage), some(build.named("newValue"))), true);
    return finish();
  }

  Backing expandWrapped(ArrayRef<Attribute> wrappers) {
    backing.wrappers = wrappers;
    SmallVector<VarDecl*, 2> path;
    for (const Attribute& wrapper : wrappers)
      path.push_back(propertyNamed(sema, wrapperDecl(sema, wrapper, variable), "wrappedValue"));

    Expr* wrapper = initialWrapper();
    // Each wrapper is made where its attribute is.
    Expr* inner = wrapper;
    for (const Attribute& attribute : wrappers) {
      auto* call = dyn_cast_or_null<CallExpr>(inner);
      if (!call) break;
      call->loc = call->start = call->callee->loc = call->callee->start = attribute.loc;
      inner = initialValue ? call->arguments[0].value : nullptr;
    }
    if (!variable.typeRepr && !wrapper)
      sema.context.diagnostics.error(variable.loc, "type annotation missing in pattern");
    TypeRepr* type = nullptr;
    if (variable.typeRepr || !wrapper) {
      type =
          computed([&sema = sema, &variable = variable, wrappers, isWritten = variable.typeRepr != nullptr] {
            return wrapperType(sema, variable, wrappers, isWritten ? writtenType(sema, variable) : nullptr);
          });
    }
    VarDecl& storage = *addVariable("_", type, wrapper);
    backing.storage = &storage;
    TypeRepr* projection = projectedType(wrappers.size(), "wrappedValue");
    if (wrapper) backing.inferredType = projection;
    if (!variable.typeRepr) variable.typeRepr = projection;
    if (!llvm::is_contained(path, nullptr)) forward(variable, path);

    if (VarDecl* projected =
            propertyNamed(sema, wrapperDecl(sema, wrappers[0], variable), "projectedValue")) {
      backing.projection = addVariable("$", projectedType(1, "projectedValue"), nullptr);
      backing.projection->access = variable.access;
      backing.projection->setterAccess = variable.setterAccess;
      forward(*backing.projection, projected);
    }
    if (backing.takesWrappedValue && variable.isMember() && !variable.isStatic() &&
        !isDelayed(sema, backing, variable) &&
        llvm::any_of(wrappers, [](const Attribute& each) { return !each.arguments.empty(); }))
      addWrapperMaker();
    return finish();
  }

 private:
  bool isInValueType() const {
    return variable.isMember() && !variable.isStatic() && variable.parent->kind != DeclKind::Class;
  }

  TypeRepr* computed(std::function<Type()> compute) {
    return makeComputedRepr(sema, variable.loc, std::move(compute));
  }

  VarDecl* addVariable(StringRef prefix, TypeRepr* type, Expr* value) {
    VarDecl* added = build.variable(build.named(prefix + variable.name.text()), variable.parent, type, value);
    for (Decl* each : std::initializer_list<Decl*>{added, added->binding}) {
      if (variable.isMember()) each->access = Access::Private;
      if (variable.isStatic()) each->add(Modifier::Static);
      if (variable.parent && variable.parent->kind == DeclKind::Class) each->add(Modifier::Final);
      made.push_back(each);
    }
    return added;
  }

  /// The wrappers' arguments see the type's static members, and none of an initialiser's own names.
  void addWrapperMaker() {
    auto* maker = build.declare<FuncDecl>(build.named(variable.name.text() + " wrapper"), variable.parent);
    maker->add(Modifier::Static);
    auto* value = build.declare<ParamDecl>(build.named("wrapped value"), maker);
    value->typeRepr = build.typeOf(variable);
    maker->params = build.arena.list({value});
    maker->resultRepr = build.typeOf(*backing.storage);
    Expr* wrapper = wrapValue(sema, backing.wrappers, build.name(value->name));
    adopt(wrapper, *maker);
    maker->body = build.block(build.returning(wrapper));
    made.push_back(maker);
  }

  /// An observer of what is now computed becomes a function, for the setter to call.
  Stmt* callObserver(FuncDecl*& slot, Name argument) {
    FuncDecl& observer = *std::exchange(slot, nullptr);
    observer.name =
        build.named(variable.name.text() + (observer.funcKind == FuncKind::DidSet ? " didSet" : " willSet"));
    observer.funcKind = FuncKind::Func;
    observer.parent = variable.parent;
    observer.isImplicit = true;
    if (variable.isMember()) observer.access = Access::Private;
    if (variable.isStatic()) observer.add(Modifier::Static);
    if (variable.setter->has(Modifier::Mutating)) observer.add(Modifier::Mutating);
    made.push_back(&observer);
    SmallVector<Argument, 1> arguments;
    for (ParamDecl* param : observer.params) {
      param->label = {};
      param->typeRepr = build.typeOf(variable);
      arguments.push_back({{}, build.name(argument)});
    }
    return build.statement(build.call(build.reference(observer), arguments));
  }

  void addSetter(VarDecl& owner, Stmt* store, bool mutatesStorage) {
    FuncDecl* setter = build.accessor(owner, FuncKind::Setter);
    if (isInValueType())
      setter->add(mutatesStorage || owner.isObserved() ? Modifier::Mutating : Modifier::NonMutating);
    SmallVector<Stmt*, 4> statements;
    Name oldValue = build.named("oldValue");
    if (owner.didSet && !wantsOldValue(*owner.didSet)) owner.didSet->params = {};
    if (owner.didSet && !owner.didSet->params.empty())
      statements.push_back(
          build.statement(build.variable(oldValue, setter, nullptr, build.reference(owner), true)->binding));
    if (owner.willSet) statements.push_back(callObserver(owner.willSet, setter->params[0]->name));
    statements.push_back(store);
    if (owner.didSet) statements.push_back(callObserver(owner.didSet, oldValue));
    setter->body = build.block(statements);
  }

  /// The wrapper's `static subscript(_enclosingInstance:label:storage:)`, which a class's properties prefer.
  Decl* instanceSubscript(StringRef label) {
    if (!variable.parent || variable.parent->kind != DeclKind::Class || variable.isStatic()) return nullptr;
    for (Decl* each :
         sema.lookupMember(*wrapperDecl(sema, backing.wrappers[0], variable), build.named("subscript")))
      if (ArrayRef<ParamDecl*> params = paramsOf(*each); each->isStatic() && params.size() == 3 &&
                                                         params[0]->label == "_enclosingInstance" &&
                                                         params[1]->label == label)
        return each;
    return nullptr;
  }

  Expr* placeViaInstance(VarDecl& owner, Decl& subscript) {
    auto keyPath = [&](VarDecl& property) {
      auto* expr = build.make<KeyPathExpr>();
      expr->rootType = sema.typeOf(*variable.parent);
      expr->path = build.member(build.make<KeyPathRootExpr>(), property.name);
      return expr;
    };
    auto* wrapper = build.make<TypeExpr>();
    wrapper->repr = build.typeOf(*backing.storage);
    auto* expr = build.make<SubscriptExpr>();
    ArrayRef<ParamDecl*> params = paramsOf(subscript);
    expr->base = wrapper;
    expr->arguments = build.arena.list<Argument>({{params[0]->label, build.name(build.named("self"))},
                                                  {params[1]->label, keyPath(owner)},
                                                  {params[2]->label, keyPath(*backing.storage)}});
    return expr;
  }

  /// Gives `owner` accessors for what `path` leads to from the storage.
  void forward(VarDecl& owner, ArrayRef<VarDecl*> path) {
    // From the inside out: whether reading or writing what has been reached writes to what holds it.
    bool readMutates = false;
    bool writeMutates = true;
    bool isSettable = true;
    for (VarDecl* step : llvm::reverse(path)) {
      bool getterMutates = sema.isGetterMutating(*step);
      bool updateMutates = getterMutates || sema.isSetterMutating(*step);
      isSettable &=
          !writeMutates || (sema.isSettable(*step) && sema.isSetterAccessible(*step, siteOf(variable)));
      readMutates = readMutates ? updateMutates : getterMutates;
      writeMutates = writeMutates ? updateMutates : getterMutates;
    }
    // An implicit variable stands for a parameter, whose wrapper is a constant.
    isSettable &= !(variable.isImplicit && writeMutates);
    Decl* viaInstance = instanceSubscript(&owner == &variable ? "wrapped" : "projected");
    if (viaInstance) isSettable = sema.isSettable(*cast<StorageDecl>(viaInstance));
    auto place = [&] {
      if (viaInstance) return placeViaInstance(owner, *viaInstance);
      Expr* expr = build.reference(*backing.storage);
      for (VarDecl* step : path) expr = build.member(expr, step->name);
      return expr;
    };
    FuncDecl* getter = build.accessor(owner, FuncKind::Getter);
    if (readMutates && isInValueType()) getter->add(Modifier::Mutating);
    getter->body = build.block(build.returning(place()));
    if (isSettable)
      addSetter(owner, build.assign(place(), build.name(build.named("newValue"))), writeMutates);
  }

  TypeRepr* projectedType(size_t steps, StringRef property) {
    return computed([&sema = sema, storage = backing.storage, steps, property] {
      Type type = sema.typeOf(*storage);
      for (size_t step = 0; step < steps; ++step) type = propertyType(sema, type, property);
      return type;
    });
  }

  /// The initial value of the storage, or null if initialisers must give it one.
  Expr* initialWrapper() {
    auto accepts = [&](const Attribute& wrapper, bool withValue,
                       function_ref<bool(Decl&)> alsoHolds = nullptr) {
      SmallVector<Name, 4> labels;
      if (withValue) labels.push_back(valueLabelOf(sema, *wrapperDecl(sema, wrapper, variable)));
      for (const Argument& argument : wrapper.arguments) labels.push_back(argument.label);
      return hasInitialiser(sema, *wrapperDecl(sema, wrapper, variable), labels, alsoHolds);
    };
    const Attribute& outermost = backing.wrappers.front();
    bool acceptsValue =
        llvm::all_of(backing.wrappers, [&](const Attribute& each) { return accepts(each, true); });
    auto isInTheType = [](Decl& each) { return isa<NominalDecl>(each.parent) && !isRequirement(each); };
    bool standsAlone = !initialValue && (outermost.hasArguments || accepts(outermost, false, isInTheType));
    backing.takesWrappedValue = initialValue || (acceptsValue && !standsAlone);
    if (standsAlone) return construct(build, outermost, nullptr);
    if (!initialValue && acceptsValue && hasDefaultValue(variable))
      initialValue = build.make<NilLiteralExpr>();
    if (!initialValue) return nullptr;
    // An initialiser that takes only a literal `nil` cannot be given any other value.
    auto takesOnlyNil = [](Decl& each) {
      return isPlainName(paramsOf(each)[0]->typeRepr, "_OptionalNilComparisonType");
    };
    if (isa<NilLiteralExpr>(initialValue) && accepts(backing.wrappers.back(), true, takesOnlyNil))
      backing.takesWrappedValue = false;
    if (variable.parent && variable.parent->kind == DeclKind::Struct && !variable.isStatic())
      backing.initialValue = build.clone(initialValue);
    return wrapValue(sema, backing.wrappers, initialValue);
  }

  Backing finish() {
    backing.decls = build.arena.copy(made);
    if (variable.isMember())
      for (Decl* each : made) addImplicitMember(sema, *cast<ContainerDecl>(variable.parent), *each);
    return backing;
  }

  Sema& sema;
  SyntaxBuilder build;
  VarDecl& variable;
  Expr* initialValue;
  Backing backing;
  SmallVector<Decl*, 6> made;
};

}  // namespace

Backing expandStorage(Sema& sema, VarDecl& variable) {
  bool isLazy = variable.has(Modifier::Lazy);
  if (!isLazy && !variable.initAccessor &&
      llvm::none_of(variable.attributes, [](const Attribute& each) { return each.customType; }))
    return {};
  if (auto [entry, isNew] = sema.state->backings.try_emplace(&variable); !isNew) return entry->second;

  if (variable.initAccessor) {
    Backing backing = expandInitAccessor(sema, variable);
    return sema.state->backings[&variable] = backing;
  }
  // What is turned away here is reported with the other misuses of modifiers.
  PatternBindingDecl* binding = variable.binding;
  if (!binding || binding->variables.size() != 1 || variable.isComputed() || variable.isLet ||
      isRequirement(variable) || (variable.isMember() && !sema.nominalOf(variable.parent)))
    return {};
  Backing backing;
  if (auto wrappers = wrappersOf(sema, variable); !wrappers.empty())
    backing = Expansion(sema, variable).expandWrapped(sema.context.arena.copy(wrappers));
  else if (isLazy && binding->initialValue)
    backing = Expansion(sema, variable).expandLazy();
  return sema.state->backings[&variable] = backing;
}

PatternBindingDecl* Sema::lazyInitialValue(VarDecl& variable) {
  return state->backings.lookup(&variable).lazyValue;
}

ArrayRef<Decl*> Sema::expandLocalStorage(PatternBindingDecl& binding) {
  if (binding.variables.size() != 1 || state->backings.contains(binding.variables[0])) return {};
  VarDecl& variable = *binding.variables[0];
  Backing backing = expandStorage(*this, variable);
  SmallVector<Decl*, 4> decls(backing.decls);
  if (decls.empty()) return {};
  if (backing.takesWrappedValue && !hasDefaultValue(*backing.storage) && variable.setter)
    rewriteFirstAssignments(*this, variable);
  llvm::erase_if(decls, llvm::IsaPred<VarDecl>);
  binding.pattern = SyntaxBuilder(*this, variable).pattern(variable);
  decls.push_back(&binding);
  return context.arena.copy(decls);
}

}  // namespace apus
