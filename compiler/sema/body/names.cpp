// Resolves a name that stands alone: to a local, a member of an enclosing type, or a global.

#include "sema/body/body_checker.h"
#include "sema/decls/type_resolver.h"
#include "sema/decls/wrappers.h"

namespace apus {

void BodyChecker::declare(Decl& decl) {
  if (!decl.name) return;
  auto isPlainVariable = [](Decl& each) { return each.kind == DeclKind::Var && cast<VarDecl>(each).binding; };
  auto clashesWith = [&](Decl& other) {
    if (!isa<FuncDecl>(decl) || !isa<FuncDecl>(other))
      return isPlainVariable(decl) && other.kind == DeclKind::Var;
    return fullNameOf(decl) == fullNameOf(other) && sema.typeOf(decl) == sema.typeOf(other);
  };
  for (const Scope* other : scopeIndex.entries(scope, decl.name))
    if (other->depth > depthOf(blockStart) && other->decl != &decl && clashesWith(*other->decl))
      diagnostics.error(decl.loc, "invalid redeclaration of '{0}'", decl.name)
          .note(other->decl->loc, "'{0}' previously declared here", decl.name);
  enterIntoScope(decl);
  if (auto* param = dyn_cast<ParamDecl>(&decl))
    for (VarDecl* alias : aliasesOf(sema, *param)) enterIntoScope(*alias);
}

void BodyChecker::enterIntoScope(Decl& decl) {
  scope = sema.context.arena.make<Scope>(Scope{&decl, scope, depthOf(scope) + 1});
}

void BodyChecker::declareVariables(Pattern& pattern) {
  SmallVector<VarDecl*, 4> variables;
  forEachVariable(pattern, [&](VarDecl& variable) { declare(*variables.emplace_back(&variable)); });
  requireDistinct(variables);
}

void BodyChecker::requireDistinct(ArrayRef<VarDecl*> decls) {
  llvm::SmallDenseSet<Name, 4> seen;
  for (VarDecl* decl : decls)
    if (decl->name && !seen.insert(decl->name).second)
      diagnostics.error(decl->loc, "invalid redeclaration of '{0}'", decl->name);
}

Decl* BodyChecker::lookupLocal(Name name, SmallVectorImpl<Decl*>* overloads) {
  Decl* first = nullptr;
  for (const Scope* entry : llvm::reverse(scopeIndex.entries(scope, name))) {
    Decl* decl = entry->decl;
    if (first && (!isa<FuncDecl>(decl) || decl->parent != first->parent)) break;
    if (!first) first = decl;
    if (overloads) overloads->push_back(decl);
    if (!isa<FuncDecl>(decl)) break;
  }
  return first;
}

bool BodyChecker::seesFunction(Name name, CallExpr& call) {
  SmallVector<Decl*, 4> found(sema.lookupGlobal(*site.file, name));
  lookupLocal(name, &found);
  for (Decl* outer = site.decl; outer; outer = outer->parent)
    if (NominalDecl* nominal = sema.nominalOf(outer))
      llvm::append_range(found, sema.lookupMember(*nominal, name));
  return llvm::any_of(found, [&](Decl* each) {
    return isa<FuncDecl>(each) && matchArguments(shapesOf(sema, *each, call.arguments), call.arguments);
  });
}

bool BodyChecker::seesVariable(Name name) {
  SmallVector<Decl*, 4> found(sema.lookupGlobal(*site.file, name));
  lookupLocal(name, &found);
  Decl* outer = site.decl;
  while (outer && !isa<ContainerDecl>(outer)) outer = outer->parent;
  if (NominalDecl* nominal = sema.nominalOf(outer))
    llvm::append_range(found, sema.lookupMember(*nominal, name));
  return llvm::any_of(found,
                      [&](Decl* each) { return isa<VarDecl>(each) && sema.isAccessible(*each, site); });
}

Expr* BodyChecker::typeExpr(Type instance, SourceLoc loc) {
  if (instance->hasError()) return invalid(loc);
  if (site.isInExpansion) forEachFreePack(instance, [&](Type pack) { mentionedPacks.push_back(pack); });
  auto* expr = at(loc).node<TypeExpr>();
  expr->instance = instance;
  return expr;
}

Expr* BodyChecker::resolveTypeName(const NameUse& use, TypeRepr* base, SourceLoc loc) {
  auto* repr = at(loc).node<NamedRepr>();
  repr->base = base;
  repr->name = use.name;
  repr->arguments = use.genericArguments;
  return typeExpr(sema.resolveType(*repr, site, true), loc);
}

Expr* BodyChecker::selfValue(SourceLoc loc) {
  Decl* self = lookupLocal(sema.context.name("self"));
  if (!self) return nullptr;
  auto* name = at(loc).expr<NameExpr>(nullptr);
  name->use.name = self->name;
  name->candidates = at(loc).list({self});
  return name;
}

Expr* BodyChecker::resolveGlobal(NameExpr& name, ArrayRef<Decl*> found, CallExpr* call, TypeRepr* qualifier) {
  // A type may share its name with functions, as C's `stat` does.
  auto isType = [](Decl* decl) { return decl->isTypeDecl(); };
  if (isa<VarDecl>(found.front()))
    found = at(name.loc).list(llvm::filter_to_vector(found, std::not_fn(isType)));
  if (llvm::any_of(found, isType)) {
    found = at(name.loc).list(llvm::filter_to_vector(found, [&](Decl* decl) {
      return call && isa<FuncDecl>(decl) &&
             (!isInLibrary(*decl) || !found.front()->file || isInLibrary(*found.front())) &&
             matchArguments(shapesOf(sema, *decl, call->arguments), call->arguments);
    }));
    if (found.empty()) return resolveTypeName(name.use, qualifier, name.loc);
  }
  if (!name.use.genericArguments.empty() && llvm::any_of(found, llvm::IsaPred<FuncDecl>)) {
    diagnostics.warning(name.loc, "the generic arguments of a function are inferred, so these are ignored");
  } else if (!name.use.genericArguments.empty()) {
    diagnostics.error(name.loc, "cannot explicitly specialize '{0}'", name.use.name);
    return invalid(name.loc);
  }
  name.candidates = found;
  return &name;
}

Expr* BodyChecker::resolveInContainer(NameExpr& name, CallExpr* call, Decl& container, bool isInnermost) {
  if (!sema.nominalOf(&container)) return invalid(name.loc);
  Type selfType = signature().reduce(sema.typeOf(container));
  SmallVector<Decl*, 8> members = Solver(sema, site).lookupMembers(selfType, name.use.name);
  llvm::erase_if(members, [&](Decl* member) { return !sema.isAccessible(*member, site); });
  if (members.empty()) return nullptr;
  // Members with other labels do not hide a global that is named with its own.
  auto isNamed = [&](Decl* each) { return hasLabelsOf(name.use, *each); };
  if (name.use.labels && llvm::none_of(members, isNamed) &&
      llvm::any_of(sema.lookupGlobal(*site.file, name.use.name), isNamed))
    return nullptr;
  if (llvm::all_of(members, [](Decl* member) { return member->isTypeDecl(); })) {
    // Unlike in a type, an inferred associated type comes before a type from further out.
    bool isInferred = selfType->nominal() && llvm::all_of(members, llvm::IsaPred<AssociatedTypeDecl>);
    return resolveTypeName(
        name.use, isInferred ? makeComputedRepr(sema, name.loc, [selfType] { return selfType; }) : nullptr,
        name.loc);
  }

  Expr* self = isInnermost ? selfValue(name.loc) : nullptr;
  bool hasInstance = self && !sema.typeOf(*cast<NameExpr>(self)->candidates[0])->isAnyMetatype();
  auto isUsable = [&](Decl* member) {
    bool isOnType = member->isStatic() || isa<EnumCaseDecl>(member);
    bool fits = !call || !isa<FuncDecl>(member) ||
                matchArguments(shapesOf(sema, *member, call->arguments), call->arguments);
    return isOnType != hasInstance && fits;
  };
  ArrayRef<Decl*> globals =
      llvm::none_of(members, isUsable) ? sema.lookupGlobal(*site.file, name.use.name) : ArrayRef<Decl*>();
  if (!globals.empty()) {
    // A type that is only sometimes a sequence, as a range is, does not hide the global `min` and `max`.
    auto hides = [&](Decl* member) {
      if (member->name != "min" && member->name != "max") return !isInLibrary(*member);
      return !isConditionallyInherited(sema, *member, *sema.nominalOf(&container));
    };
    if (!isInnermost || site.file->module->isLibrary || !globals[0]->file || llvm::none_of(members, hides))
      return nullptr;
    Name module = globals[0]->file->module->name;
    diagnostics
        .error(name.loc,
               "here '{0}' means the member of '{1}', which does not fit; write '{2}.{0}' for the global one",
               name.use.name, selfType, module)
        .fixIt({name.loc, name.loc}, message("{0}.", module));
    return invalid(name.loc);
  }

  auto* member = at(name.loc).node<MemberExpr>();
  member->use = name.use;
  member->base = self ? self : typeExpr(selfType, name.loc);
  member->base->isImplicit = true;
  return member;
}

Expr* BodyChecker::resolveName(NameExpr& name, CallExpr* call) {
  if (!name.candidates.empty()) return &name;
  Name identifier = name.use.name;
  SmallVector<Decl*, 4> found;
  lookupLocal(identifier, &found);
  // Neither a variable called `index` nor a function with other labels hides `index(after:)`.
  if (name.use.labels) llvm::erase_if(found, [&](Decl* each) { return !hasLabelsOf(name.use, *each); });
  if (name.isOperator) {
    static constexpr Fixity fixities[] = {Fixity::Infix, Fixity::Prefix, Fixity::Postfix};
    auto isDeclared = [&](Fixity fixity) {
      return sema.lookupOperator(*site.file, identifier, fixity) != nullptr;
    };
    if (name.fixity ? !isDeclared(*name.fixity) : llvm::none_of(fixities, isDeclared)) {
      StringRef role = name.fixity == Fixity::Prefix    ? "a prefix"
                       : name.fixity == Fixity::Postfix ? "a postfix"
                                                        : "a binary";
      Diagnostic& error =
          diagnostics.error(name.loc,
                            llvm::any_of(fixities, isDeclared) ? "'{0}' is not {1} operator"
                                                               : "cannot find operator '{0}' in scope",
                            identifier, role);
      if (identifier == "++" || identifier == "--")
        error.text += message("; did you mean '{0}= 1'?", identifier.text()[0]);
      return invalid(name.loc);
    }
    llvm::append_range(found, sema.lookupGlobal(*site.file, identifier));
  }
  if (auto* param = found.empty() ? nullptr : dyn_cast<ParamDecl>(found[0]);
      param && isa_and_nonnull<PackExpansionType>(param->type)) {
    diagnostics.error(name.loc, "'{0}' is a pack; write 'each {0}' inside a 'repeat'", identifier);
    return invalid(name.loc);
  }
  if (Expr* member = found.empty() ? nullptr : expandAlias(sema, *found[0], name.loc)) return member;
  if (name.isOperator || !found.empty()) {
    name.candidates = at(name.loc).list(found);
    return &name;
  }
  if (identifier == "Self" || identifier == "Any" || identifier == "AnyObject")
    return resolveTypeName(name.use, nullptr, name.loc);

  bool isInnermost = true;
  for (Decl* decl = site.decl; decl; decl = decl->parent) {
    if (sema.declaresTypeName(*decl, identifier, name.loc))
      return resolveTypeName(name.use, nullptr, name.loc);
    if (!isa<ContainerDecl>(decl)) continue;
    if (Expr* member = resolveInContainer(name, call, *decl, std::exchange(isInnermost, false)))
      return member;
    // A local type can see the names around it, though it cannot use their values.
    if (const Scope* around = sema.bodyCaches().declarationScopes.lookup(decl)) {
      SaveAndRestore outside(scope, around);
      if (identifier != "self" && lookupLocal(identifier, &found))
        return resolveGlobal(name, at(name.loc).list(found));
    }
    // An extension of a nested type is also inside the types around that.
    if (isa<ExtensionDecl>(decl)) decl = sema.nominalOf(decl);
  }
  if (ArrayRef<Decl*> globals = sema.lookupGlobal(*site.file, identifier); !globals.empty())
    return resolveGlobal(name, globals, call);
  if (Decl* guarded = sema.bodyCaches().guardedGlobals.lookup(identifier))
    return resolveGlobal(name, at(name.loc).list({guarded}));

  reportUnknownName(name);
  return invalid(name.loc);
}

void BodyChecker::reportUnknownName(NameExpr& name) {
  Name identifier = name.use.name;
  for (BlockStmt* block : llvm::reverse(openBlocks))
    for (Stmt* stmt : block->statements) {
      auto* local = dyn_cast<DeclStmt>(stmt);
      auto* binding = local ? dyn_cast<PatternBindingDecl>(local->decl) : nullptr;
      for (VarDecl* later : binding ? binding->variables : ArrayRef<VarDecl*>()) {
        if (later->name != identifier) continue;
        diagnostics.error(name.loc, "'{0}' is used here, but is not declared until later", identifier)
            .note(later->loc, "'{0}' declared here", identifier);
        return;
      }
    }
  Diagnostic& error = diagnostics.error(name.loc, "cannot find '{0}' in scope", identifier);
  SmallVector<Decl*, 16> found;
  for (Decl* outer = site.decl; outer; outer = outer->parent)
    if (auto* container = dyn_cast<ContainerDecl>(outer)) llvm::append_range(found, container->members);
  for (const Scope* entry = scope; entry; entry = entry->outer) found.push_back(entry->decl);
  llvm::append_range(found, site.file->decls);
  if (Decl* near = closestSpelling(identifier, found))
    error
        .fixIt({name.loc, name.loc.advanced(static_cast<int64_t>(identifier.text().size()))},
               near->name.text())
        .note(near->loc, "did you mean '{0}'?", near->name);
}

}  // namespace apus
