// Checks `let` and `var` declarations, and values whose type is hidden behind `some`.

#include "sema/body/body_checker.h"
#include "sema/decls/type_resolver.h"

namespace apus {

Expr* BodyChecker::checkHiding(Expr* value, Type type, Decl* owner, Purpose purpose) {
  // A lazy variable's initial value is a constant of its getter.
  if (isa_and_nonnull<VarDecl>(owner) && owner->isImplicit && isa_and_nonnull<FuncDecl>(owner->parent))
    owner = owner->parent;
  auto isOwn = [&](Type part) {
    const auto* opaque = dyn_cast<OpaqueType>(part);
    return opaque && owner && (opaque->decl == owner || opaque->decl == owner->parent);
  };
  if (!type || !type->contains(TypeKind::Opaque)) return check(value, type, purpose);
  // As in swiftc, a closure's statements do not decide a hidden type.
  if (auto* closure = dyn_cast<ClosureExpr>(value);
      closure && !closure->function->resultRepr && isa<FunctionType>(type))
    return check(value, type, purpose);
  Type open =
      types.transform(type, [&](Type part) { return isOwn(part) ? types.placeholder(0, part) : nullptr; });
  value = check(value, open, purpose);
  if (open == type || value->type == type || value->type->hasError()) return value;
  bool isBranch =
      purpose == Purpose::ImplicitReturn && isa<IfStmt, SwitchStmt>(frame->decl->body->statements[0]);
  if (isBranch && types.is(value->type, Known::Never)) return at(value->loc).coerce(value, type);
  bool isRuledOut = purpose != Purpose::Initialisation && frame->isRuledOut;
  auto& hidden = sema.bodyCaches().underlyingTypes;
  auto record = [&](auto& self, Type declared, Type actual) -> void {
    if (!isOwn(declared)) {
      for (auto [part, actualPart] : llvm::zip(declared->children, actual->children))
        self(self, part, actualPart);
      return;
    }
    actual = withoutDynamicSelf(types, actual);
    if (isRuledOut) {
      if (!hidden.contains(declared)) sema.setUnderlyingType(*cast<OpaqueType>(declared), actual);
      return;
    }
    auto [entry, isFirst] = hidden.try_emplace(declared, actual);
    Type earlier = entry->second;
    if (!isFirst && earlier == actual) return;
    bool isFit = true;
    for (Requirement requirement : sema.requirementsOf(*cast<OpaqueType>(declared))) {
      auto reveal = [&](Type part) {
        return signature().reduce(types.transform(part, [&](Type each) {
          return each == declared ? actual : isOwn(each) ? hidden.lookup(each) : nullptr;
        }));
      };
      requirement.subject = reveal(requirement.subject);
      if (requirement.other) requirement.other = reveal(requirement.other);
      if (requirement.subject->hasError() || anyWithin(requirement.subject, isOwn) ||
          (requirement.other && anyWithin(requirement.other, isOwn)) || signature().satisfies(requirement))
        continue;
      diagnostics.error(value->loc, "the opaque type requires that '{0}'", requirement);
      isFit = false;
      break;
    }
    if (isFirst)
      sema.setUnderlyingType(*cast<OpaqueType>(declared), actual);
    else if (isFit)
      diagnostics.error(owner->loc,
                        "'{0}' must hide one type behind 'some', but returns both '{1}' and '{2}'",
                        fullNameOf(*cast<OpaqueType>(declared)->decl), earlier, actual);
  };
  record(record, type, value->type);
  return at(value->loc).convert(isRuledOut ? Conversion::Unreachable : Conversion::Reinterpret, value, type);
}

/// The type that `pattern`'s annotations ask for, with placeholders where there are none; or null.
Type BodyChecker::annotationOf(Pattern& pattern) {
  if (auto* typed = dyn_cast<TypedPattern>(&pattern)) {
    auto* only = dyn_cast<VariablePattern>(typed->pattern);
    bool isDeclared =
        only && only->variable->binding && only->variable->typeRepr && mentionsSome(typed->repr);
    if (isa<TuplePattern>(typed->pattern) && mentionsSome(typed->repr))
      diagnostics.error(typed->repr->loc, "'some' is the type of one variable; declare each by itself");
    return isDeclared ? sema.typeOf(*only->variable) : sema.resolveType(*typed->repr, site, true);
  }
  auto* tuple = dyn_cast<TuplePattern>(&pattern);
  if (!tuple) return nullptr;
  auto elements = llvm::map_to_vector<4>(
      tuple->elements, [&](TuplePatternElement& each) { return annotationOf(*each.pattern); });
  return llvm::all_of(elements, std::logical_not()) ? nullptr : partlyKnownTuple(elements);
}

/// The tuples of `pattern`, with placeholders for all else.
static Type shapeOf(TypeContext& types, Pattern& pattern) {
  auto* tuple = dyn_cast<TuplePattern>(&pattern);
  return !tuple ? types.placeholder()
                : types.tuple(llvm::map_to_vector<4>(tuple->elements, [&](TuplePatternElement& each) {
                    return shapeOf(types, *each.pattern);
                  }));
}

/// The unchecked value that a variable starts with if its `type` is written as an optional, or as a tuple of
/// them. Otherwise null.
static Expr* implicitNil(TreeBuilder builder, TypeRepr& written, Type type) {
  if (isa<SugarRepr>(written) && builder.types.optionalWrapped(type))
    return builder.expr<NilLiteralExpr>(nullptr);
  auto* tuple = dyn_cast<TupleRepr>(&written);
  if (tuple && tuple->elements.size() == 1) return implicitNil(builder, *tuple->elements[0].type, type);
  if (!tuple || !isa<TupleType>(type) || type->isVoid()) return nullptr;
  SmallVector<Argument, 4> elements;
  for (auto [element, elementType] : llvm::zip(tuple->elements, type->children)) {
    elements.push_back({{}, implicitNil(builder, *element.type, elementType)});
    if (!elements.back().value) return nullptr;
  }
  auto* value = builder.expr<TupleExpr>(nullptr);
  value->elements = builder.list(elements);
  return value;
}

void BodyChecker::checkBinding(PatternBindingDecl& binding) {
  if (std::exchange(binding.isChecked, true)) return;
  VarDecl* only =
      binding.variables.size() == 1 && !isa<TuplePattern>(binding.pattern) ? binding.variables[0] : nullptr;
  Type type = annotationOf(*binding.pattern);
  if (!type && only && only->has(Modifier::Weak)) type = types.optional(types.placeholder());

  if (!binding.initialValue && only && only->typeRepr && type && !only->isLet && sema.hasStorage(*only))
    binding.initialValue = implicitNil(at(binding.loc), *only->typeRepr, type);
  bool isTuple = isa<TuplePattern>(binding.pattern) && !site.file->module->isLibrary;
  if (binding.initialValue && !type && (only ? !only->parent : isTuple) &&
      !isa<StatementExpr>(binding.initialValue)) {
    binding.initialValue = prepareValue(binding.initialValue);
    Type shape = isTuple ? shapeOf(types, *binding.pattern) : nullptr;
    if (shape && !takesSuggestion(*binding.initialValue, shape)) shape = nullptr;
    binding.initialValue = solve(binding.initialValue, shape, Purpose::Initialisation, only);
    type = binding.initialValue->type;
  } else if (binding.initialValue) {
    binding.initialValue = checkHiding(binding.initialValue, type, only, Purpose::Initialisation);
    if (!type || type->contains(TypeKind::Placeholder)) type = binding.initialValue->type;
  } else if (!type || type->contains(TypeKind::Placeholder)) {
    diagnostics.error(binding.pattern->loc, "type annotation missing in pattern");
    type = types.error();
  }
  binding.pattern = checkPattern(binding.pattern, type);
}

/// A local function sees every variable of its block, so its body waits until they all have types.
void BodyChecker::checkLocalFunction(FuncDecl& function, const Scope* declaredIn) {
  SaveAndRestore blockScope(scope, declaredIn);
  for (const Scope* later = blockScope.get(); later != declaredIn; later = later->outer)
    if (auto* variable = dyn_cast<VarDecl>(later->decl); !variable || variable->binding)
      enterIntoScope(*later->decl);
  checkFunction(function);
  sema.checkDecl(function);
}

/// `async let x = value` becomes a child task that is awaited when the scope ends, and wherever `x` is read.
void BodyChecker::checkAsyncLet(PatternBindingDecl& binding, SmallVectorImpl<Stmt*>& out) {
  TreeBuilder builder = at(binding.loc);
  if (frame->isInDefer)
    diagnostics.error(binding.loc, "an 'async let' is awaited as its scope ends, which a 'defer' cannot do");
  FunctionTraits effects{.isAsync = true, .throws = true};
  if (binding.initialValue) binding.initialValue = builder.marked(binding.initialValue, effects);
  checkBinding(binding);
  for (VarDecl* variable : binding.variables) declare(*variable);
  Expr* value = binding.initialValue;
  if (!value || value->type->hasError()) return;

  Type result = withoutDynamicSelf(types, value->type);
  auto& nominal = cast<NominalDecl>(sema.libraryDecl("_AsyncLet"));
  Expr* body =
      builder.closure(*types.function({}, {}, result, effects), [&](ArrayRef<Expr*>) { return value; });
  VarDecl* task = builder.variable(types.nominal(nominal, result));
  out.back() = builder.declare(task, builder.invoke(*sema.lookupMember(nominal, sema.context.name("init"))[0],
                                                    result, builder.typeValue(task->type), body));
  auto call = [&sema = sema, site = site, task](StringRef name, SourceLoc loc) -> Expr* {
    TreeBuilder use(sema, site, loc);
    return use.invoke(*sema.lookupMember(*task->type->nominal(), sema.context.name(name))[0],
                      task->type->children, use.use(*task), {});
  };
  auto* finish = builder.node<DeferStmt>();
  finish->body =
      builder.block(builder.statement(builder.marked(call("finish", binding.loc), {.isAsync = true})));
  out.push_back(finish);

  using Reader = std::function<Expr*(SourceLoc)>;
  auto record = [&](auto& self, Pattern* pattern, const Reader& read) -> void {
    if (auto* typed = dyn_cast<TypedPattern>(pattern)) self(self, typed->pattern, read);
    if (auto* named = dyn_cast<VariablePattern>(pattern)) sema.bodyCaches().asyncLets[named->variable] = read;
    for (unsigned index = 0;
         isa<TuplePattern>(pattern) && index < cast<TuplePattern>(pattern)->elements.size(); ++index)
      self(self, cast<TuplePattern>(pattern)->elements[index].pattern, [=](SourceLoc loc) {
        return TreeBuilder(builder.sema, builder.site, loc).element(read(loc), index);
      });
  };
  StringRef reader = thrownTypeOf(sema, *builder.statement(value)) ? "value" : "valueWithoutError";
  record(record, binding.pattern, std::bind_front(call, reader));
}

void BodyChecker::checkLocalDecl(DeclStmt& stmt, SmallVectorImpl<Stmt*>& out) {
  out.push_back(&stmt);
  auto* binding = dyn_cast<PatternBindingDecl>(stmt.decl);
  if (!binding) {
    sema.bodyCaches().declarationScopes[stmt.decl] = scope;
    if (auto* function = dyn_cast<FuncDecl>(stmt.decl))
      localFunctions.emplace_back(function, scope);
    else
      sema.checkDecl(*stmt.decl);
    return;
  }
  if (binding->has(Modifier::Async)) return checkAsyncLet(*binding, out);
  if (!binding->parent) {
    // A global, which lookup finds by itself. Only here can it see what `guard` has bound.
    if (!binding->isChecked && (!binding->attributes.empty() || binding->has(Modifier::Lazy)))
      sema.checkDecl(*binding);
    return checkBinding(*binding);
  }

  ArrayRef<Decl*> expansion = binding->isChecked ? ArrayRef<Decl*>() : sema.expandLocalStorage(*binding);
  if (!expansion.empty()) {
    out.pop_back();
    // The initial value has moved into the getter, but the variable's type is needed before that is checked.
    if (PatternBindingDecl* value = sema.lazyInitialValue(*binding->variables[0])) {
      SaveAndRestore getter(site.decl, value->parent);
      checkBinding(*value);
    }
    for (Decl* decl : expansion) {
      auto* part = at(stmt.loc).node<DeclStmt>();
      part->decl = decl;
      if (isa<FuncDecl>(decl)) declare(*decl);
      if (isa<PatternBindingDecl, FuncDecl>(decl)) checkLocalDecl(*part, out);
    }
    return;
  }
  checkBinding(*binding);
  sema.checkDecl(*binding);
  for (VarDecl* variable : binding->variables) {
    declare(*variable);
    for (FuncDecl* accessor : {variable->getter, variable->setter, variable->read, variable->modify,
                               variable->willSet, variable->didSet})
      if (accessor) checkFunction(*accessor);
  }
}

}  // namespace apus
