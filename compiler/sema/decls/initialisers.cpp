// The initialisers that structs and classes get without writing them.
#include "sema/decls/wrappers.h"

namespace apus {
namespace {

FuncDecl* makeInitialiser(SyntaxBuilder& build, NominalDecl& nominal, Access access) {
  auto* initialiser = build.declare<FuncDecl>(build.named("init"), &nominal);
  initialiser->funcKind = FuncKind::Init;
  initialiser->access = access;
  return initialiser;
}

/// The property whose `init` accessor initialises `field`; otherwise null.
VarDecl* initialiserOf(Sema& sema, VarDecl& field) {
  for (Decl* member : cast<NominalDecl>(field.parent)->members)
    if (auto* other = dyn_cast<VarDecl>(member);
        other && other->initAccessor && llvm::is_contained(initialisedBy(sema, *other), &field))
      return other;
  return nullptr;
}

bool hasInitAccessors(const NominalDecl& nominal) {
  return llvm::any_of(nominal.members,
                      [](Decl* each) { return isa<VarDecl>(each) && cast<VarDecl>(each)->initAccessor; });
}

bool allHaveDefaultValues(Sema& sema, NominalDecl& nominal) {
  return llvm::all_of(sema.storedProperties(nominal), [&](VarDecl* each) {
    if (hasDefaultValue(*each)) return true;
    VarDecl* owner = superclassDecl(sema, nominal) ? nullptr : initialiserOf(sema, *each);
    return owner && expandStorage(sema, *owner).initialValue;
  });
}

// MARK: Structs

/// A parameter that lowering stores straight into `property`.
ParamDecl* makeMemberwiseParam(SyntaxBuilder& build, FuncDecl& initialiser, Name label, VarDecl& property) {
  auto* param = build.declare<ParamDecl>(label, &initialiser);
  param->label = label;
  param->typeRepr = build.typeOf(property);
  build.sema.state->memberwiseProperties[param] = &property;
  if (hasDefaultValue(property) && property.binding->variables.size() == 1) {
    auto* placeholder = build.make<DefaultArgumentExpr>();
    placeholder->param = param;
    placeholder->type = build.sema.types.voidType();
    param->defaultValue = placeholder;
  }
  return param;
}

/// Whether the argument for `property` is a closure with a result builder, which is called for its value.
bool isBuiltEagerly(Sema& sema, VarDecl& property) {
  return !property.attributes.empty() && sema.resultBuilderOf(property) &&
         !isa<FunctionType>(sema.typeOf(property));
}

TypeRepr* closureGiving(SyntaxBuilder& build, TypeRepr* result, bool isAutoclosure) {
  auto* closure = build.make<FunctionRepr>();
  closure->result = result;
  if (!isAutoclosure) return closure;
  auto* attributed = build.make<AttributedRepr>();
  attributed->attributes = build.arena.list({Attribute{build.named("autoclosure")}});
  attributed->type = closure;
  return attributed;
}

/// Gives `initialiser` a body that converts its arguments, and passes them to a hidden initialiser of the
/// storage.
void delegateToStorage(SyntaxBuilder& build, NominalDecl& nominal, FuncDecl& initialiser,
                       ArrayRef<VarDecl*> properties) {
  Sema& sema = build.sema;
  FuncDecl* hidden = makeInitialiser(build, nominal, Access::Private);
  SmallVector<ParamDecl*, 8> params;
  SmallVector<Argument, 8> arguments;
  for (auto [param, property] : llvm::zip(initialiser.params, properties)) {
    Backing backing = expandStorage(sema, *property);
    Name label = build.named("$" + property->name.text());
    params.push_back(
        makeMemberwiseParam(build, *hidden, label, backing.storage ? *backing.storage : *property));
    params.back()->defaultValue = nullptr;
    // A wrapper that does not fit its property is blamed there.
    Expr* value = SyntaxBuilder(sema, *property).name(param->name);
    if (isDelayed(sema, backing, *property)) value = build.call(value, {});
    if (backing.takesWrappedValue) value = wrapProperty(sema, *property, value);
    if (isBuiltEagerly(sema, *property)) value = build.call(value, {});
    adopt(value, initialiser);
    arguments.push_back({label, value});
  }
  hidden->params = build.arena.copy(params);
  addImplicitMember(sema, nominal, *hidden);
  initialiser.body = build.block(build.statement(build.call(build.reference(*hidden), arguments)));
}

/// Gives `initialiser` a body that assigns each argument to its property, as `init` accessors need.
void assignInTurn(SyntaxBuilder& build, FuncDecl& initialiser, ArrayRef<VarDecl*> properties) {
  SmallVector<Stmt*, 8> statements;
  for (auto [param, property] : llvm::zip(initialiser.params, properties)) {
    Backing backing = expandStorage(build.sema, *property);
    VarDecl& target = backing.storage && !backing.takesWrappedValue ? *backing.storage : *property;
    statements.push_back(build.assign(build.reference(target), build.name(param->name)));
  }
  initialiser.body = build.block(statements);
}

void addStructInitialisers(SyntaxBuilder& build, NominalDecl& nominal) {
  Sema& sema = build.sema;
  if (llvm::any_of(nominal.members, [](Decl* member) { return isInitialiser(*member); })) return;
  bool usesAccessors = hasInitAccessors(nominal);
  if (allHaveDefaultValues(sema, nominal)) {
    FuncDecl* plain = makeInitialiser(build, nominal, Access::Internal);
    if (usesAccessors) assignInTurn(build, *plain, {});
    addImplicitMember(sema, nominal, *plain);
  }

  FuncDecl* memberwise = makeInitialiser(build, nominal, Access::Internal);
  SmallVector<ParamDecl*, 8> params;
  SmallVector<VarDecl*, 8> properties;
  bool wrapsArguments = false;
  for (Decl* member : nominal.members) {
    auto* property = dyn_cast<VarDecl>(member);
    if (!property || property->isStatic() || (property->isLet && hasDefaultValue(*property))) continue;
    Backing backing = expandStorage(sema, *property);
    if (!backing.storage && !sema.hasStorage(*property) && !property->initAccessor) continue;
    if (usesAccessors && initialiserOf(sema, *property)) continue;
    // A private wrapper with a value of its own is left out, so that it does not make the initialiser
    // private.
    if (!backing.wrappers.empty() && hasDefaultValue(*backing.storage) &&
        accessOf(*property) < Access::Internal)
      continue;
    ParamDecl* param = makeMemberwiseParam(build, *memberwise, property->name,
                                           backing.storage ? *backing.storage : *property);
    if (backing.takesWrappedValue || property->initAccessor) {
      sema.state->memberwiseProperties.erase(param);
      param->typeRepr = build.typeOf(*property);
      if (isDelayed(sema, backing, *property))
        param->typeRepr = closureGiving(build, param->typeRepr, /*isAutoclosure=*/true);
      param->defaultValue = build.clone(backing.initialValue);
      wrapsArguments = true;
    }
    if (isBuiltEagerly(sema, *property)) {
      param->typeRepr = closureGiving(build, param->typeRepr, /*isAutoclosure=*/false);
      param->attributes = property->attributes;
      param->defaultValue = nullptr;
      sema.state->memberwiseProperties.erase(param);
      wrapsArguments = true;
    }
    memberwise->access = std::min(memberwise->access, accessOf(*property));
    params.push_back(param);
    properties.push_back(property);
  }
  if (params.empty()) return;
  memberwise->params = build.arena.copy(params);
  addImplicitMember(sema, nominal, *memberwise);
  if (usesAccessors) return assignInTurn(build, *memberwise, properties);
  if (wrapsArguments) delegateToStorage(build, nominal, *memberwise, properties);
}

// MARK: Classes

/// Gives `initialiser` the generic parameters of `base`. Returns the substitutions for calling `base`.
Substitutions copyGenerics(SyntaxBuilder& build, FuncDecl& base, FuncDecl& initialiser) {
  Sema& sema = build.sema;
  const GenericSignature& inherited = sema.signatureOf(&base);
  SmallVector<GenericParamDecl*, 2> own;
  for (GenericParamDecl* param : base.genericParams)
    own.push_back(build.declare<GenericParamDecl>(param->name, &initialiser));
  initialiser.genericParams = build.arena.copy(own);

  ArrayRef<Type> params = genericParamsInScope(sema, &initialiser);
  SmallVector<Type, 4> substitutions = contextSubstitutions(sema, base, sema.typeOf(*initialiser.parent));
  llvm::append_range(substitutions, params.take_back(own.size()));
  SmallVector<Requirement, 4> requirements(sema.signatureOf(initialiser.parent).requirements);
  for (const Requirement& each :
       inherited.requirements.drop_front(sema.signatureOf(base.parent).requirements.size()))
    requirements.push_back(sema.types.substitute(each, substitutions));
  if (&inherited != &sema.signatureOf(base.parent))
    sema.state->signatures[&initialiser] = &sema.types.signature(params, requirements);
  return sema.types.intern(substitutions);
}

Expr* inheritedDefault(SyntaxBuilder& build, ParamDecl& base, Substitutions substitutions, Type type) {
  if (!base.defaultValue) return nullptr;
  // `#line` and the like are evaluated where the call is.
  if (isa<MagicLiteralExpr>(base.defaultValue)) return build.clone(base.defaultValue);
  auto* value = build.make<DefaultArgumentExpr>();
  value->param = &base;
  value->substitutions = substitutions;
  value->type = type;
  return value;
}

/// An initialiser that passes its arguments to `base`. It is made already checked, since no call that could
/// be written forwards a variadic argument or an autoclosure.
void inheritInitialiser(SyntaxBuilder& build, NominalDecl& nominal, FuncDecl& base) {
  Sema& sema = build.sema;
  TypeContext& types = sema.types;
  FuncDecl* initialiser = makeInitialiser(build, nominal, std::min(accessOf(base), Access::Public));
  initialiser->add(base.has(Modifier::Required) ? Modifier::Required : Modifier::Override);
  initialiser->isFailable = base.isFailable;
  initialiser->isImplicitlyUnwrapped = base.isImplicitlyUnwrapped;
  initialiser->effects = base.effects;
  initialiser->effects.thrownType = nullptr;

  auto* call = build.make<InvokeExpr>();
  call->callee = &base;
  call->substitutions = copyGenerics(build, base, *initialiser);
  call->isSuper = call->isDelegation = true;
  call->type = types.voidType();

  const auto* type = cast<FunctionType>(
      sema.signatureOf(initialiser).reduce(types.substitute(sema.typeOf(base), call->substitutions)));
  Type result = base.isFailable ? types.optional(sema.typeOf(nominal)) : sema.typeOf(nominal);
  sema.state->declTypes[initialiser] =
      types.function(type->params(), type->flags, result, type->traits, type->thrown());

  SmallVector<ParamDecl*, 4> params;
  SmallVector<Expr*, 4> arguments;
  for (auto [original, paramType] : llvm::zip(base.params, type->params())) {
    auto* param = build.declare<ParamDecl>(original->name, initialiser);
    param->label = original->label;
    param->passing = original->passing;
    param->isVariadic = original->isVariadic;
    param->attributes = original->attributes;
    param->type = paramType;
    param->defaultValue = inheritedDefault(build, *original, call->substitutions, paramType);
    params.push_back(param);

    auto* value = build.make<StorageExpr>();
    value->decl = param;
    value->type = paramType;
    arguments.push_back(value);
    if (param->passing != Passing::InOut) continue;
    arguments.back() = build.arena.make<InOutExpr>(value->loc, value);
    arguments.back()->type = paramType;
  }
  initialiser->params = build.arena.copy(params);
  call->arguments = build.arena.copy(arguments);
  initialiser->body = build.block(build.statement(call));
  initialiser->isBodyChecked = true;
  sema.state->overridden[initialiser] = &base;
  addImplicitMember(sema, nominal, *initialiser);
}

void addClassInitialisers(SyntaxBuilder& build, NominalDecl& nominal) {
  Sema& sema = build.sema;
  Name init = build.named("init");
  auto isDesignated = [&](Decl* member) {
    return isInitialiser(*member) && sema.isDesignated(*cast<FuncDecl>(member));
  };
  bool getsImplicitOnes = llvm::none_of(nominal.members, isDesignated) && allHaveDefaultValues(sema, nominal);
  NominalDecl* superclass = superclassDecl(sema, nominal);
  if (!superclass) {
    if (!getsImplicitOnes) return;
    FuncDecl* initialiser = makeInitialiser(build, nominal, Access::Internal);
    initialiser->body = build.block({});
    return addImplicitMember(sema, nominal, *initialiser);
  }

  SmallPtrSet<Decl*, 4> replaced;
  for (Decl* own : directMembers(sema, nominal, init)) replaced.insert(findReplacedMember(sema, *own));
  bool hasAll = true;
  for (Decl* base : sema.lookupMember(*superclass, init)) {
    if (!isDesignated(base) || replaced.contains(base)) continue;
    if (!getsImplicitOnes)
      hasAll = false;
    else if (sema.isAccessible(*base, siteOf(nominal)))
      inheritInitialiser(build, nominal, *cast<FuncDecl>(base));
  }
  sema.state->of(nominal).inheritsConvenienceInitialisers = hasAll;
}

}  // namespace

void addImplicitInitialisers(Sema& sema, NominalDecl& nominal) {
  SyntaxBuilder build(sema, nominal);
  if (nominal.isStruct() && !nominal.attribute("_builtin")) addStructInitialisers(build, nominal);
  if (nominal.isClass()) addClassInitialisers(build, nominal);
}

}  // namespace apus
