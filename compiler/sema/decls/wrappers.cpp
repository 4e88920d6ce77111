#include "sema/decls/wrappers.h"

namespace apus {

NominalDecl* wrapperDecl(Sema& sema, const Attribute& attribute, const Decl& variable) {
  NominalDecl* nominal =
      attribute.customType ? namedNominal(sema, *attribute.customType, siteOf(variable)) : nullptr;
  return nominal && nominal->attribute("propertyWrapper") ? nominal : nullptr;
}

VarDecl* propertyNamed(Sema& sema, NominalDecl* nominal, StringRef name) {
  if (!nominal) return nullptr;
  ArrayRef<Decl*> found = sema.lookupMember(*nominal, sema.context.name(name));
  return found.empty() ? nullptr : dyn_cast<VarDecl>(found.front());
}

Type propertyType(Sema& sema, Type base, StringRef name) {
  VarDecl* property = propertyNamed(sema, base->nominal(), name);
  if (!property) return sema.types.error();
  return sema.types.substitute(sema.typeOf(*property), contextSubstitutions(sema, *property, base));
}

bool hasInitialiser(Sema& sema, NominalDecl& nominal, ArrayRef<Name> labels,
                    function_ref<bool(Decl&)> alsoHolds) {
  return llvm::any_of(sema.lookupMember(nominal, sema.context.name("init")), [&](Decl* initialiser) {
    ArrayRef<Name> rest = labels;
    for (ParamDecl* param : paramsOf(*initialiser)) {
      if (!rest.empty() && rest.front() == param->label)
        rest = rest.drop_front().drop_while([&](Name label) { return param->isVariadic && !label; });
      else if (!param->defaultValue && !param->isVariadic)
        return false;
    }
    return rest.empty() && (!alsoHolds || alsoHolds(*initialiser));
  });
}

Name valueLabelOf(Sema& sema, NominalDecl& wrapper) {
  auto takes = [&](StringRef label) {
    return llvm::any_of(sema.lookupMember(wrapper, sema.context.name("init")), [&](Decl* each) {
      return !paramsOf(*each).empty() && paramsOf(*each)[0]->label == label;
    });
  };
  return sema.context.name(takes("initialValue") && !takes("wrappedValue") ? "initialValue" : "wrappedValue");
}

Expr* construct(SyntaxBuilder& build, const Attribute& wrapper, Expr* value) {
  SmallVector<Argument, 4> arguments;
  if (value) arguments.push_back({build.named("wrappedValue"), value});
  for (const Argument& argument : wrapper.arguments)
    arguments.push_back({argument.label, build.clone(argument.value)});
  auto* type = build.make<TypeExpr>();
  type->repr = wrapper.customType;
  return build.call(type, arguments);
}

Type wrapperType(Sema& sema, VarDecl& variable, ArrayRef<Attribute> wrappers, Type wrapped) {
  for (const Attribute& wrapper : llvm::reverse(wrappers)) {
    Type written = sema.resolveType(*wrapper.customType, siteOf(variable), /*allowsPlaceholders=*/true);
    if (!written->nominal()) return written;
    // Each argument that is left out, at any depth, becomes a variable to be found from the wrapped type.
    TypeContext& types = sema.types;
    SmallVector<Type, 4> found;
    Type open = types.transform(written, [&](Type part) -> Type {
      if (!isa<PlaceholderType>(part)) return nullptr;
      found.push_back(part);
      return types.variable(found.size() - 1);
    });
    auto bind = [&](Type pattern, Type actual) {
      const auto* variable = dyn_cast<VariableType>(pattern);
      if (variable && isa<PlaceholderType>(found[variable->id])) found[variable->id] = actual;
      return variable || pattern->isAbstract();
    };
    if (wrapped && !found.empty()) types.match(propertyType(sema, open, "wrappedValue"), wrapped, bind);
    wrapped = types.transform(open, [&](Type part) {
      return isa<VariableType>(part) ? found[cast<VariableType>(part)->id] : nullptr;
    });
  }
  return wrapped;
}

SmallVector<Attribute, 1> wrappersOf(Sema& sema, const VarDecl& variable) {
  SmallVector<Attribute, 1> wrappers;
  for (const Attribute& attribute : variable.attributes)
    if (wrapperDecl(sema, attribute, variable)) wrappers.push_back(attribute);
  return wrappers;
}

Expr* wrapValue(Sema& sema, ArrayRef<Attribute> wrappers, Expr* value) {
  Decl place(DeclKind::Var, value->loc);
  SyntaxBuilder build(sema, place);
  // An `if` or `switch` was written as a whole value, though it now becomes an argument.
  if (isa<StatementExpr>(value)) value->isImplicit = true;
  for (const Attribute& wrapper : llvm::reverse(wrappers)) value = construct(build, wrapper, value);
  return value;
}

Expr* wrapProperty(Sema& sema, VarDecl& property, Expr* value) {
  Decl place(DeclKind::Var, value->loc);
  SyntaxBuilder build(sema, place);
  Name maker = build.named(property.name.text() + " wrapper");
  if (directMembers(sema, *sema.nominalOf(property.parent), maker).empty())
    return wrapValue(sema, expandStorage(sema, property).wrappers, value);
  auto* owner = build.make<TypeExpr>();
  owner->repr = build.typeOf(*property.parent);
  return build.call(build.member(owner, maker), Argument{{}, value});
}

bool isDelayed(Sema& sema, const Backing& backing, VarDecl& property) {
  if (!backing.takesWrappedValue) return false;
  NominalDecl& wrapper = *wrapperDecl(sema, backing.wrappers.back(), property);
  return llvm::any_of(sema.lookupMember(wrapper, sema.context.name("init")), [&](Decl* each) {
    return !paramsOf(*each).empty() && paramsOf(*each)[0]->label == "wrappedValue" &&
           hasAttribute(paramsOf(*each)[0]->typeRepr, "autoclosure");
  });
}

}  // namespace apus
