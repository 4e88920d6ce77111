// Resolves `repeat`, `each` and the arguments of variadic generic types.
#include "sema/decls/type_resolver.h"

namespace apus {

Type TypeResolver::resolveElement(TypeRepr& repr) {
  auto* sugar = dyn_cast<SugarRepr>(&repr);
  if (!sugar || sugar->sugar != Sugar::Repeat) return resolveNested(repr);
  return resolveExpansion(repr.loc, [&] { return resolveNested(*sugar->operand); });
}

Type TypeResolver::resolveEach(SugarRepr& repr) {
  SaveAndRestore under(isUnderEach, true);
  Type type = resolveNested(*repr.operand);
  if (type->hasError()) return type;
  if (!isPackParam(type)) return fail(repr.loc, "'each' needs a pack, but found '{0}'", type);
  if (!site.isInExpansion) return fail(repr.loc, "'{0}' has to be under a 'repeat'", type);
  return type;
}

Type TypeResolver::resolveExpansion(SourceLoc loc, function_ref<Type()> resolvePattern) {
  SaveAndRestore inside(site.isInExpansion, true);
  SaveAndRestore needsEach(isUnderEach, false);
  Type pattern = resolvePattern();
  if (pattern->hasError()) return types.error();
  Type shape = unifyShapes(pattern, loc);
  return shape ? types.packExpansion(pattern, shape)
               : fail(loc, "'repeat' needs a pack to go through, and '{0}' mentions none", pattern);
}

Type TypeResolver::unifyShapes(ArrayRef<Type> sides, SourceLoc loc) {
  Type shape = nullptr;
  for (Type side : sides) {
    forEachFreePack(side, [&](Type pack) {
      if (!shape) shape = pack;
      if (shape == pack) return;
      Requirement same{RequirementKind::SameShape, shape, nullptr, pack};
      if (options.inferred)
        options.inferred->push_back(same);
      else if (!options.isStructural && !sema.signatureOf(site.decl).satisfies(same))
        fail(loc, "nothing says that '{0}' and '{1}' are equally long", shape, pack);
    });
  }
  return shape;
}

bool TypeResolver::addVariadicArguments(ArrayRef<GenericParamDecl*> params, const NamedRepr& repr,
                                        SmallVectorImpl<Type>& arguments) {
  ArrayRef<TypeRepr*> rest =
      hasSugar(repr.arguments[0], Sugar::EmptyPack) ? ArrayRef<TypeRepr*>() : repr.arguments;
  if (rest.size() + 1 < params.size()) {
    fail(repr.loc, "'{0}' takes at least {2} generic arguments, but has {1}", repr.name, rest.size(),
         params.size() - 1);
    return false;
  }
  size_t packSize = rest.size() + 1 - params.size();
  for (GenericParamDecl* param : params) {
    if (!param->isPack) {
      arguments.push_back(resolveNested(*rest.consume_front()));
      continue;
    }
    SmallVector<Type, 4> elements;
    // A second pack is an error, and gets one argument.
    while (elements.size() < packSize) elements.push_back(resolveElement(*rest.consume_front()));
    arguments.push_back(types.pack(elements));
    packSize = 1;
  }
  return true;
}

}  // namespace apus
