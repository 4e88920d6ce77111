// Gets an expression ready for the solver: operators are folded, names are resolved, and types that were
// parsed as expressions are recognised. It is done once, whatever the solver then tries.

#include "sema/body/body_checker.h"
#include "sema/decls/type_resolver.h"
#include "sema/decls/wrappers.h"
#include "sema/objc/expressions.h"
#include "syntax/regex.h"

namespace apus {

static ModuleDecl* moduleNamedBy(Expr* expr) {
  auto* name = dyn_cast<NameExpr>(expr);
  return name && name->candidates.size() == 1 ? dyn_cast<ModuleDecl>(name->candidates[0]) : nullptr;
}

/// Only before a member or subscript may `super` or a module stand.
Expr* BodyChecker::prepareBase(Expr* base) {
  if (auto* name = dyn_cast<NameExpr>(base)) return resolveName(*name, nullptr);
  return isa<SuperExpr>(base) ? prepareSuper(*cast<SuperExpr>(base)) : prepare(base);
}

Expr* BodyChecker::prepareMember(MemberExpr& member, CallExpr* call) {
  if (!member.base) return &member;
  bool isParenthesised = isa<ParenExpr>(member.base);
  member.base = prepareBase(member.base);
  Name name = member.use.name;
  if (ModuleDecl* module = moduleNamedBy(member.base)) {
    ArrayRef<Decl*> found = sema.lookupInModule(*module, name);
    if (found.empty() && name == "AnyObject") return resolveTypeName(member.use, nullptr, member.loc);
    if (found.empty()) {
      diagnostics.error(member.loc, "module '{0}' has no member named '{1}'", module->name, name);
      return invalid(member.loc);
    }
    auto* qualifier = at(member.start).node<NamedRepr>();
    qualifier->name = module->name;

    auto* global = at(member.loc).node<NameExpr>();
    global->use = member.use;
    return resolveGlobal(*global, found, call, qualifier);
  }

  Type base = typeNamedBy(member.base);
  if (!base || name == "self" || name == "init") return &member;
  if ((name == "Type" || name == "Protocol") && !member.use.isEscaped)
    return typeExpr(name == "Type" && base->isAnyExistential() && !isParenthesised
                        ? types.existentialMetatype(base)
                        : types.metatype(base),
                    member.start);
  if (!sema.lookupMemberType(base, name, site)) return &member;
  Expr* nested =
      resolveTypeName(member.use, makeComputedRepr(sema, member.loc, [base] { return base; }), member.loc);
  nested->loc = nested->start = member.start;
  return nested;
}

Expr* BodyChecker::prepareSuper(SuperExpr& expr) {
  auto* self = cast_or_null<VarDecl>(lookupLocal(sema.context.name("self")));
  Type type = self ? withoutDynamicSelf(types, sema.typeOf(*self)) : nullptr;
  bool isStatic = type && isa<MetatypeType>(type);
  Type superclass = type ? types.superclassOf(isStatic ? type->children[0] : type) : nullptr;
  if (!superclass) {
    diagnostics.error(expr.loc, "there is no superclass here for 'super' to mean");
    return invalid(expr.loc);
  }
  TreeBuilder builder = at(expr.loc);
  Expr* upcast = builder.convert(Conversion::Upcast, builder.use(*self),
                                 isStatic ? types.metatype(superclass) : superclass);
  superValues.insert(upcast);
  return upcast;
}

/// `_openExistential(value, do: f)` is `f(value)`, with the value opened even where it need not be.
Expr* BodyChecker::prepareOpening(CallExpr& call) {
  call.callee = prepare(call.arguments[1].value);
  call.arguments = call.arguments.take_front();
  call.arguments[0].value = prepare(call.arguments[0].value);
  auto* name = dyn_cast<NameExpr>(call.callee);
  if (name && !name->use.labels && paramsOf(*name->candidates[0]).size() == 1)
    call.arguments[0].label = paramsOf(*name->candidates[0])[0]->label;
  sema.bodyCaches().openingCalls.insert(&call);
  return &call;
}

/// `type(of:)` is built in, unless the program has one of its own that takes the value, or a variable hides
/// it.
Expr* BodyChecker::prepareTypeOf(CallExpr& call) {
  Expr* value = call.arguments[0].value = prepare(call.arguments[0].value);
  auto* name = dyn_cast<NameExpr>(call.callee);
  if (name && !site.file->module->isLibrary && seesFunction(name->use.name, call)) {
    call.callee = resolveName(*name, &call);
    if (Solver(sema, site, this).solve(call, nullptr, Purpose::None)) return &call;
  }
  if (name && !site.file->module->isLibrary && !name->isImplicit && seesVariable(name->use.name))
    diagnostics.error(name->loc, "here 'type' means a variable; write 'Swift.type(of:)'")
        .fixIt({name->loc, name->loc}, "Swift.");
  return at(call.loc).node<DynamicTypeExpr>(value);
}

Expr* BodyChecker::prepareCall(CallExpr& call) {
  auto* name = dyn_cast<NameExpr>(call.callee);
  auto* qualified = dyn_cast<MemberExpr>(call.callee);
  bool namesType = name ? name->use.name == "type"
                        : qualified && qualified->use.name == "type" &&
                              isa_and_nonnull<NameExpr>(qualified->base) &&
                              cast<NameExpr>(qualified->base)->use.name == "Swift";
  if (namesType && call.arguments.size() == 1 && call.arguments[0].label == "of") return prepareTypeOf(call);

  if (name && name->use.name == "_openExistential" && call.arguments.size() == 2) return prepareOpening(call);

  objc::moveLabelsToMember(sema, call);
  qualified = call.callee->type ? nullptr : dyn_cast<MemberExpr>(call.callee);
  call.callee = name        ? resolveName(*name, &call)
                : qualified ? prepareMember(*qualified, &call)
                            : prepare(call.callee);
  for (Argument& argument : call.arguments) argument.value = prepareArgument(argument.value);
  if (auto* named = dyn_cast<NameExpr>(calleeOf(call));
      named && named->isOperator && (call.arguments.empty() || call.arguments.size() > 2)) {
    diagnostics.error(call.loc, "an operator takes one operand or two, but this call gives '{0}' {1}",
                      named->use.name, call.arguments.size());
    return invalid(call.loc);
  }
  Type type = typeNamedBy(call.callee);
  if (!type) return asTypeSugar(&call);

  if (isa<TupleType>(type)) {
    auto* tuple = at(call.loc).node<TupleExpr>();
    tuple->elements = call.arguments;
    auto* coercion = at(call.loc).node<CastExpr>(tuple);
    coercion->target = type;
    return coercion;
  }
  // `UInt8(200)` is a literal of that type, and not a conversion from `Int`.
  Expr* only = call.arguments.size() == 1 && !call.arguments[0].label ? call.arguments[0].value : nullptr;
  if (isa_and_nonnull<IntegerLiteralExpr, FloatLiteralExpr, StringLiteralExpr, InterpolatedStringExpr,
                      BooleanLiteralExpr, NilLiteralExpr>(only) &&
      !type->contains(TypeKind::Placeholder) &&
      signature().conforms(withoutDynamicSelf(types, type), *sema.known(literalProtocolOf(*only)))) {
    auto* coercion = at(call.loc).node<CastExpr>(only);
    coercion->target = type;
    return coercion;
  }
  if (call.isImplicit && type->nominal() && !call.arguments.empty() &&
      call.arguments[0].label == "wrappedValue")
    call.arguments[0].label = valueLabelOf(sema, *type->nominal());
  auto* initialiser = at(call.loc).expr<MemberExpr>(nullptr);
  initialiser->base = call.callee;
  initialiser->use.name = sema.context.name("init");
  call.callee = initialiser;

  // Trailing closures that no initialiser takes are for the new value's `callAsFunction`.
  auto membersNamed = [&](StringRef member) {
    return sema.lookupMember(*type->nominal(), sema.context.name(member));
  };
  size_t count = llvm::count_if(call.arguments, [](const Argument& each) { return each.isTrailingClosure; });
  if (count == 0 || !type->nominal() || membersNamed("callAsFunction").empty() ||
      llvm::any_of(membersNamed("init"), [&](Decl* each) {
        return matchArguments(shapesOf(sema, *each, call.arguments), call.arguments);
      }))
    return &call;
  auto* outer = at(call.loc).node<CallExpr>();
  outer->callee = &call;
  outer->arguments = call.arguments.take_back(count);
  call.arguments = call.arguments.drop_back(count);
  return outer;
}

Expr* BodyChecker::prepareArgument(Expr* argument) {
  auto* inOut = dyn_cast<InOutExpr>(argument);
  if (!inOut || inOut->type) return prepare(argument);
  inOut->operand = prepare(inOut->operand);
  return inOut;
}

Expr* BodyChecker::prepareKeyPath(KeyPathExpr& keyPath) {
  SaveAndRestore binds(optionalBinds, 0U);
  keyPath.path = prepare(keyPath.path);
  Expr** root = &keyPath.path;
  for (Expr** previous = nullptr; (previous = previousComponent(**root));) root = previous;
  if (isa<ErrorExpr>(*root)) return *root;
  keyPath.rootType = typeNamedBy(*root);
  if (keyPath.rootType && root == &keyPath.path) {
    diagnostics.error(keyPath.loc, "this key path names only its root; add a property, or '.self'");
    return invalid(keyPath.loc);
  }
  if (!keyPath.rootType && !isa<KeyPathRootExpr>(*root)) {
    diagnostics.error((*root)->loc, "expected a type or '.' after the backslash of a key path");
    return invalid(keyPath.loc);
  }
  *root = at(keyPath.loc).node<KeyPathRootExpr>();
  if (optionalBinds != 0) keyPath.path = at(keyPath.loc).node<OptionalChainExpr>(keyPath.path);
  return &keyPath;
}

Expr* BodyChecker::prepareRegex(RegexLiteralExpr& literal) {
  Type text = types.known(Known::Substring);
  SmallVector<Type, 4> output{text};
  SmallVector<Name, 4> labels{Name()};
  for (const RegexCapture& capture : capturesOf(literal.pattern)) {
    output.push_back(capture.isOptional ? types.optional(text) : text);
    labels.push_back(capture.name.empty() ? Name() : sema.context.name(capture.name));
  }
  TreeBuilder builder = at(literal.loc);
  return builder.initialiseFrom(builder.string(literal.pattern, types.known(Known::String)),
                                types.known(Known::Regex, types.tuple(output, labels)), "_literal");
}

/// Returns null if it is to be prepared like any other expression with an operand.
Expr* BodyChecker::prepareMarked(MarkedExpr& marked) {
  if (!llvm::is_contained(
          {Marker::Selector, Marker::GetterSelector, Marker::SetterSelector, Marker::KeyPathString},
          marked.marker))
    return nullptr;
  Expr* expanded = objc::expandPound(at(marked.loc), marked, [&](Expr& base) {
    Expr* prepared = prepare(&base);
    Type type = isa<TypeExpr>(prepared) ? cast<TypeExpr>(prepared)->instance
                                        : solve(prepared, nullptr, Purpose::None)->type;
    return type->hasError() ? nullptr : type;
  });
  return expanded ? prepare(expanded) : invalid(marked.loc);
}

void BodyChecker::checkLabels(TupleExpr& tuple) {
  llvm::SmallDenseSet<Name, 4> seen;
  for (const Argument& element : tuple.elements)
    if (element.label && !seen.insert(element.label).second)
      diagnostics.error(tuple.loc, "two elements of this tuple have the same label");
}

Expr* BodyChecker::prepareValue(Expr* value) {
  allowsStatement = true;
  return prepare(value);
}

Expr* BodyChecker::prepare(Expr* expr) {
  bool isWholeValue = std::exchange(allowsStatement, false);
  if (expr->type) return expr;
  switch (expr->kind) {
    case ExprKind::Error: return invalid(expr->loc);
    case ExprKind::Sequence:
      expr = fold(*cast<SequenceExpr>(expr));
      return isWholeValue ? prepareValue(expr) : prepare(expr);
    case ExprKind::Name:
      expr = resolveName(*cast<NameExpr>(expr), nullptr);
      if (!moduleNamedBy(expr)) return expr;
      diagnostics.error(expr->loc,
                        "this names a module, which is not a value; add '.' and one of its members");
      return invalid(expr->loc);
    case ExprKind::Member: return prepareMember(*cast<MemberExpr>(expr));
    case ExprKind::Call: return prepareCall(*cast<CallExpr>(expr));
    case ExprKind::Arrow: return prepareArrow(*cast<ArrowExpr>(expr));
    case ExprKind::KeyPath: return prepareKeyPath(*cast<KeyPathExpr>(expr));
    case ExprKind::MagicLiteral: return at(expr->loc).magicLiteral(*cast<MagicLiteralExpr>(expr));
    case ExprKind::Closure: prepareClosure(*cast<ClosureExpr>(expr)); return expr;
    case ExprKind::Statement:
      // An implicit one was a whole value before it became the argument of a property wrapper.
      if (!isWholeValue && !expr->isImplicit) {
        diagnostics.error(
            expr->loc, "this '{0}' gives a value only where the whole of it is assigned, returned or thrown",
            isa<IfStmt>(cast<StatementExpr>(expr)->statement) ? "if" : "switch");
        return invalid(expr->loc);
      }
      [[fallthrough]];
    case ExprKind::InterpolatedString: scopes[expr] = scope; return expr;
    case ExprKind::Type: {
      auto* written = cast<TypeExpr>(expr);
      return written->instance ? expr : typeExpr(sema.resolveType(*written->repr, site, true), expr->loc);
    }
    case ExprKind::Subscript: {
      auto* subscript = cast<SubscriptExpr>(expr);
      subscript->base = prepareBase(subscript->base);
      for (Argument& argument : subscript->arguments) argument.value = prepare(argument.value);
      return expr;
    }
    case ExprKind::OptionalChain: {
      SaveAndRestore binds(optionalBinds, 0U);
      Expr*& operand = cast<UnaryExpr>(expr)->operand;
      operand = prepare(operand);
      if (auto* last = dyn_cast<BindOptionalExpr>(operand); last && !isa<ErrorExpr>(last->operand)) {
        diagnostics.error(last->loc, "nothing follows this '?', so it does nothing; remove it");
        return invalid(last->loc);
      }
      return optionalBinds == 0 ? operand : expr;
    }
    case ExprKind::Super:
      diagnostics.error(expr->loc, "expected '.' or '[' after 'super'");
      return invalid(expr->loc);
    case ExprKind::InOut:
      diagnostics.error(expr->loc, "'&' belongs only before an argument of a call");
      return invalid(expr->loc);
    case ExprKind::Pattern:
      diagnostics.error(expr->loc, "a pattern cannot appear in an expression");
      invalidPattern(cast<PatternExpr>(expr)->pattern);
      return invalid(expr->loc);
    case ExprKind::Cast:
      if (auto* castExpr = cast<CastExpr>(expr); !castExpr->target)
        castExpr->target = sema.resolveType(*castExpr->repr, site, true);
      if (isa<PlaceholderType>(cast<CastExpr>(expr)->target)) {
        diagnostics.error(expr->loc, "a cast needs a type, and '_' by itself names none");
        return invalid(expr->loc);
      }
      forEachFreePack(cast<CastExpr>(expr)->target, [&](Type pack) { mentionedPacks.push_back(pack); });
      break;
    case ExprKind::Force:
      if (!isa<NilLiteralExpr>(withoutParens(cast<ForceExpr>(expr)->operand))) break;
      diagnostics.error(expr->loc, "'nil' holds nothing for '!' to unwrap");
      return invalid(expr->loc);
    case ExprKind::Marked:
      if (Expr* replacement = prepareMarked(*cast<MarkedExpr>(expr))) return replacement;
      break;
    case ExprKind::Repeat: return prepareRepeat(*cast<RepeatExpr>(expr));
    case ExprKind::Each: return prepareEach(*cast<EachExpr>(expr));
    case ExprKind::RegexLiteral: return prepareRegex(*cast<RegexLiteralExpr>(expr));
    case ExprKind::Paren:
      if (Expr* inner = cast<ParenExpr>(expr)->operand; isa<RepeatExpr>(inner)) {
        expr = at(expr->loc).node<TupleExpr>();
        cast<TupleExpr>(expr)->elements = at(expr->loc).list({Argument{{}, inner}});
      }
      break;
    case ExprKind::Tuple:
      if (ArrayRef<Argument> elements = cast<TupleExpr>(expr)->elements;
          elements.size() == 1 && elements[0].label) {
        diagnostics.error(expr->loc, "a tuple needs two elements or more; remove the label");
        return prepare(elements[0].value);
      }
      checkLabels(*cast<TupleExpr>(expr));
      break;
    case ExprKind::Assign: {
      auto* assign = cast<AssignExpr>(expr);
      assign->target = prepare(assign->target);
      assign->value = prepareValue(assign->value);
      return expr;
    }
    default: break;
  }
  isWholeValue &= isa<TryExpr, MarkedExpr, CastExpr>(expr);
  forEachOperand(*expr,
                 [&](Expr*& operand) { operand = isWholeValue ? prepareValue(operand) : prepare(operand); });
  expr = asTypeSugar(expr);
  optionalBinds += isa<BindOptionalExpr>(expr);
  return expr;
}

}  // namespace apus
