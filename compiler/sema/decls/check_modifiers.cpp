// What each modifier asks of the declaration that it is on, and of the others.
#include "sema/decls/checks.h"
#include "sema/decls/fix_its.h"

namespace apus {
namespace {

/// Those that say how a method takes `self`. The first two are only for values.
constexpr std::pair<Modifier, StringRef> selfModifiers[] = {{Modifier::Mutating, "mutating"},
                                                            {Modifier::NonMutating, "nonmutating"},
                                                            {Modifier::Borrowing, "borrowing"},
                                                            {Modifier::Consuming, "consuming"}};

class ModifierCheck {
 public:
  ModifierCheck(Sema& sema, Decl& decl)
      : sema(sema),
        decl(decl),
        owner(decl.isMember() ? sema.nominalOf(decl.parent) : nullptr),
        isInClass(owner && owner->isClass()),
        isFunc(hasKind(decl, FuncKind::Func)),
        isMemberKind(isFunc || isa<StorageDecl>(decl)),
        place(modifiersOf(sema, decl)) {}

  void run() {
    checkStatic();
    checkClassModifiers();
    checkMutability();
    checkAccessLevel();
    forbid(Modifier::Indirect, isa<EnumCaseDecl>(decl) && paramsOf(decl).empty(),
           "case '{0}' has no payload to make 'indirect'");
    forbid(Modifier::Indirect, isa<EnumCaseDecl>(decl) && owner && owner->has(Modifier::Indirect),
           "the whole enum is 'indirect' already");
    for (Modifier strength : {Modifier::Weak, Modifier::Unowned})
      forbid(strength, isRequirement(decl), "a requirement cannot be 'weak' or 'unowned'");
    forbid(Modifier::Prefix, decl.has(Modifier::Postfix), "'prefix' and 'postfix' contradict each other");
    checkIsolation();
    forbid(Modifier::Weak, decl.has(Modifier::Unowned), "'weak' cannot be combined with 'unowned'");
    forbid(Modifier::Lazy,
           decl.has(Modifier::Weak) || decl.has(Modifier::Unowned) || decl.has(Modifier::UnownedUnsafe),
           "a 'lazy' property owns its value, so it cannot be 'weak' or 'unowned'");
  }

 private:
  /// If there is a `word`, `replacement` is suggested for it.
  void forbid(Modifier modifier, bool isWrong, StringRef text, StringRef word = "",
              StringRef replacement = "") {
    if (!decl.has(modifier) || !isWrong) return;
    Diagnostic& error = report(sema, place, text, decl.name, pluralName());
    if (!word.empty()) offerInstead(sema, error, decl, word, replacement);
  }

  StringRef pluralName() const {
    return isFunc ? "methods" : isa<SubscriptDecl>(decl) ? "subscripts" : "properties";
  }

  void checkIsolation() {
    auto* variable = dyn_cast<VarDecl>(&decl);
    forbid(Modifier::Nonisolated, sema.globalActorOf(decl), "'nonisolated' contradicts the global actor");
    forbid(Modifier::Nonisolated,
           variable && owner &&
               (decl.isStatic() || (isInClass && (owner->isActor || sema.globalActorOf(*owner)))) &&
               !variable->isLet && sema.hasStorage(*variable) && !decl.has(Modifier::UnsafeIsolation),
           "mutable storage that is shared cannot be 'nonisolated'");
    if (!owner || !owner->isActor) return;
    forbid(Modifier::Class, true, "outside a class, {1} are written with 'static', not 'class'");
    forbid(Modifier::Required, true, "an actor has no subclasses, so nothing is 'required' of them");
  }

  void checkStatic() {
    if (!decl.isStatic()) return;
    forbid(Modifier::Class, decl.has(Modifier::Static), "write either 'static' or 'class'");
    forbid(Modifier::Class, owner && !isInClass,
           "outside a class, {1} are written with 'static', not 'class'", "class", "static");
    forbid(Modifier::Final, decl.has(Modifier::Static) && isInClass, "static declarations are already final",
           "final");
  }

  void checkClassModifiers() {
    forbid(Modifier::Final, decl.kind != DeclKind::Class && !(isMemberKind && isInClass),
           "'final' is only for a class, or its methods, properties and subscripts", "final");
    bool isInit = isInitialiser(decl);
    forbid(Modifier::Override, (isMemberKind || isInit) && !isInClass && !isRequirement(decl),
           "only a member of a class can override", "override");
    if (!isInit || !owner) return;
    if (decl.has(Modifier::Required) && !isInClass)
      report(sema, place, "'required' initializer in non-class type '{0}'", owner->name);
    if (decl.has(Modifier::Required) && isInClass &&
        accessOf(decl) < (owner->access == Access::Open
                              ? Access::Public
                              : std::min(effectiveAccess(sema, *owner), Access::Internal)))
      report(sema, place, "a 'required' initializer has to be visible to every subclass of '{0}'",
             owner->name);
    if (decl.has(Modifier::Required) && isInClass && decl.parent != owner)
      report(sema, place, "move this 'required' initializer from the extension into '{0}' itself",
             owner->name);
    if (decl.has(Modifier::Convenience) && !isInClass)
      offerInstead(
          sema,
          report(sema, place, "initializers in {0}s are not marked with 'convenience'", kindName(*owner)),
          decl, "convenience");
    if (isInClass && decl.parent != owner && !decl.has(Modifier::Convenience))
      offerModifier(sema,
                    report(sema, place, "an extension of class '{0}' can add only 'convenience' initializers",
                           owner->name),
                    decl, "convenience");
  }

  void checkMutability() {
    bool isOnObject = isInClass || (owner && owner->isProtocol() && sema.requiresClass(*owner));
    if (auto* storage = dyn_cast<StorageDecl>(&decl);
        storage && (isOnObject || decl.isStatic() || !decl.isMember()))
      for (FuncDecl* accessor : accessorsOf(*storage))
        for (auto [modifier, word] : ArrayRef(selfModifiers).take_front(2))
          if (accessor->has(modifier) && !accessor->isImplicit)
            report(sema, accessor->loc, "'{0}' is only valid on accessors of a value type's instances", word);
    StringRef earlier;
    for (auto [modifier, word] : selfModifiers) {
      if (!decl.has(modifier)) continue;
      if (!earlier.empty())
        return void(report(sema, place, "'{0}' and '{1}' contradict each other", earlier, word));
      earlier = word;
      if (modifier <= Modifier::NonMutating && isOnObject)
        offerInstead(sema,
                     report(sema, place, "'{0}' is not valid on instance methods in {1}", word,
                            isInClass ? "classes" : "class-bound protocols"),
                     decl, word);
    }
  }

  void checkAccessLevel() {
    if (decl.access != Access::Unwritten) {
      StringRef word = spelling(decl.access);
      auto* extension = dyn_cast<ExtensionDecl>(&decl);
      if (isRequirement(decl) && !isa<TypeAliasDecl>(decl))
        offerInstead(sema,
                     report(sema, place, "a requirement is as visible as its protocol; remove '{0}'", word),
                     decl, word);
      else if (decl.isLocal())
        report(sema, place, "a local declaration cannot be '{0}'", word);
      else if (isa<EnumCaseDecl, OperatorDecl, PrecedenceGroupDecl>(decl) || hasKind(decl, FuncKind::Deinit))
        report(sema, place, "this kind of declaration cannot be '{0}'", word);
      else if (extension && !extension->inherited.empty())
        report(sema, place, "an extension that adds a conformance cannot be '{0}'", word);
      else if (decl.access == Access::Open && (decl.kind == DeclKind::Class || (isInClass && isMemberKind)) &&
               sema.isFinal(decl))
        report(sema, place, "nothing can override what is final; write 'public' for 'open'");
      else if (NominalDecl* extended = extension ? sema.nominalOf(extension) : nullptr;
               extended && decl.access > std::max(accessOf(*extended), Access::FilePrivate))
        report(sema, place, "extension of {0} {1} cannot be declared {2}", spelling(accessOf(*extended)),
               kindName(*extended), word);
      else if (decl.access == Access::Open && decl.kind != DeclKind::Class && !(isMemberKind && isInClass))
        report(sema, place, "'open' is only for what can be subclassed or overridden; write 'public'");
      else if (decl.access == Access::Package && !decl.file->module->packageName)
        report(sema, place, "'package' needs the package's name; pass '-package-name'");
      else if (isa_and_nonnull<ExtensionDecl>(decl.parent) && decl.parent->access != Access::Unwritten &&
               std::min(decl.access, Access::Public) > std::max(decl.parent->access, Access::FilePrivate))
        sema.context.diagnostics.warning(decl.loc, "'{0}' is wider than this extension's '{1}'", word,
                                         spelling(decl.parent->access));
      else if (isa_and_nonnull<ExtensionDecl>(decl.parent) && decl.parent->access != Access::Unwritten &&
               decl.access == std::max(decl.parent->access, Access::FilePrivate))
        sema.context.diagnostics.warning(place, "this extension makes its members '{0}' already", word);
    }
    auto* storage = dyn_cast<StorageDecl>(&decl);
    if (!storage || decl.setterAccess == Access::Unwritten) return;
    StringRef word = spelling(decl.setterAccess);
    if (!sema.isSettable(*storage))
      report(sema, place, "'{0}(set)' needs a setter, which {1} lack", word,
             storage->isComputed() ? "read-only properties" : "constants");
    else if (decl.setterAccess > accessOf(decl))
      report(sema, place, "{0} {1} cannot have a {2} setter", spelling(accessOf(decl)), kindName(decl), word);
    else if (decl.setterAccess == accessOf(decl))
      sema.context.diagnostics.warning(place, "this {0} is {1} already, so '{1}(set)' changes nothing",
                                       kindName(decl), word);
  }

  Sema& sema;
  Decl& decl;
  NominalDecl* owner;
  bool isInClass;
  bool isFunc;
  bool isMemberKind;
  SourceLoc place;
};

}  // namespace

void checkModifiers(Sema& sema, Decl& decl) {
  if (!decl.isMember() || sema.nominalOf(decl.parent)) ModifierCheck(sema, decl).run();
}

}  // namespace apus
