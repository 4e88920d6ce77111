#include "sil/print_parts.h"
#include "sil/symbol.h"

namespace apus::sil {

Type spelledExactly(Sema& sema, Type type) {
  if (!type) return type;
  auto standIn = [&](StringRef spelling) {
    auto* name = sema.context.arena.make<GenericParamDecl>(SourceLoc());
    name->name = sema.context.name(spelling);
    return sema.types.genericParam(*name, 0);
  };
  return sema.types.transform(type, [&](Type part) -> Type {
    if (!part->contains(TypeKind::Opaque) && !part->contains(TypeKind::GenericParam)) return part;
    if (const auto* param = dyn_cast<GenericParamType>(part))
      return param->decl->name.text().starts_with("some ") ? standIn(message("@some({0})", param->index))
                                                           : part;
    if (const auto* expansion = dyn_cast<PackExpansionType>(part)) {
      bool showsShape = false;
      forEachFreePack(expansion->pattern(), [&](Type) { showsShape = true; });
      if (!showsShape)
        return sema.types.packExpansion(
            standIn(message("{0} for {1}", expansion->pattern(), expansion->shape())), expansion->shape());
    }
    const auto* opaque = dyn_cast<OpaqueType>(part);
    if (!opaque) return nullptr;
    std::string spelling = message("@opaque({0}, {1}", symbolName(sema, Ref{opaque->decl}), opaque->ordinal);
    for (Type argument : opaque->children) spelling += message(", {0}", spelledExactly(sema, argument));
    return standIn(spelling + ")");
  });
}

void Notes::printOverload(Decl& decl) {
  size_t index = 0;
  if (decl.isLocal()) {
    SetVector<Decl*>& seen = locals[decl.name.text()];
    seen.insert(&decl);
    index = llvm::find(seen, &decl) - seen.begin();
  } else if (decl.isMember()) {
    SmallVector<Decl*, 4> all = overloadsOf(sema, *sema.nominalOf(decl.parent), decl.name);
    index = llvm::find(all, &decl) - all.begin();
  }
  if (index != 0) out << " overload " << index;
}

void Notes::printAfter(Inst& inst) {
  bool isMessage = inst.opcode == Opcode::ObjCMethod || inst.opcode == Opcode::ObjCSuperMethod;
  if (inst.member && inst.function && inst.function->ref != inst.member)
    out << " calls @" << symbolName(sema, *inst.function);
  if (isMessage) {
    TypePrinter types{sema, out << ' ', &function, true};
    types.print(inst.substitutions);
    out << " : $";
    types.print(inst.type);
  }
  if (inst.index != 0 && (inst.opcode == Opcode::MarkUninitialized || inst.opcode == Opcode::Unreachable))
    out << " kind " << inst.index;
  printPlace(inst.loc);
}

/// A trap names its source line, so the place is part of what an instruction does.
void Notes::printPlace(SourceLoc loc) {
  const SourceManager& sources = sema.context.sources;
  if (sources.isInLibrary(loc)) loc = {};
  if (std::exchange(place, loc) == loc) return;
  out << " loc ";
  if (!loc) {
    out << "none";
    return;
  }
  SourcePosition position = sources.positionOf(loc);
  if (position.buffer != function.ref.decl->file->buffer) {
    out << '"';
    out.write_escaped(position.buffer->path, true) << "\":";
  }
  out << position.line << ':' << position.column;
}

}  // namespace apus::sil
