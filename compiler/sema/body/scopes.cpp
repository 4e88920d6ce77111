#include "sema/body/scopes.h"

namespace apus {

ArrayRef<const Scope*> ScopeIndex::entries(const Scope* scope, Name name) {
  SmallVector<const Scope*, 8> entered;
  for (const Scope* wanted = scope; wanted != indexed;) {
    if (depthOf(wanted) > depthOf(indexed)) {
      entered.push_back(wanted);
      wanted = wanted->outer;
    } else {
      byName[indexed->decl->name].pop_back();
      indexed = indexed->outer;
    }
  }
  for (const Scope* entry : llvm::reverse(entered)) byName[entry->decl->name].push_back(entry);
  indexed = scope;
  auto found = byName.find(name);
  return found == byName.end() ? ArrayRef<const Scope*>() : found->second;
}

}  // namespace apus
