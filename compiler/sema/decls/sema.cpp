#include "sema/decls/state.h"
#include "syntax/salvage.h"

namespace apus {

Sema::Sema(Context& context, ArrayRef<ModuleDecl*> modules)
    : context(context), types(context, *this), state(std::make_unique<State>()) {
  state->modules = modules;
  state->emptySignature = &types.signature({}, {});
  dropBrokenItems(context, modules);
  indexExtensions(*this);
}

Sema::~Sema() = default;

static ArrayRef<Decl*> lookupInLibrary(Sema& sema, StringRef name) {
  for (StringRef home : {"Swift", "_Concurrency", "_StringProcessing"})
    for (ModuleDecl* module : sema.state->modules)
      if (module->name == home)
        if (ArrayRef<Decl*> found = sema.lookupInModule(*module, sema.context.name(name)); !found.empty())
          return found;
  return {};
}

NominalDecl* Sema::known(Known name) {
  if (state->known.empty()) {
    for (StringRef spelling : {
#define APUS_KNOWN(Name) #Name,
#include "types/known.def"
         }) {
      ArrayRef<Decl*> found = lookupInLibrary(*this, spelling);
      state->known.push_back(found.empty() ? nullptr : dyn_cast<NominalDecl>(found.front()));
    }
  }
  return state->known[static_cast<size_t>(name)];
}

Decl& Sema::libraryDecl(StringRef name) {
  ArrayRef<Decl*> found = lookupInLibrary(*this, name);
  if (found.empty()) internalError("the library lacks '" + name + "'");
  return *found.front();
}

}  // namespace apus
