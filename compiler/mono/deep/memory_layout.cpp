#include "mono/deep/memory_layout.h"

namespace apus::mono {

Function& hidingBoxes(Specialiser& specialiser, Function& callee, SourceLoc loc) {
  Decl* decl = callee.ref.decl;
  auto holdsBox = [&](Type type) { return specialiser.deep->holdsBox(type); };
  if (!decl || !decl->file->module->isLibrary || llvm::none_of(callee.specialisedFor, holdsBox))
    return callee;
  NominalDecl* owner = specialiser.sema.nominalOf(decl->parent);
  StringRef ownerName = owner ? owner->name.text() : "";
  StringRef name = decl->name.text();
  if (ownerName == "MemoryLayout" && name != "offset")
    return specialiser.libraryInstance(message("_{0}OfDeep{1}", name, isa<FuncDecl>(decl) ? "Value" : "Type"),
                                       callee.specialisedFor);
  if (ownerName == "MemoryLayout" || ownerName.contains("Raw") || name == "unsafeBitCast" ||
      name == "withMemoryRebound" || (name.starts_with("withUnsafe") && name.ends_with("Bytes")))
    specialiser.reportDeep("using the bytes of a type that grows without end", loc);
  return callee;
}

void emitDeclaredLayout(Emitter& emitter, ArrayRef<Value*> arguments) {
  Specialiser& specialiser = emitter.specialiser;
  DeepTypes& deep = *specialiser.deep;
  Type type = arguments[0]->type->children[0];
  Type result = emitter.function.type->result();
  auto number = [&](uint64_t value) {
    return emitter.integer(emitter.types.known(Known::Int), static_cast<int64_t>(value));
  };
  auto constant = [&](const Layout& layout) {
    return emitter.aggregate(
        result, {number(layout.size), number(layout.alignment), number(layout.extraInhabitants.count)});
  };
  if (!deep.holdsBox(type)) return emitter.ret(constant(specialiser.layoutOf(type)));

  SmallVector<Type, 8> parts = deep.partsOf(type);
  bool isEnum = type->nominal() && type->nominal()->isEnum();
  if (isEnum && llvm::none_of(parts, [&](Type part) { return deep.holdsBox(part); })) {
    SaveAndRestore representing(deep.isRepresenting, true);
    return emitter.ret(constant(specialiser.layouts.of(deep.shape(type))));
  }

  // Asking about each type once keeps `(T, T)` from doubling the work at each level.
  DenseMap<Type, Value*> known;
  Value* layout = constant(specialiser.layoutOf(emitter.types.voidType()));
  for (Type part : parts) {
    Value*& inner = known[part];
    if (!inner)
      inner = emitter.call(specialiser.libraryInstance("_declaredLayout", part), emitter.metatype(part));
    layout =
        emitter.call(specialiser.libraryInstance(isEnum ? "_overlaying" : "_following", {}), {layout, inner});
  }
  if (isEnum) {
    size_t cases = specialiser.sema.casesOf(*type->nominal()).size();
    layout = emitter.call(specialiser.libraryInstance("_tagging", {}),
                          {layout, number(parts.size()), number(cases - parts.size())});
  }
  emitter.ret(layout);
}

}  // namespace apus::mono
