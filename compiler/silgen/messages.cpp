#include "sema/objc/mentions.h"
#include "sil/symbol.h"
#include "silgen/emitter.h"

namespace apus::silgen {

SmallVector<Ref, 2> Messages::entriesOf(Decl& member) {
  return llvm::filter_to_vector<2>(lowering.entriesOf(member),
                                   [](Ref each) { return each.entry != Entry::Modify; });
}

unsigned Messages::selectorOf(Ref entry) {
  std::string name = objc::selectorOf(lowering.sema, *entry.decl, entry.entry == Entry::Setter);
  auto [known, isNew] = numbers.try_emplace(name, selectors.size());
  if (isNew) selectors.push_back(known->first());
  return known->second;
}

void Messages::noteType(NominalDecl& nominal) {
  Sema& sema = lowering.sema;
  if (!objc::runtimeModule(sema)) return;
  for (Decl* member : objc::exposedMembers(sema, nominal))
    for (Ref entry : entriesOf(*member)) selectorOf(entry);
  bool isListed = nominal.isProtocol() ? nominal.attribute("objc") != nullptr
                                       : nominal.isClass() && sema.signatureOf(&nominal).params.empty();
  if (isListed && !objc::isHidden(nominal)) knownTypes.insert(&nominal);
}

const llvm::StringSet<>& Messages::mentionedSelectors() {
  if (!mentioned) mentioned = objc::mentionedSelectors(lowering.sema);
  return *mentioned;
}

void Messages::noteAllTypes() {
  for (NominalDecl* nominal : objc::candidateTypes(lowering.sema)) noteType(*nominal);
}

std::string Messages::selectorList() {
  noteAllTypes();
  return llvm::join(selectors, " ") + ' ';
}

ArrayRef<NominalDecl*> Messages::declaredTypes() {
  noteAllTypes();
  return knownTypes.getArrayRef();
}

const FunctionType* Messages::implementationType(Type receiver, ArrayRef<Type> params,
                                                 const FunctionType& method) {
  Sema& sema = lowering.sema;
  SmallVector<Type, 6> all{receiver, sema.typeOf(objc::runtimeDecl(sema, "Selector"))};
  SmallVector<ParamFlags, 6> flags(2);
  size_t first = params.empty() ? 0 : params.begin() - method.params().begin();
  for (auto [index, param] : llvm::enumerate(params)) {
    all.push_back(param);
    flags.push_back({.isInOut = method.flags[first + index].isInOut});
  }
  return sema.types.function(all, flags, method.result(),
                             {.convention = Convention::C, .throws = method.traits.throws});
}

sil::Function& Messages::thunk(Ref entry) {
  if (sil::Function* known = thunks.lookup(entry.key())) return *known;
  Sema& sema = lowering.sema;
  const FunctionType& method = *lowering.typeOf(entry);
  Type receiver = entry.decl->isStatic() ? sema.types.rawPointer() : method.params().back();
  sil::Function& made = lowering.makeFunction(
      entry, implementationType(receiver, method.params().drop_back(), method), sema.signatureOf(entry.decl));
  thunks[entry.key()] = &made;
  made.isThunk = true;
  made.name = sil::symbolName(sema, entry) + "To";
  Emitter(lowering, made).emitMessageThunk();
  return made;
}

sil::Function& Messages::supply(FuncDecl& builtin, Substitutions substitutions) {
  Sema& sema = lowering.sema;
  const auto* type = cast<FunctionType>(sema.types.substitute(lowering.typeOf({&builtin}), substitutions));
  sil::Function& made = lowering.makeFunction({&builtin}, type, sema.signatureOf(nullptr));
  made.isThunk = true;
  made.name = sil::symbolName(sema, Ref{&builtin});
  if (!substitutions.empty()) made.name = sil::specialisedSymbol(sema, made.name, substitutions);
  Emitter(lowering, made).emitSupplied(substitutions);
  return made;
}

}  // namespace apus::silgen
