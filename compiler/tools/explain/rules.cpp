// Puts into words the rule behind the dispatch that lowering chose.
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
    return message("it is in an extension of '{0}', so the static type chooses it, whatever the value is", owner.name);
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
