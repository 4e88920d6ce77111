// Puts into words the rule behind the dispatch that lowering chose.
#include "sema/objc/objc.h"
#include "sil/print.h"
#include "tools/explain/sites.h"
#include "tools/layout/tables.h"

namespace apus::tools {
namespace {

using sil::Entry;
using sil::Opcode;

std::string whyDirectInClass(Lowering& lowering, sil::Ref member, const NominalDecl& owner) {
  const Decl& decl = *member.decl;
  if (member.entry == Entry::Initializer) return "an initialiser delegates to the one that it names";
  if (member.entry == Entry::Allocator) return "the class is named, so no subclass can be meant";
  if (decl.has(Modifier::Static)) return "a 'static' member cannot be overridden";
  if (decl.has(Modifier::Final)) return "a 'final' member cannot be overridden";
  if (isa<ExtensionDecl>(decl.parent)) return "a member of an extension has no vtable slot";
  if (owner.has(Modifier::Final)) return message("'{0}' is a final class", owner.name);
  if (lowering.dispatchOf(member) == Dispatch::Direct) return "it cannot be overridden";
  return decl.isStatic() ? "the class is named, or reached by 'super', so no override can be meant"
                         : "'super' names the implementation to run";
}

std::string whyDirect(Lowering& lowering, sil::Ref member) {
  const Decl& decl = *member.decl;
  if (!decl.isMember()) return "it belongs to no type, so there is only one implementation";
  const NominalDecl& owner = *lowering.sema.nominalOf(decl.parent);
  if (owner.isClass()) return whyDirectInClass(lowering, member, owner);
  if (owner.isProtocol())
    return message("it is in an extension of '{0}', so the static type chooses it, whatever the value is",
                   owner.name);
  return owner.isStruct() ? "a struct has no subtypes" : "an enum has no subtypes";
}

std::string whyWitness(const sil::Inst& reference) {
  Type receiver = reference.substitutions.front();
  Name protocol = reference.member.decl->parent->name;
  if (!receiver->isAbstract()) return message("the language calls it through '{0}'", protocol);
  return message("it is a requirement of '{0}', and the receiver is known only as '{1}'", protocol,
                 isa<OpenedType>(receiver) ? receiver->children[0] : receiver);
}

}  // namespace

void explainMessage(Sema& sema, const sil::Inst& lookup, CodeSite& site) {
  Decl& decl = *site.member.decl;
  bool isSetter = site.member.entry == Entry::Setter;
  std::string selector = objc::selectorOf(sema, decl, isSetter);
  NominalDecl& owner = *sema.nominalOf(decl.parent);
  site.how = "message";
  site.rule = owner.isProtocol()                ? "it is a requirement of an '@objc' protocol"
              : !objc::isMessage(sema, decl)    ? "the receiver is known only as 'AnyObject'"
              : decl.has(Modifier::Dynamic)     ? "it is '@objc dynamic'"
              : isa<ExtensionDecl>(decl.parent) ? "it is '@objc' in an extension, so it has no vtable slot"
                                                : "it overrides a method that is called by message";
  site.outcomes.insert(message(
      "sends '{0}', which is never optimised away, because a method can be changed at run time", selector));
  bool isSuper = lookup.opcode == Opcode::ObjCSuperMethod;
  for (NominalDecl* nominal : objc::candidateTypes(sema)) {
    bool canReceive =
        nominal == &owner ||
        (!isSuper && (owner.isProtocol() ? sema.conformanceOf(*nominal, owner) != nullptr
                                         : sema.types.asInstanceOf(sema.typeOf(*nominal), owner) != nullptr));
    if (!nominal->isClass() || !canReceive) continue;
    for (Decl* member : objc::exposedMembers(sema, *nominal))
      if (member->kind == decl.kind && member->isStatic() == decl.isStatic() &&
          objc::selectorOf(sema, *member, isSetter) == selector)
        site.targets.insert(sil::describe(sema, {member, site.member.entry}));
  }
}

void explainDispatch(Lowering& lowering, const sil::Inst& reference, CodeSite& site) {
  if (reference.opcode == Opcode::WitnessMethod) {
    site.how = "witness";
    site.rule = whyWitness(reference);
  } else if (reference.opcode == Opcode::ClassMethod) {
    std::vector<sil::Ref> slots = vtableOf(lowering, cast<NominalDecl>(*reference.member.decl->parent));
    site.how = "vtable";
    site.slot = llvm::find(slots, reference.member) - slots.begin();
    site.rule = site.member.entry == Entry::Allocator
                    ? "the class is a value here, so it may be a subclass"
                    : message("it is in the body of class '{0}' and is not final, so it can be overridden",
                              site.member.decl->parent->name);
  } else if (reference.member) {
    site.how = "replaceable";
    site.rule = "it is 'dynamic' without '@objc', so '@_dynamicReplacement' can stand in for it";
  } else {
    site.how = "direct";
    site.rule = whyDirect(lowering, site.member);
  }
}

}  // namespace apus::tools
