#include "sema/decls/misplaced_modifiers.h"

#include "sema/decls/checks.h"
#include "sema/decls/fix_its.h"

namespace apus {

static void dropOwn(Sema& sema, Decl& decl) {
  auto* variable = dyn_cast<VarDecl>(&decl);
  bool isFunc = hasKind(decl, FuncKind::Func), isInit = isInitialiser(decl);
  bool isMemberKind = isFunc || isa<StorageDecl>(decl);
  // In `text`, `{0}` is the modifier.
  auto drop = [&](Modifier modifier, StringRef word, bool isAllowed, StringRef text) {
    if (isAllowed || !decl.has(modifier)) return;
    StringRef plural = isFunc ? "methods" : variable ? "properties" : "subscripts";
    offerInstead(sema, report(sema, modifiersOf(sema, decl), text, word, plural), decl, word);
    decl.modifiers &= ~(1U << static_cast<unsigned>(modifier));
    if (variable && variable->binding) variable->binding->modifiers = decl.modifiers;
  };
  using enum Modifier;
  using Words = std::initializer_list<std::pair<Modifier, StringRef>>;
  for (auto [modifier, word] :
       Words{{Lazy, "lazy"}, {Weak, "weak"}, {Unowned, "unowned"}, {UnownedUnsafe, "unowned(unsafe)"}})
    drop(modifier, word, variable, "only a variable can be '{0}'");
  for (auto [modifier, word] : Words{{Static, "static"}, {Class, "class"}})
    drop(modifier, word, isMemberKind, "declaration cannot be marked '{0}'");
  drop(Static, "static", decl.isMember(), "outside a type, {1} cannot be 'static'");
  drop(Class, "class", decl.isMember(), "outside a class, {1} cannot be 'class'");
  for (auto [modifier, word] : Words{{Required, "required"}, {Convenience, "convenience"}})
    drop(modifier, word, isInit, "only an initializer can be '{0}'");
  for (auto [modifier, word] : Words{{Mutating, "mutating"},
                                     {NonMutating, "nonmutating"},
                                     {Borrowing, "borrowing"},
                                     {Consuming, "consuming"}}) {
    drop(modifier, word, isFunc, "only a method or an accessor can be '{0}'");
    drop(modifier, word, decl.isMember(), "outside a type, a function cannot be '{0}'");
    drop(modifier, word, !decl.isStatic(), "a static method has no instance, so it cannot be '{0}'");
  }
  for (auto [modifier, word] : Words{{Prefix, "prefix"}, {Postfix, "postfix"}})
    drop(modifier, word, isa<OperatorDecl>(decl) || (isFunc && cast<FuncDecl>(decl).isOperator),
         "only an operator can be 'prefix' or 'postfix'");
  drop(Infix, "infix", isa<OperatorDecl>(decl), "'infix' goes only before 'operator'");
  drop(Override, "override", isMemberKind || isInit || isa<AssociatedTypeDecl>(decl),
       "this kind of declaration cannot override");
  drop(Indirect, "indirect", isa<EnumCaseDecl>(decl) || decl.kind == DeclKind::Enum,
       "only an enum or its cases can be 'indirect'");
  drop(Dynamic, "dynamic", isMemberKind || isInit, "this kind of declaration cannot be '{0}'");
  drop(Nonisolated, "nonisolated",
       isa<FuncDecl, StorageDecl, ContainerDecl>(decl) &&
           !(variable && decl.isLocal() && !decl.has(UnsafeIsolation)),
       "this kind of declaration cannot be '{0}'");
  drop(Optional, "optional", isMemberKind && isRequirement(decl) && decl.parent->attribute("objc"),
       "only a requirement of an @objc protocol can be 'optional'");
  drop(Async, "async", decl.isLocal() || (!decl.parent && decl.file->topLevelCode),
       "'async let' belongs in a body");
  if (decl.setterAccess == Access::Unwritten || isa<StorageDecl>(decl)) return;
  report(sema, modifiersOf(sema, decl), "only a variable or subscript has a setter to make '{0}'",
         spelling(decl.setterAccess));
  decl.setterAccess = Access::Unwritten;
}

void dropMisplacedModifiers(Sema& sema, Decl& decl) {
  if (decl.isImplicit || isa<PatternBindingDecl, ImportDecl>(decl)) return;
  if (decl.modifiers != 0 || decl.setterAccess != Access::Unwritten) dropOwn(sema, decl);
  if (auto* container = dyn_cast<ContainerDecl>(&decl))
    for (Decl* member : container->members) dropMisplacedModifiers(sema, *member);
}

}  // namespace apus
