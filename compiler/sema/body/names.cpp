// Resolves a name that stands alone: to a local, a member of an enclosing type, or a global.

#include "sema/body/body_checker.h"

namespace apus {

void BodyChecker::declare(Decl& decl) {
  if (!decl.name) return;
  auto isPlainVariable = [](Decl& each) { return each.kind == DeclKind::Var && cast<VarDecl>(each).binding; };
  auto clashesWith = [&](Decl& other) {
    if (!isa<FuncDecl>(decl) || !isa<FuncDecl>(other)) return isPlainVariable(decl) && isPlainVariable(other);
    return fullNameOf(decl) == fullNameOf(other) && sema.typeOf(decl) == sema.typeOf(other);
  };
  for (const Scope* other = scope; !isa<ParamDecl>(decl) && other && other != blockStart;
       other = other->outer)
    if (other->decl->name == decl.name && other->decl != &decl && clashesWith(*other->decl))
      diagnostics.error(decl.loc, "invalid redeclaration of '{0}'", decl.name)
          .note(other->decl->loc, "'{0}' previously declared here", decl.name);
  scope = sema.context.arena.make<Scope>(Scope{&decl, scope});
}

void BodyChecker::declareVariables(Pattern& pattern) {
  forEachVariable(pattern, [&](VarDecl& variable) { declare(variable); });
}

Decl* BodyChecker::lookupLocal(Name name, SmallVectorImpl<Decl*>* overloads) {
  Decl* first = nullptr;
  for (const Scope* entry = scope; entry; entry = entry->outer) {
    Decl* decl = entry->decl;
    if (decl->name != name) continue;
    if (first && (!isa<FuncDecl>(decl) || decl->parent != first->parent)) break;
    if (!first) first = decl;
    if (overloads) overloads->push_back(decl);
    if (!isa<FuncDecl>(decl)) break;
  }
  return first;
}

Expr* BodyChecker::typeExpr(Type instance, SourceLoc loc) {
  if (instance->hasError()) return invalid(loc);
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

Expr* BodyChecker::resolveGlobal(NameExpr& name, ArrayRef<Decl*> found) {
  if (found[0]->isTypeDecl()) return resolveTypeName(name.use, nullptr, name.loc);
  if (!name.use.genericArguments.empty()) {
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
  if (llvm::all_of(members, [](Decl* member) { return member->isTypeDecl(); }))
    return resolveTypeName(name.use, nullptr, name.loc);

  Expr* self = isInnermost ? selfValue(name.loc) : nullptr;
  bool hasInstance = self && !sema.typeOf(*cast<NameExpr>(self)->candidates[0])->isAnyMetatype();
  auto isUsable = [&](Decl* member) {
    bool isOnType = member->isStatic() || isa<EnumCaseDecl>(member);
    bool fits = !call || !isa<FuncDecl>(member) ||
                matchArguments(shapesOf(sema, *member, call->arguments), call->arguments);
    return isOnType != hasInstance && fits;
  };
  // A member that cannot be meant does not hide a global, as `max()` would otherwise hide `max(a, b)`.
  if (llvm::none_of(members, isUsable) && !sema.lookupGlobal(*site.file, name.use.name).empty())
    return nullptr;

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
  if (name.isOperator) {
    static constexpr Fixity fixities[] = {Fixity::Infix, Fixity::Prefix, Fixity::Postfix};
    auto isDeclared = [&](Fixity fixity) {
      return sema.lookupOperator(*site.file, identifier, fixity) != nullptr;
    };
    if (name.fixity ? !isDeclared(*name.fixity) : llvm::none_of(fixities, isDeclared)) {
      StringRef role = name.fixity == Fixity::Prefix    ? "a prefix"
                       : name.fixity == Fixity::Postfix ? "a postfix"
                                                        : "a binary";
      diagnostics.error(name.loc,
                        llvm::any_of(fixities, isDeclared) ? "'{0}' is not {1} operator"
                                                           : "cannot find operator '{0}' in scope",
                        identifier, role);
      return invalid(name.loc);
    }
    llvm::append_range(found, sema.lookupGlobal(*site.file, identifier));
  }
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
    // An extension of a nested type is also inside the types around that.
    if (isa<ExtensionDecl>(decl)) decl = sema.nominalOf(decl);
  }
  if (ArrayRef<Decl*> globals = sema.lookupGlobal(*site.file, identifier); !globals.empty())
    return resolveGlobal(name, globals);
  if (Decl* guarded = sema.bodyCaches().guardedGlobals.lookup(identifier))
    return resolveGlobal(name, at(name.loc).list({guarded}));

  Diagnostic& error = diagnostics.error(name.loc, "cannot find '{0}' in scope", identifier);
  for (const Scope* entry = scope; entry; entry = entry->outer) found.push_back(entry->decl);
  llvm::append_range(found, site.file->decls);
  if (Decl* near = closestSpelling(identifier, found))
    error
        .fixIt({name.loc, name.loc.advanced(static_cast<int64_t>(identifier.text().size()))},
               near->name.text())
        .note(near->loc, "did you mean '{0}'?", near->name);
  return invalid(name.loc);
}

}  // namespace apus
