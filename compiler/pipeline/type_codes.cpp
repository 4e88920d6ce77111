#include "pipeline/type_codes.h"

namespace apus {

namespace json = llvm::json;

TypeCodes::TypeCodes(TypeContext& types, ArrayRef<ModuleDecl*> modules) : types(types) {
  for (ModuleDecl* module : modules)
    for (SourceFile* file : module->files) addNominals(file->decls);
}

void TypeCodes::addNominals(ArrayRef<Decl*> decls) {
  for (Decl* decl : decls) {
    if (decl->isImplicit) continue;
    if (auto* nominal = dyn_cast<NominalDecl>(decl)) nominals.insert({nominal, nominals.size()});
    if (auto* container = dyn_cast<ContainerDecl>(decl)) addNominals(container->members);
  }
}

/// All but the children.
std::optional<json::Object> TypeCodes::encodeHead(Type type) {
  if (nominals.contains(type->nominal())) return json::Object{{"nominal", nominals.lookup(type->nominal())}};
  if (isa<MetatypeType>(type)) return json::Object{};
  json::Array parts;
  if (const auto* tuple = dyn_cast<TupleType>(type)) {
    for (Name label : tuple->labels) parts.push_back(label.text().str());
    return json::Object{{"labels", std::move(parts)}};
  }
  const auto* existential = dyn_cast<ExistentialType>(type);
  if (!existential || !type->children.empty()) return std::nullopt;
  for (NominalDecl* protocol : existential->protocols) {
    if (!nominals.contains(protocol)) return std::nullopt;
    parts.push_back(nominals.lookup(protocol));
  }
  return json::Object{{"protocols", std::move(parts)}, {"anyObject", existential->spellsAnyObject}};
}

std::optional<json::Array> TypeCodes::encode(ArrayRef<Type> list) {
  json::Array codes;
  for (Type type : list) {
    std::optional<json::Object> code = encodeHead(type);
    std::optional<json::Array> children = encode(type->children);
    if (!code || !children) return std::nullopt;
    (*code)["of"] = std::move(*children);
    codes.push_back(std::move(*code));
  }
  return codes;
}

Type TypeCodes::decode(const json::Object& code) {
  auto nominalFor = [&](const json::Value& number) { return nominals.begin()[*number.getAsInteger()].first; };
  SmallVector<Type> children = decode(*code.getArray("of"));
  if (const json::Value* number = code.get("nominal")) return types.nominal(*nominalFor(*number), children);
  if (const json::Array* texts = code.getArray("labels")) {
    SmallVector<Name> labels;
    for (const json::Value& text : *texts)
      labels.push_back(text.getAsString()->empty() ? Name() : types.context.name(*text.getAsString()));
    return types.tuple(children, labels);
  }
  const json::Array* protocols = code.getArray("protocols");
  if (!protocols) return types.metatype(children[0]);
  return types.existential(llvm::to_vector(llvm::map_range(*protocols, nominalFor)),
                           *code.getBoolean("anyObject"));
}

SmallVector<Type> TypeCodes::decode(const json::Array& codes) {
  SmallVector<Type> list;
  for (const json::Value& code : codes) list.push_back(decode(*code.getAsObject()));
  return list;
}

}  // namespace apus
