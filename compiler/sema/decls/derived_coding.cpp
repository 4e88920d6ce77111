// Derives `Encodable`, `Decodable` and `CodingKey`, with the layout of keys that swiftc uses.
#include "llvm/ADT/StringSet.h"
#include "sema/decls/derived.h"
#include "sema/decls/syntax_builder.h"
#include "sema/decls/wrappers.h"
#include "sema/solver/availability.h"

namespace apus {
namespace {

/// A property or payload, and the case that is its key.
struct CodedPart {
  std::string key;
  VarDecl* value;  ///< Null if the key matches nothing.
};

/// The properties that are coded, or the payload of a case, each under its default key.
SmallVector<CodedPart, 8> partsOf(Sema& sema, Decl& owner) {
  SmallVector<CodedPart, 8> parts;
  for (auto [index, param] : llvm::enumerate(paramsOf(owner)))
    parts.push_back({param->label ? param->label.text().str() : message("_{0}", index), param});
  for (Decl* member : isa<NominalDecl>(owner) ? cast<NominalDecl>(owner).members : ArrayRef<Decl*>()) {
    auto* property = dyn_cast<VarDecl>(member);
    if (!property || property->isStatic() || property->has(Modifier::Lazy)) continue;
    VarDecl* backing = expandStorage(sema, *property).storage;
    if (backing || sema.hasStorage(*property))
      parts.push_back({property->name.text().str(), backing ? backing : property});
  }
  return parts;
}

/// `CodingKeys` for a type, and `NameCodingKeys` for the case `name`.
std::string keysName(const Decl& owner) {
  StringRef name = isa<EnumCaseDecl>(owner) ? owner.name.text() : "";
  return name.take_front().upper() + name.substr(1).str() + "CodingKeys";
}

NominalDecl& codedType(Decl& owner) {
  return cast<NominalDecl>(isa<EnumCaseDecl>(owner) ? *owner.parent : owner);
}

/// The key of each case or part of `owner`, with what it stands for.
SmallVector<std::pair<std::string, Decl*>, 8> defaultKeysOf(Sema& sema, Decl& owner) {
  SmallVector<std::pair<std::string, Decl*>, 8> keys;
  for (EnumCaseDecl* each :
       isa<NominalDecl>(owner) ? sema.casesOf(cast<NominalDecl>(owner)) : ArrayRef<EnumCaseDecl*>())
    keys.emplace_back(each->name.text(), each);
  for (const CodedPart& part : partsOf(sema, owner)) keys.emplace_back(part.key, part.value);
  return keys;
}

/// The enum of keys for `owner`, which is declared here if it is not written; or null if it is not an enum.
NominalDecl* keysOf(Sema& sema, Decl& owner) {
  NominalDecl& nominal = codedType(owner);
  Name name = sema.context.name(keysName(owner));
  if (directMembers(sema, nominal, name).empty()) {
    std::string text = message("private enum {0}: $Swift.CodingKey {\n", name);
    llvm::StringSet<> seen;
    for (const auto& [key, decl] : defaultKeysOf(sema, owner))
      if (seen.insert(key).second) text += message("case `{0}`\n", key);
    addSynthesisedMembers(sema, nominal, text + "}");
  }
  Decl* decl = directMembers(sema, nominal, name).front();
  NominalDecl* keys = isa<TypeAliasDecl>(decl) ? sema.typeOf(*decl)->nominal() : dyn_cast<NominalDecl>(decl);
  return keys && keys->isEnum() && sema.conformanceOf(*keys, *sema.known(Known::CodingKey)) ? keys : nullptr;
}

/// The parts of `owner` in the order of its keys.
SmallVector<CodedPart, 8> keyedParts(Sema& sema, Decl& owner) {
  SmallVector<CodedPart, 8> all = partsOf(sema, owner);
  SmallVector<CodedPart, 8> keyed;
  for (EnumCaseDecl* key : sema.casesOf(*keysOf(sema, owner))) {
    auto* part = llvm::find_if(all, [&](const CodedPart& each) { return key->name == each.key; });
    keyed.push_back({key->name.text().str(), part == all.end() ? nullptr : part->value});
  }
  return keyed;
}

bool hasKey(Sema& sema, EnumCaseDecl& enumCase) {
  return !directMembers(sema, *keysOf(sema, *enumCase.parent), enumCase.name).empty();
}

using Objection = function_ref<void(SourceLoc, const std::string&)>;

void checkDistinctKeys(Sema& sema, Decl& owner, Objection object) {
  llvm::StringSet<> seen;
  for (const auto& [key, decl] : defaultKeysOf(sema, owner))
    if (!seen.insert(key).second) object(decl->loc, message("something else already has the key '{0}'", key));
}

/// Calls `object` for each reason why the parts of `owner` cannot be coded.
void checkParts(Sema& sema, Conformance& conformance, Decl& owner, Objection object) {
  NominalDecl* keys = keysOf(sema, owner);
  if (!keys)
    return object(owner.loc,
                  message("'{0}' has to be an enum that conforms to 'CodingKey'", keysName(owner)));
  SmallVector<CodedPart, 8> keyed = keyedParts(sema, owner);
  for (auto [part, key] : llvm::zip(keyed, sema.casesOf(*keys))) {
    if (!part.value)
      object(key->loc, message("the key '{0}' names nothing that is stored", part.key));
    else if (!sema.signatureOf(conformance.context)
                  .satisfies({RequirementKind::Conformance, sema.typeOf(*part.value), conformance.protocol}))
      object(part.value->loc, message("'{0}' has the type '{1}', which is not '{2}'", part.key,
                                      sema.typeOf(*part.value), conformance.protocol->name));
  }
  if (conformance.protocol == sema.known(Known::Encodable)) return;
  for (const CodedPart& part : partsOf(sema, owner)) {
    bool hasDefault = isa<ParamDecl>(part.value) ? cast<ParamDecl>(part.value)->defaultValue != nullptr
                                                 : hasDefaultValue(*part.value);
    if (!hasDefault &&
        !llvm::is_contained(llvm::map_range(keyed, std::mem_fn(&CodedPart::value)), part.value))
      object(part.value->loc, message("'{0}' has no key, so it needs a default value", part.key));
  }
}

void checkCoding(Sema& sema, Conformance& conformance, Objection object) {
  NominalDecl& nominal = *conformance.nominal;
  if (nominal.isClass() && conformance.protocol == sema.known(Known::Decodable)) {
    if (!sema.isFinal(nominal) && conformance.context != &nominal)
      return object(conformance.context->loc,
                    "only the class itself can declare an initializer that its subclasses need");
    auto canBeCalled = [&](Decl& each) {
      auto* initialiser = dyn_cast<FuncDecl>(&each);
      return initialiser && sema.isDesignated(*initialiser) && !initialiser->isFailable &&
             sema.isAccessible(each, siteOf(nominal));
    };
    if (NominalDecl* superclass = superclassDecl(sema, nominal);
        superclass && !hasInitialiser(sema, *superclass, {}, canBeCalled))
      return object(
          nominal.loc,
          message("the superclass '{0}' is not 'Decodable', and has no 'init()' to call", superclass->name));
  }
  if (!nominal.isEnum() || !keysOf(sema, nominal)) return checkParts(sema, conformance, nominal, object);
  checkDistinctKeys(sema, nominal, object);
  if (sema.casesOf(nominal).empty()) object(nominal.loc, "an enum with no cases has nothing to code");
  for (EnumCaseDecl* key : sema.casesOf(*keysOf(sema, nominal)))
    if (llvm::none_of(directMembers(sema, nominal, key->name), llvm::IsaPred<EnumCaseDecl>))
      object(key->loc, message("the key '{0}' names nothing that is stored", key->name));
  for (EnumCaseDecl* each : sema.casesOf(nominal))
    if (hasKey(sema, *each)) {
      checkDistinctKeys(sema, *each, object);
      checkParts(sema, conformance, *each, object);
    }
}

std::string encodeCall(Sema& sema, const CodedPart& part, StringRef container, StringRef value) {
  bool isOptional = sema.types.optionalWrapped(sema.typeOf(*part.value));
  return message("try {0}.encode{1}({2}, forKey: .`{3}`)\n", container, isOptional ? "IfPresent" : "", value,
                 part.key);
}

/// The type is named through a new alias, since no spelling of it need be in scope.
std::string decodeCall(Sema& sema, NominalDecl& nominal, const CodedPart& part, StringRef container) {
  Type type = sema.typeOf(*part.value);
  Type wrapped = sema.types.optionalWrapped(type);
  SyntaxBuilder build(sema, nominal);
  Name name = build.named(message("__Decoded{0}", sema.state->implicitMembers[&nominal].size()));
  auto* alias = build.declare<TypeAliasDecl>(name, &nominal);
  alias->access = Access::Private;
  alias->underlying = makeComputedRepr(sema, nominal.loc, [=] { return wrapped ? wrapped : type; });
  addImplicitMember(sema, nominal, *alias);
  return message("try {0}.decode{1}({2}.self, forKey: .`{3}`)", container, wrapped ? "IfPresent" : "", name,
                 part.key);
}

std::string encodeCases(Sema& sema, NominalDecl& nominal) {
  std::string text = "switch self {\n";
  for (EnumCaseDecl* each : sema.casesOf(nominal)) {
    text += message("case {0}:\n", casePattern(*each, "a"));
    if (!hasKey(sema, *each)) {
      text += message(
          "throw $Swift.EncodingError.invalidValue(self, .init(codingPath: encoder.codingPath, "
          "debugDescription: "
          "\"Case '{0}' cannot be encoded because it is not defined in CodingKeys.\"))\n",
          each->name);
      continue;
    }
    text += message("var nested = container.nestedContainer(keyedBy: {0}.self, forKey: .`{1}`)\n",
                    keysName(*each), each->name);
    for (const CodedPart& part : keyedParts(sema, *each))
      text += encodeCall(sema, part, "nested",
                         message("a{0}", llvm::find(each->params, part.value) - each->params.begin()));
  }
  return text + "}\n";
}

std::string decodeCases(Sema& sema, NominalDecl& nominal) {
  std::string text =
      "let keys = container.allKeys\nguard keys.count == 1 else {\n"
      "throw $Swift.DecodingError.typeMismatch(Self.self, .init(codingPath: container.codingPath, "
      "debugDescription: \"Invalid number of keys found, expected one.\")) }\nswitch keys[0] {\n";
  for (EnumCaseDecl* each : sema.casesOf(nominal)) {
    if (!hasKey(sema, *each)) continue;
    text += message(
        "case .`{1}`:\nlet nested = try container.nestedContainer(keyedBy: {0}.self, forKey: .`{1}`)\n",
        keysName(*each), each->name);
    SmallVector<CodedPart, 8> keyed = keyedParts(sema, *each);
    std::vector<std::string> arguments;
    for (ParamDecl* param : each->params)
      for (const CodedPart& part : keyed)
        if (part.value == param)
          arguments.push_back((param->label ? message("`{0}`: ", param->label) : "") +
                              decodeCall(sema, nominal, part, "nested"));
    constexpr StringRef refusal =
        "throw $Swift.DecodingError.dataCorrupted(.init(codingPath: container.codingPath, debugDescription: "
        "\"Unavailable enum element encountered.\"))\n";
    text += availabilityOf(*each).isUnavailable
                ? refusal.str()
                : message(each->params.empty() ? "self = .`{0}`\n" : "self = .`{0}`({1})\n", each->name,
                          llvm::join(arguments, ", "));
  }
  return text + "}\n";
}

/// A `switch` that gives each case's name, or finds the case with a name.
std::string switchOnNames(Sema& sema, NominalDecl& nominal, StringRef pattern, bool makesCases = false) {
  std::string text;
  for (EnumCaseDecl* each : sema.casesOf(nominal))
    if (!makesCases || !availabilityOf(*each).isUnavailable) text += message(pattern, each->name);
  return text;
}

bool hasRawType(Sema& sema, NominalDecl& nominal, Known type) {
  TypeRepr* raw = rawTypeRepr(sema, nominal);
  return raw && namedNominal(sema, *raw, {nominal.file, nominal.parent}) == sema.known(type);
}

}  // namespace

bool canDeriveCoding(Sema& sema, Conformance& conformance) {
  bool isPossible = true;
  checkCoding(sema, conformance, [&](SourceLoc, const std::string&) { isPossible = false; });
  return isPossible;
}

void explainUnderivedCoding(Sema& sema, Diagnostic& error, Conformance& conformance) {
  checkCoding(sema, conformance,
              [&](SourceLoc loc, const std::string& reason) { error.note(loc, "{0}", reason); });
}

void addCodingKeys(Sema& sema, NominalDecl& nominal) {
  for (Known protocol : {Known::Encodable, Known::Decodable}) {
    Conformance* conformance =
        sema.known(protocol) ? sema.conformanceOf(nominal, *sema.known(protocol)) : nullptr;
    if (conformance && conformance->nominal == &nominal && !rawTypeRepr(sema, nominal)) keysOf(sema, nominal);
  }
}

std::string deriveEncoding(Sema& sema, NominalDecl& nominal) {
  std::string text =
      "func encode(to encoder: any $Swift.Encoder) throws {\nvar container = encoder.container(keyedBy: "
      "CodingKeys.self)\n";
  if (nominal.isEnum()) return text + encodeCases(sema, nominal) + "}";
  for (const CodedPart& part : keyedParts(sema, nominal))
    text += encodeCall(sema, part, "container", message("self.`{0}`", part.value->name));
  return text + "}";
}

std::string deriveDecoding(Sema& sema, NominalDecl& nominal) {
  // With keys of its own, a type that is also encoded may want such a property only written.
  bool wantsItEncoded =
      !keysOf(sema, nominal)->isImplicit && sema.conformanceOf(nominal, *sema.known(Known::Encodable));
  for (const CodedPart& part : keyedParts(sema, nominal))
    if (part.value && part.value->isLet && hasDefaultValue(*part.value) && !wantsItEncoded &&
        !isInLibrary(nominal))
      sema.context.diagnostics.warning(part.value->loc,
                                       "'{0}' is a constant with a value, so it is never decoded", part.key);
  std::string text = nominal.isClass() ? "required " : "";
  text +=
      "init(from decoder: any $Swift.Decoder) throws {\nlet container = try decoder.container(keyedBy: "
      "CodingKeys.self)\n";
  if (nominal.isEnum()) return text + decodeCases(sema, nominal) + "}";
  for (const CodedPart& part : keyedParts(sema, nominal))
    if (!part.value->isLet || !hasDefaultValue(*part.value))
      text += message("self.`{0}` = {1}\n", part.value->name, decodeCall(sema, nominal, part, "container"));
  return text + "}";
}

std::string deriveKeyString(Sema& sema, NominalDecl& nominal) {
  if (hasRawType(sema, nominal, Known::String))
    return "var stringValue: $Swift.String { return self.rawValue }";
  return "var stringValue: $Swift.String { switch self {\n" +
         switchOnNames(sema, nominal, "case .`{0}`: return \"{0}\"\n") + "} }";
}

std::string deriveKeyFromString(Sema& sema, NominalDecl& nominal) {
  std::string text = "init?(stringValue: $Swift.String) {\n";
  if (hasRawType(sema, nominal, Known::String)) return text + "self.init(rawValue: stringValue) }";
  return text + "switch stringValue {\n" +
         switchOnNames(sema, nominal, "case \"{0}\": self = .`{0}`\n", /*makesCases=*/true) +
         "default: return nil } }";
}

std::string deriveKeyInteger(Sema& sema, NominalDecl& nominal) {
  return message("var intValue: $Swift.Int? { return {0} }",
                 hasRawType(sema, nominal, Known::Int) ? "self.rawValue" : "nil");
}

std::string deriveKeyFromInteger(Sema& sema, NominalDecl& nominal) {
  return message("init?(intValue: $Swift.Int) { {0} }",
                 hasRawType(sema, nominal, Known::Int) ? "self.init(rawValue: intValue)" : "return nil");
}

}  // namespace apus
