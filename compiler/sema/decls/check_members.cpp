// The rules for functions, variables, subscripts and operators.
#include "sema/decls/checks.h"
#include "sema/decls/fix_its.h"
#include "sema/decls/wrappers.h"
#include "sema/noncopyable/noncopyable.h"
#include "syntax/lexer.h"

namespace apus {
namespace {

/// Nothing could supply the argument of a function that takes `some P`.
void checkSomePositions(Sema& sema, TypeRepr* repr) {
  forEachRepr(repr, [&](TypeRepr& each) {
    for (const auto& param :
         isa<FunctionRepr>(each) ? cast<FunctionRepr>(each).params : ArrayRef<TupleElementRepr>())
      if (hasSugar(param.type, Sugar::Some))
        report(sema, param.type->loc, "a function type cannot take 'some' as a parameter");
  });
}

void checkParams(Sema& sema, Decl& decl) {
  checkSomePositions(sema, resultReprOf(decl));
  ArrayRef<ParamDecl*> params = paramsOf(decl);
  for (auto [index, param] : llvm::enumerate(params)) {
    auto isNamesake = [&](ParamDecl* other) { return param->name && other->name == param->name; };
    if (!isRequirement(decl) && llvm::any_of(params.take_front(index), isNamesake))
      report(sema, param->loc, "invalid redeclaration of '{0}'", param->name);
    if (index > 0 &&
        (params[index - 1]->isVariadic || hasSugar(params[index - 1]->typeRepr, Sugar::Repeat)) &&
        !param->label && !isa<FunctionType>(sema.typeOf(*param)))
      report(sema, param->loc, "this parameter needs a label, to show where the variadic one before it ends");
    checkSomePositions(sema, param->typeRepr);
    if (param->isVariadic && hasSugar(param->typeRepr, Sugar::Some))
      report(sema, param->loc, "a variadic parameter cannot be 'some'; name a generic parameter");
    if (param->defaultValue && isRequirement(decl))
      report(sema, decl.loc, "a protocol's {0} cannot give default arguments",
             isa<FuncDecl>(decl) && !isInitialiser(decl) ? "method" : kindName(decl));
    if (param->passing == Passing::InOut && param->defaultValue)
      report(sema, param->loc, "'{0}' is 'inout', so it cannot have a default", param->name);
    if (isa<EnumCaseDecl>(decl) && hasAttribute(param->typeRepr, "escaping"))
      report(sema, param->loc, "a payload escapes anyway; remove '@escaping'");
    if (param->isVariadic && isa<EnumCaseDecl>(decl))
      report(sema, param->loc, "an enum's payload cannot be variadic");
    if (param->passing == Passing::InOut && !isa<FuncDecl>(decl))
      report(sema, param->loc, "only a function's or initializer's parameter can be 'inout'");
  }
}

void checkOperatorFunction(Sema& sema, FuncDecl& function) {
  size_t arity = function.params.size();
  bool isUnary = function.has(Modifier::Prefix) || function.has(Modifier::Postfix);
  Fixity fixity = !isUnary                         ? Fixity::Infix
                  : function.has(Modifier::Prefix) ? Fixity::Prefix
                                                   : Fixity::Postfix;
  NominalDecl* owner = sema.nominalOf(function.parent);
  if (function.isLocal())
    report(sema, function.loc, "an operator function belongs at file scope or in a type");

  else if (owner && function.has(Modifier::Class) && !sema.isFinal(function))
    report(sema, function.loc,
           "as a member of '{1}', which can have subclasses, operator '{0}' needs 'final'", function.name,
           owner->name);
  else if (arity == 1 && !isUnary)
    offerModifier(
        sema,
        report(sema, function.loc, "an operator function with one parameter needs 'prefix' or 'postfix'"),
        function, sema.lookupOperator(*function.file, function.name, Fixity::Postfix) ? "postfix" : "prefix");
  else if (arity != (isUnary ? 1 : 2))
    report(sema, function.loc,
           "an infix operator takes two parameters, and a prefix or postfix one takes one");
  else if (!sema.lookupOperator(*function.file, function.name, fixity))
    report(sema, function.loc, "this operator has not been declared with 'operator'");
  if (!owner) return;

  Type self = sema.signatureOf(&function).reduce(sema.typeOf(*owner));
  auto isOwner = [&](Type type) {
    const auto* existential = dyn_cast<ExistentialType>(type);
    return type == self || type->nominal() == owner || type->hasError() ||
           (existential && llvm::is_contained(existential->protocols, owner));
  };
  if (llvm::none_of(function.params,
                    [&](ParamDecl* param) { return anyWithin(sema.typeOf(*param), isOwner); }))
    report(sema, function.loc, "as a member of '{1}', operator '{0}' needs a parameter of that type",
           function.name, self);
}

bool holdsThrowingFunction(TypeContext& types, Type type) {
  if (isa<TupleType, PackExpansionType>(type) || types.optionalWrapped(type))
    return llvm::any_of(type->children, [&](Type each) { return holdsThrowingFunction(types, each); });
  return type->hasError() || (isa<FunctionType>(type) && cast<FunctionType>(type)->traits.throws);
}

void checkEffects(Sema& sema, FuncDecl& function) {
  const auto* type = cast<FunctionType>(sema.typeOf(function));
  if (function.effects.thrownType)
    checkThrownType(sema, function, type->thrown(), function.effects.thrownType->loc);

  auto rethrowsThrough = [&](const Requirement& each) {
    if (!each.protocol) return false;
    auto throwsForIt = [&](NominalDecl* protocol) {
      return protocol->attribute("rethrows") || protocol == sema.known(Known::AsyncSequence) ||
             protocol == sema.known(Known::AsyncIteratorProtocol);
    };
    return throwsForIt(each.protocol) || llvm::any_of(sema.inheritedProtocols(*each.protocol), throwsForIt);
  };
  if (function.effects.rethrows && llvm::none_of(sema.signatureOf(&function).requirements, rethrowsThrough) &&
      llvm::none_of(type->params(), [&](Type param) { return holdsThrowingFunction(sema.types, param); }))
    report(sema, function.loc, "'rethrows' needs a parameter that is a throwing function");
}

void checkDeinitialiser(Sema& sema, FuncDecl& function) {
  auto* owner = dyn_cast_or_null<NominalDecl>(function.parent);
  if (owner && owner->isEnum() && suppressesCopying(*owner))
    report(sema, function.loc, "an enum cannot have a 'deinit', even if it is noncopyable");
  else if (!owner || !(owner->isClass() || valueDeinitialiser(*owner)))
    report(sema, function.loc, "only a class, an actor or a noncopyable struct can have a 'deinit'");
}

/// Whether the value of `decl` may have been lost to an error.
bool mayHaveLostValue(const Decl& decl) {
  const auto* storage = dyn_cast<StorageDecl>(&decl);
  const FuncDecl* function = storage ? storage->getter : cast<FuncDecl>(&decl);
  if (function && (function->hasSyntaxError || !function->body)) return true;
  if (function) {
    ArrayRef<Stmt*> statements = function->body->statements;
    const auto* exit = statements.size() == 1 ? dyn_cast<ReturnStmt>(statements[0]) : nullptr;
    bool isUnderstood = exit && exit->value && exit->value->type && isa<OpaqueType>(exit->value->type) &&
                        isa<InvokeExpr, StorageExpr>(exit->value);
    return !statements.empty() && !isUnderstood;
  }
  const auto* variable = dyn_cast<VarDecl>(&decl);
  return !variable || !variable->binding || variable->binding->initialValue || variable->isComputed();
}

/// Whether `type` is made from the result of `decl`, by what opaque types are so far known to hide. Puts the
/// declarations that lead there in `cycle`.
bool hidesResultOf(Sema& sema, Decl& decl, Type type, DenseSet<Decl*>& seen, DeclList& cycle) {
  return type && type->contains(TypeKind::Opaque) && anyWithin(type, [&](Type each) {
           const auto* opaque = dyn_cast<OpaqueType>(each);
           if (!opaque || !seen.insert(opaque->decl).second) return false;
           if (opaque->decl != &decl &&
               !hidesResultOf(sema, decl, sema.state->underlyingTypes.lookup({opaque->decl, opaque->ordinal}),
                              seen, cycle))
             return false;
           cycle.push_back(opaque->decl);
           return true;
         });
}

void checkOpaqueResults(Sema& sema, Decl& decl) {
  for (SugarRepr* some : sema.state->opaqueReprs.lookup(&decl)) {
    const auto* opaque = cast<OpaqueType>(sema.state->someTypes.lookup(some));
    std::ignore = sema.requirementsOf(*opaque);
    if (sema.context.diagnostics.hasErrors() && mayHaveLostValue(decl)) continue;
    Type underlying = sema.state->underlyingTypes.lookup({&decl, opaque->ordinal});
    DenseSet<Decl*> seen;
    DeclList cycle;
    if (!hidesResultOf(sema, decl, underlying, seen, cycle) && !underlying) cycle.push_back(&decl);
    for (Decl* each : cycle)
      report(sema, each->loc, "this {0} has a 'some' type, but no value that says what it hides",
             kindName(*each));
  }
}

void checkReferenceOwnership(Sema& sema, VarDecl& variable) {
  bool isWeak = variable.has(Modifier::Weak);
  if (!isWeak && !variable.has(Modifier::Unowned) && !variable.has(Modifier::UnownedUnsafe)) return;
  Type type = sema.typeOf(variable);
  if (type->hasError()) return;
  Type wrapped = sema.types.optionalWrapped(type);
  Type referent = wrapped ? wrapped : type;
  StringRef word = isWeak ? "weak" : "unowned";
  const auto* existential = dyn_cast<ExistentialType>(referent);
  if (isWeak && !wrapped)
    report(sema, variable.loc, "'weak' variable should have optional type '{0}'", sema.types.optional(type));
  else if (existential && !existential->isClassBound)
    report(sema, variable.loc,
           "'{0}' needs a reference, but not every '{1}' is a class; make the protocol inherit 'AnyObject'",
           word, referent);
  else if (!existential && !sema.signatureOf(&variable).isClass(referent))
    report(sema, variable.loc, "'{0}' needs a reference to a class, but found '{1}'", word, referent);
}

/// Returns what is wrong with `lazy` or a wrapper on `variable`, or nothing.
StringRef misuseOfSugar(Sema& sema, VarDecl& variable) {
  bool isExpanded = sema.state->backings.lookup(&variable).storage;
  if (variable.has(Modifier::Lazy)) {
    if (variable.isLet) return "'lazy' needs 'var'";
    if (isRequirement(variable)) return "a requirement cannot be 'lazy'";
    if (variable.isStatic() || !variable.parent)
      return "a global or static variable is lazy already; remove 'lazy'";
    if (!wrappersOf(sema, variable).empty()) return "'lazy' and a wrapper cannot be combined";
    if (isExpanded) return {};
    if (variable.isComputed()) return "a computed property has no storage to make 'lazy'";
    if (variable.binding->variables.size() != 1) return "'lazy' cannot destructure an initializer";
    return variable.binding->initialValue ? "" : "'lazy' needs an initial value";
  }
  if (wrappersOf(sema, variable).empty()) return {};
  if (!variable.parent) return "a global variable cannot have a wrapper";
  if (isExpanded) return {};
  if (variable.isLet) return "a wrapper needs 'var'";
  if (isRequirement(variable)) return "a requirement cannot be wrapped";
  return variable.isComputed() ? "a computed property has no storage to wrap"
                               : "a wrapper goes on one variable at a time";
}

/// Returns why `variable` cannot be stored where it is, or nothing.
StringRef misplacedStorage(Sema& sema, VarDecl& variable) {
  NominalDecl* owner = sema.nominalOf(variable.parent);
  VarDecl* backing = sema.state->backings.lookup(&variable).storage;
  if (isRequirement(variable)) {
    if (variable.isLet) return "a requirement cannot be 'let'; write 'var' and '{ get }'";
    return variable.isComputed() ? "" : "a required property needs '{ get }' or '{ get set }'";
  }
  if (!backing && !sema.hasStorage(variable)) return {};
  bool hasValue = hasDefaultValue(backing ? *backing : variable);
  if (!owner)
    return variable.parent || variable.file->topLevelCode || hasValue
               ? ""
               : "a global variable needs an initial value or a getter";
  if (!variable.isStatic()) {
    if (isa<ExtensionDecl>(variable.parent))
      return "an extension cannot add storage; make this property computed";
    return owner->isEnum() ? "an enum has no storage besides its cases; make this property computed" : "";
  }
  if (variable.has(Modifier::Class) && owner->isClass())
    return "a stored property cannot be 'class'; write 'static'";
  if (!llvm::none_of(sema.signatureOf(&variable).params, [&](Type param) {
        return sema.signatureOf(&variable).reduce(param)->contains(TypeKind::GenericParam);
      }))
    return owner->isProtocol() ? "a protocol's extension cannot have static storage"
                               : "a generic type cannot have static storage";
  return hasValue ? "" : "a static variable needs an initial value or a getter";
}

void checkVariable(Sema& sema, VarDecl& variable) {
  checkReferenceOwnership(sema, variable);
  if (!variable.binding) return;
  if (isPlainName(variable.typeRepr, "_") && variable.binding->initialValue)
    report(sema, variable.typeRepr->loc, "'_' cannot be the whole of this type; leave the annotation out");
  if (variable.isLet && !variable.isStatic() && variable.parent &&
      variable.parent->kind == DeclKind::Struct && variable.binding->initialValue &&
      variable.binding->variables.size() > 1)
    report(sema, variable.binding->loc, "a struct's constants need an initial value each");
  Type type = sema.typeOf(variable);
  if (!variable.isLet && type->nominal() && type->nominal()->attribute("_staticExclusiveOnly") &&
      sema.hasStorage(variable))
    offerInstead(sema,
                 report(sema, variable.loc,
                        "a '{0}' is shared between threads, so it has to be declared with 'let'", type),
                 variable, "var", "let");
  if (variable.isMember() && !variable.typeRepr && type->contains(TypeKind::Opaque))
    report(sema, variable.loc,
           "this property would take its 'some' type from another declaration; write its type");
  if (!variable.isMember() && variable.isObserved() && !hasDefaultValue(variable))
    return void(
        report(sema, variable.loc, "outside a type, a variable with observers needs an initial value"));
  if (StringRef complaint = misuseOfSugar(sema, variable); !complaint.empty()) {
    Diagnostic& error = report(sema,
                               variable.has(Modifier::Lazy) ? modifiersOf(sema, variable)
                               : variable.isLet             ? variable.start
                                                            : variable.loc,
                               "{0}", complaint);
    if (variable.isLet) return void(offerInstead(sema, error, variable, "let", "var"));
  }
  if (StringRef complaint = misplacedStorage(sema, variable); !complaint.empty())
    report(sema, variable.loc, "{0}", complaint);
}

}  // namespace

void checkFunction(Sema& sema, FuncDecl& function) {
  if (function.funcKind == FuncKind::Deinit) return checkDeinitialiser(sema, function);
  checkParams(sema, function);
  checkEffects(sema, function);
  checkOpaqueResults(sema, function);
  if (function.isOperator) checkOperatorFunction(sema, function);

  bool isSupplied =
      function.attribute("_silgen_name") || (function.attribute("_builtin") && isInLibrary(function));
  if (!isRequirement(function) && !function.hasBody() && !isSupplied)
    report(sema, function.loc,
           isInitialiser(function) ? "initializer requires a body" : "this function needs a body");
}

void checkEnumCase(Sema& sema, EnumCaseDecl& enumCase) {
  checkParams(sema, enumCase);
  SmallVector<Name, 4> labels;
  for (ParamDecl* param : enumCase.params) {
    if (param->label && !param->name && llvm::is_contained(labels, param->label))
      report(sema, param->loc, "invalid redeclaration of '{0}'", param->label);
    labels.push_back(param->label);
  }
}

void checkStorage(Sema& sema, StorageDecl& storage) {
  checkParams(sema, storage);
  checkOpaqueResults(sema, storage);
  if (auto* variable = dyn_cast<VarDecl>(&storage)) checkVariable(sema, *variable);
}

void checkOperatorDecl(Sema& sema, Decl& decl) {
  auto placeOf = [&](Name name) {
    const SourceBuffer& buffer = sema.context.sources.bufferOf(decl.loc);
    Lexer lexer(buffer, sema.context.diagnostics);
    Token token = lexer.lex(buffer.byteAt(decl.loc));
    do token = lexer.lex(token.end());
    while (!token.is(TokenKind::End) && token.text().trim('`') != name.text());
    return buffer.locOf(token.begin);
  };
  auto checkGroup = [&](Name name) {
    if (name && !sema.lookupPrecedenceGroup(*decl.file, name))
      report(sema, placeOf(name), "unknown precedence group '{0}'", name);
  };
  Decl* first = nullptr;
  if (auto* group = dyn_cast<PrecedenceGroupDecl>(&decl)) {
    llvm::for_each(group->higherThan, checkGroup);
    llvm::for_each(group->lowerThan, checkGroup);
    for (Name name : group->higherThan)
      if (auto* lower = sema.lookupPrecedenceGroup(*decl.file, name);
          lower && (lower == group || sema.bindsTighter(*lower, *group)))
        report(sema, placeOf(name), "cycle in 'higherThan' relation");
    for (Name name : group->lowerThan)
      if (auto* higher = sema.lookupPrecedenceGroup(*decl.file, name);
          higher && higher->file->module == decl.file->module)
        report(sema, placeOf(name),
               "'lowerThan' is only for another module's groups; give '{0}' a 'higherThan' instead", name);
    first = sema.lookupPrecedenceGroup(*decl.file, decl.name);
  } else {
    checkGroup(cast<OperatorDecl>(decl).group);
    first = sema.lookupOperator(*decl.file, decl.name, cast<OperatorDecl>(decl).fixity);
  }
  if (first && first != &decl && first->file == decl.file)
    report(sema, decl.loc, "{0} redeclared", isa<OperatorDecl>(decl) ? "operator" : "precedence group")
        .note(first->loc, "previous declaration here");
}

}  // namespace apus
