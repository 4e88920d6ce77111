// `@_dynamicReplacement`. The whole program is in view, so each replacement is known before it starts, and
// calls are simply sent to it.
#include "silgen/lowering.h"

namespace apus {

void Lowering::findReplacements(ArrayRef<Decl*> decls) {
  for (Decl* decl : decls) {
    if (auto* container = dyn_cast<ContainerDecl>(decl)) findReplacements(container->members);
    const Attribute* attribute = decl->attribute("_dynamicReplacement");
    if (!attribute || isa<PatternBindingDecl>(decl)) continue;

    std::string written = attribute->argumentText.split(':').second.str();
    llvm::erase_if(written, [](char c) { return llvm::isSpace(c) || c == '"'; });
    Name name = sema.context.name(StringRef(written).split('(').first);
    NominalDecl* owner = decl->isMember() ? sema.nominalOf(decl->parent) : nullptr;
    ArrayRef<Decl*> candidates =
        owner ? sema.lookupMember(*owner, name) : sema.lookupGlobal(*decl->file, name);
    const auto* found = llvm::find_if(candidates, [&](Decl* original) {
      if (original == decl || original->kind != decl->kind || original->isStatic() != decl->isStatic() ||
          !original->has(Modifier::Dynamic) || (owner && sema.nominalOf(original->parent) != owner))
        return false;
      const GenericSignature& generics = sema.signatureOf(decl);
      return (name == written || fullNameOf(*original) == written) &&
             sema.signatureOf(original).params.size() == generics.params.size() &&
             sema.types.substitute(sema.typeOf(*original), generics.identity) == sema.typeOf(*decl);
    });
    if (found == candidates.end()) {
      sema.context.diagnostics.error(
          attribute->loc, "no 'dynamic' declaration '{0}' has the type of this replacement", written);
      continue;
    }
    replacements[*found] = decl;
    originals[decl] = *found;
  }
}

sil::Ref Lowering::replacementOf(sil::Ref ref) {
  Decl* replacement = replacements.lookup(ref.decl);
  if (!replacement) return ref;
  sil::Ref entry{replacement, ref.entry};
  return llvm::is_contained(entriesOf(*replacement), entry) ? entry : ref;
}

}  // namespace apus
