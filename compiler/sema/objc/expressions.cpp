#include "sema/objc/expressions.h"

namespace apus::objc {

namespace {

Expr* stringLiteral(TreeBuilder& builder, StringRef text) {
  auto* literal = builder.node<StringLiteralExpr>();
  literal->value = builder.sema.context.arena.copyText(text);
  return literal;
}

Type enclosingType(TreeBuilder& builder) {
  for (Decl* decl = builder.site.decl; decl; decl = decl->parent)
    if (isa<ContainerDecl>(decl)) return builder.sema.typeOf(*decl);
  return nullptr;
}

SmallVector<Decl*, 4> membersNamed(Sema& sema, Type type, Name name) {
  if (!type) return {};
  if (type->isAnyMetatype() || isa<DynamicSelfType>(type) || sema.types.optionalWrapped(type))
    return membersNamed(sema, type->children[0], name);
  if (type->nominal()) return SmallVector<Decl*, 4>(sema.lookupMember(*type->nominal(), name));
  SmallVector<NominalDecl*, 2> protocols;
  if (const auto* existential = dyn_cast<ExistentialType>(type))
    llvm::append_range(protocols, existential->protocols);
  if (const auto* self = dyn_cast<GenericParamType>(type))
    llvm::append_range(protocols, sema.signatureOf(self->decl->parent).boundsOf(type).protocols);
  SmallVector<Decl*, 4> found;
  for (NominalDecl* protocol : protocols) llvm::append_range(found, sema.lookupMember(*protocol, name));
  return found;
}

const NameUse* nameUseOf(Expr& expr) {
  if (auto* member = dyn_cast<MemberExpr>(&expr)) return member->base ? &member->use : nullptr;
  return isa<NameExpr>(expr) ? &cast<NameExpr>(expr).use : nullptr;
}

Expr* expandSelector(TreeBuilder& builder, MarkedExpr& pound, function_ref<Type(Expr&)> typeOfBase) {
  Sema& sema = builder.sema;
  Diagnostics& diagnostics = sema.context.diagnostics;
  Expr* operand = pound.operand;
  Type wanted = nullptr;
  if (auto* sequence = dyn_cast<SequenceExpr>(operand); sequence && isa<CastExpr>(sequence->elements[1])) {
    wanted = sema.resolveType(*cast<CastExpr>(sequence->elements[1])->repr, builder.site);
    operand = sequence->elements[0];
  }
  const NameUse* use = nameUseOf(*operand);
  if (!use) {
    diagnostics.error(pound.loc, "'#selector' needs the name of an '@objc' method or property");
    return nullptr;
  }
  auto* member = dyn_cast<MemberExpr>(operand);
  Type base = member ? typeOfBase(*member->base) : enclosingType(builder);
  if (member && !base) return nullptr;

  auto isMeant = [&](Decl* decl) {
    if (pound.marker != Marker::Selector) return decl->kind == DeclKind::Var;
    if (!isa<FuncDecl>(decl)) return false;
    const auto* cast = dyn_cast_or_null<FunctionType>(wanted);
    if (cast && isa<FunctionType>(cast->result()) && !decl->isStatic())
      cast = dyn_cast<FunctionType>(cast->result());
    if (cast && cast->params() != dyn_cast<FunctionType>(sema.typeOf(*decl))->params()) return false;
    return !use->labels || llvm::equal(*use->labels, paramsOf(*decl),
                                       [](Name label, ParamDecl* param) { return label == param->label; });
  };
  auto candidates = llvm::filter_to_vector<4>(membersNamed(sema, base, use->name), isMeant);
  llvm::StringSet<> selectors;
  for (Decl* candidate : candidates) {
    bool isSetter = pound.marker == Marker::SetterSelector;
    bool isInitialiser =
        candidate->name == "init" && (candidate->attribute("objc") || isInheritedByAll(sema, *candidate));
    if ((isInitialiser || isObjC(sema, *candidate)) &&
        (!isSetter || sema.isSettable(*cast<StorageDecl>(candidate))))
      selectors.insert(selectorOf(sema, *candidate, isSetter));
  }
  if (selectors.size() != 1) {
    diagnostics.error(pound.loc,
                      candidates.empty()  ? "'#selector' needs the name of an '@objc' method or property"
                      : selectors.empty() ? "'{0}' has no selector; mark it '@objc'"
                                          : "ambiguous use of '{0}'",
                      use->name);
    return nullptr;
  }
  auto* type = builder.node<TypeExpr>();
  type->instance = sema.typeOf(runtimeDecl(sema, "Selector"));
  return builder.uncheckedCall(type, "init",
                               Argument{{}, stringLiteral(builder, selectors.begin()->first())});
}

/// Appends the keys of `path`, and returns the type at its end.
Type followKeyPath(TreeBuilder& builder, Expr& path, function_ref<Type(Expr&)> typeOfBase,
                   std::string& keys) {
  Sema& sema = builder.sema;
  const NameUse* use = nameUseOf(path);
  if (!use) {
    sema.context.diagnostics.error(path.loc, "'#keyPath' takes a chain of properties");
    return nullptr;
  }
  auto* member = dyn_cast<MemberExpr>(&path);
  Type base = member ? followKeyPath(builder, *member->base, typeOfBase, keys) : enclosingType(builder);
  if (member && !base) return nullptr;
  // A key applied to an array is applied to its elements.
  if (base && sema.types.is(base, Known::Array)) base = base->children[0];
  for (Decl* property : membersNamed(sema, base, use->name)) {
    if (property->kind != DeclKind::Var) continue;
    if (!isObjC(sema, *property)) {
      sema.context.diagnostics.error(
          path.loc, "'#keyPath' cannot name '{0}', since that property is not '@objc'", use->name);
      return nullptr;
    }
    keys += (keys.empty() ? "" : ".") + selectorOf(sema, *property);
    return sema.typeOf(*property);
  }
  if (keys.empty()) return typeOfBase(path);
  sema.context.diagnostics.error(path.loc, "type '{0}' has no member '{1}'", base, use->name);
  return nullptr;
}

}  // namespace

Expr* expandPound(TreeBuilder builder, MarkedExpr& pound, function_ref<Type(Expr&)> typeOfBase) {
  if (pound.marker != Marker::KeyPathString) return expandSelector(builder, pound, typeOfBase);
  std::string keys;
  if (!followKeyPath(builder, *pound.operand, typeOfBase, keys)) return nullptr;
  if (!keys.empty()) return stringLiteral(builder, keys);
  builder.sema.context.diagnostics.error(pound.loc, "'#keyPath' needs a property after the type");
  return nullptr;
}

void moveLabelsToMember(Sema& sema, CallExpr& call) {
  if (!isa<BindOptionalExpr, ForceExpr>(call.callee)) return;
  auto* member = dyn_cast<MemberExpr>(cast<UnaryExpr>(call.callee)->operand);
  if (!member || member->use.labels ||
      llvm::none_of(call.arguments, [](Argument& each) { return bool(each.label); }))
    return;
  for (Decl* method : lookupAnyObject(sema, member->use.name)) {
    auto fits = [](const Argument& argument, ParamDecl* param) {
      return argument.label == param->label || (argument.isTrailingClosure && !argument.label);
    };
    if (!llvm::equal(call.arguments, paramsOf(*method), fits)) continue;
    auto labels = llvm::map_to_vector<4>(paramsOf(*method), [](ParamDecl* param) { return param->label; });
    member->use.labels = sema.context.arena.copy(labels);
    for (Argument& argument : call.arguments) argument.label = {};
    return;
  }
}

Expr* ifResponds(TreeBuilder builder, Decl& member, Expr* base, function_ref<Expr*(Expr*)> use) {
  Sema& sema = builder.sema;
  TypeContext& types = sema.types;
  VarDecl* receiver = builder.variable(base->type);
  Expr* value = use(builder.use(*receiver));
  Type optional = types.optional(value->type);
  StringRef selector = sema.context.arena.copyText(selectorOf(sema, member));

  auto* choice = builder.expr<TernaryExpr>(optional);
  choice->condition = builder.invoke(runtimeDecl(sema, "_responds"), {}, nullptr,
                                     {builder.coerce(builder.use(*receiver), types.any()),
                                      builder.string(selector, types.known(Known::String))});
  choice->thenValue = builder.convert(Conversion::InjectOptional, value, optional);
  choice->elseValue = builder.literal(*builder.node<NilLiteralExpr>(), optional);
  return builder.blockExpr(builder.declare(receiver, base), choice);
}

}  // namespace apus::objc
