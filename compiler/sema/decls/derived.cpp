// Writes the members that a conformance can derive, as Swift source.
#include "sema/decls/derived.h"

#include "sema/decls/syntax_builder.h"
#include "sema/solver/availability.h"
#include "syntax/parse.h"

namespace apus {
namespace {

std::string quoted(StringRef text) {
  std::string literal = "\"";
  for (char byte : text) {
    bool isPlain = static_cast<unsigned char>(byte) >= ' ' && byte != '"' && byte != '\\' && byte != '\x7F';
    literal += isPlain ? std::string(1, byte) : "\\u{" + llvm::utohexstr(byte) + "}";
  }
  return literal + '"';
}

/// A `switch` on `subject` with `body` for each case that has a payload, and `rest` for the others.
std::string switchOnPayloads(Sema& sema, NominalDecl& nominal, bool isOnPair, StringRef rest,
                             function_ref<std::string(size_t index)> body, StringRef ending = "") {
  if (!hasPayloads(sema, nominal)) return rest.str() + "\n";
  std::string text = isOnPair ? "switch (lhs, rhs) {\n" : "switch self {\n";
  for (EnumCaseDecl* each : sema.casesOf(nominal)) {
    if (each->params.empty()) continue;
    text += isOnPair ? message("case ({0}, {1}):\n", casePattern(*each, "a"), casePattern(*each, "b"))
                     : message("case {0}:\n", casePattern(*each, "a"));
    for (size_t index = 0; index < each->params.size(); ++index) text += body(index) + "\n";
    text += ending.str() + "\n";
  }
  size_t payloadCount =
      llvm::count_if(sema.casesOf(nominal), [](EnumCaseDecl* each) { return !each->params.empty(); });
  bool isExhaustive = payloadCount == sema.casesOf(nominal).size() && (!isOnPair || payloadCount == 1);
  return text + (isExhaustive ? "" : "default: " + (rest.empty() ? "break" : rest.str())) + "\n}\n";
}

std::string equality(Sema& sema, NominalDecl& nominal) {
  std::string text = "static func == (lhs: Self, rhs: Self) -> $Swift.Bool {\n";
  constexpr StringRef compare = "guard $Swift._areEqual({0}{2}, {1}{2}) else { return false }";
  if (nominal.isEnum()) {
    text += switchOnPayloads(
        sema, nominal, true, "return $Swift._areEqual($Swift._enumTag(lhs), $Swift._enumTag(rhs))",
        [&](size_t index) { return message(compare, "a", "b", index); }, "return true");
    return text + "}";
  }
  for (VarDecl* field : sema.storedProperties(nominal))
    if (!field->name.text().starts_with("$"))
      text += message(compare, "lhs.", "rhs.", message("`{0}`", field->name)) + "\n";
  return text + "return true }";
}

std::string ordering(Sema& sema, NominalDecl& nominal) {
  auto compare = [](size_t index) {
    return message("guard $Swift._areEqual(a{0}, b{0}) else { return $Swift._isLess(a{0}, b{0}) }", index);
  };
  return "static func < (lhs: Self, rhs: Self) -> $Swift.Bool {\n" +
         switchOnPayloads(sema, nominal, true,
                          "return $Swift._isLess($Swift._enumTag(lhs), $Swift._enumTag(rhs))", compare,
                          "return false") +
         "}";
}

bool writesHashValue(Sema& sema, NominalDecl& nominal) {
  return llvm::any_of(directMembers(sema, nominal, sema.context.name("hashValue")),
                      [](Decl* each) { return isa<VarDecl>(each) && !each->isStatic(); });
}

std::string hashing(Sema& sema, NominalDecl& nominal) {
  std::string text = "func hash(into hasher: inout $Swift.Hasher) {\n";
  if (writesHashValue(sema, nominal)) return text + "hasher.combine(self.hashValue) }";
  if (nominal.isEnum())
    return text + "hasher.combine($Swift._enumTag(self))\n" +
           switchOnPayloads(sema, nominal, false, "",
                            [](size_t index) { return message("hasher.combine(a{0})", index); }) +
           "}";
  for (VarDecl* field : sema.storedProperties(nominal))
    if (!field->name.text().starts_with("$")) text += message("hasher.combine(self.`{0}`)\n", field->name);
  return text + "}";
}

std::string allCases(Sema& sema, NominalDecl& nominal) {
  std::string text = "static var allCases: [Self] { return [";
  for (EnumCaseDecl* each : sema.casesOf(nominal)) text += message(".`{0}`, ", each->name);
  return text + "] }";
}

std::string rawValueGetter(Sema& sema, NominalDecl& nominal) {
  std::string text = "var rawValue: RawValue { switch self {\n";
  for (auto [each, literal] : llvm::zip(sema.casesOf(nominal), rawValueLiterals(sema, nominal)))
    text += message("case .`{0}`: return {1}\n", each->name, literal);
  return text + "} }";
}

std::string rawValueInitialiser(Sema& sema, NominalDecl& nominal) {
  std::string text = "init?(rawValue: RawValue) { switch rawValue {\n";
  for (auto [each, literal] : llvm::zip(sema.casesOf(nominal), rawValueLiterals(sema, nominal)))
    if (!availabilityOf(*each).isUnavailable)
      text += message("case {1}: self = .`{0}`\n", each->name, literal);
  return text + "default: return nil } }";
}

/// Null if it is a generic parameter.
NominalDecl* rawTypeDecl(Sema& sema, NominalDecl& enumeration) {
  return namedNominal(sema, *rawTypeRepr(sema, enumeration), {enumeration.file, enumeration.parent});
}

bool rawTypeConforms(Sema& sema, NominalDecl& enumeration, Known protocol) {
  if (NominalDecl* raw = rawTypeDecl(sema, enumeration))
    return sema.conformanceOf(*raw, *sema.known(protocol));
  Type raw = TypeResolver(sema, siteOf(enumeration), {.isTentative = true, .skipsMembers = true})
                 .resolve(*rawTypeRepr(sema, enumeration));
  return raw->isAbstract() && sema.signatureOf(&enumeration).conforms(raw, *sema.known(protocol));
}

bool hasValidRawValues(Sema& sema, Conformance& conformance) {
  NominalDecl& nominal = *conformance.nominal;
  auto isAnotherType = [&](Decl* each) {
    return each->isTypeDecl() && !each->isImplicit &&
           sema.typeOf(*each)->nominal() != rawTypeDecl(sema, nominal);
  };
  return rawTypeRepr(sema, nominal) &&
         llvm::none_of(directMembers(sema, nominal, sema.context.name("RawValue")), isAnotherType) &&
         rawTypeConforms(sema, nominal, Known::Equatable) && !hasPayloads(sema, nominal) &&
         llvm::all_of(rawValueLiterals(sema, nominal),
                      [&](StringRef each) { return !each.empty() && fitsRawType(sema, nominal, each); });
}

bool isMemberwise(Sema& sema, Conformance& conformance) {
  return !conformance.nominal->isClass() && !nonconformingPart(sema, conformance);
}

bool isPlainEnum(Sema& sema, Conformance& conformance) {
  return conformance.nominal->isEnum() && !hasPayloads(sema, *conformance.nominal);
}

bool hasListableCases(Sema& sema, Conformance& conformance) {
  return isPlainEnum(sema, conformance) &&
         (isUnavailable(*conformance.nominal) ||
          llvm::none_of(sema.casesOf(*conformance.nominal), [](Decl* each) { return isUnavailable(*each); }));
}

struct Derivation {
  StringRef member;
  Known protocol;
  bool (*isPossible)(Sema&, Conformance&);
  std::string (*write)(Sema&, NominalDecl&);
  StringRef label;  ///< The first, where the protocol has several requirements of one name.
};

constexpr Derivation derivations[] = {
    {"==", Known::Equatable, isMemberwise, equality},
    {"hash", Known::Hashable,
     [](Sema& sema, Conformance& conformance) {
       return writesHashValue(sema, *conformance.nominal) || isMemberwise(sema, conformance);
     },
     hashing},
    {"<", Known::Comparable,
     [](Sema& sema, Conformance& conformance) {
       return conformance.nominal->isEnum() && !rawTypeRepr(sema, *conformance.nominal) &&
              isMemberwise(sema, conformance);
     },
     ordering},
    {"allCases", Known::CaseIterable, hasListableCases, allCases},
    {"rawValue", Known::RawRepresentable, hasValidRawValues, rawValueGetter},
    {"init", Known::RawRepresentable, hasValidRawValues, rawValueInitialiser},
    {"encode", Known::Encodable, canDeriveCoding, deriveEncoding},
    {"init", Known::Decodable, canDeriveCoding, deriveDecoding},
    {"stringValue", Known::CodingKey, isPlainEnum, deriveKeyString},
    {"intValue", Known::CodingKey, isPlainEnum, deriveKeyInteger},
    {"init", Known::CodingKey, isPlainEnum, deriveKeyFromString, "stringValue"},
    {"init", Known::CodingKey, isPlainEnum, deriveKeyFromInteger, "intValue"},
};

/// Whether nothing that is written satisfies the requirement `name`, or only something slower that does the
/// same.
bool lacksWitness(Sema& sema, Conformance& conformance, Name name, const Derivation& derivation) {
  NominalDecl& nominal = *conformance.nominal;
  if (isInLibrary(nominal) && name != "init" && !directMembers(sema, nominal, name).empty()) return false;
  DeclList requirements = directMembers(sema, *conformance.protocol, name);
  Decl* requirement = *llvm::find_if(requirements, [&](Decl* each) {
    return derivation.label.empty() || paramsOf(*each)[0]->label == derivation.label;
  });
  DeclList rivals;
  Decl* witness = findWitness(sema, conformance, *requirement, &rivals).decl;
  if (!witness || (!rivals.empty() && sema.nominalOf(witness->parent) != &nominal)) return true;
  // The library compares and hashes raw values, but an enum with a raw type goes by its cases.
  return derivation.isPossible != canDeriveCoding && isInLibrary(*witness) &&
         sema.nominalOf(witness->parent) != &nominal && rawTypeRepr(sema, nominal);
}

void addRawValueAlias(Sema& sema, NominalDecl& nominal, Name name) {
  TypeRepr* raw = rawTypeRepr(sema, nominal);
  if (!raw || !directMembers(sema, nominal, name).empty()) return;
  auto* alias = SyntaxBuilder(sema, nominal).declare<TypeAliasDecl>(name, &nominal);
  alias->access = Access::Public;
  alias->underlying = makeComputedRepr(sema, raw->loc, [&sema, &nominal, raw] {
    return TypeResolver(sema, siteOf(nominal), {.skipsMembers = true}).resolve(*raw);
  });
  addImplicitMember(sema, nominal, *alias);
}

}  // namespace

std::string casePattern(const EnumCaseDecl& enumCase, StringRef prefix) {
  std::string text = message(".`{0}`", enumCase.name);
  for (size_t index = 0; index < enumCase.params.size(); ++index)
    text += message("{0}let {1}{2}", index == 0 ? "(" : ", ", prefix, index);
  return text + (enumCase.params.empty() ? "" : ")");
}

void addSynthesisedMembers(Sema& sema, ContainerDecl& container, StringRef text) {
  for (Decl* member : parseSynthesisedMembers(sema.context, container, text)) {
    if (member->access == Access::Unwritten) member->access = Access::Public;
    addImplicitMember(sema, container, *member);
  }
}

std::optional<Known> literalProtocol(const Expr& literal) {
  if (isa<IntegerLiteralExpr>(literal)) return Known::ExpressibleByIntegerLiteral;
  if (isa<FloatLiteralExpr>(literal)) return Known::ExpressibleByFloatLiteral;
  if (const auto* string = dyn_cast<StringLiteralExpr>(&literal)) {
    // Whether several scalars make one character is left to the check of the derived members.
    bool isManyCharacters =
        string->value.size() != 1 && llvm::isASCII(string->value) && string->value != "\r\n";
    return isManyCharacters ? Known::ExpressibleByStringLiteral : Known::ExpressibleByUnicodeScalarLiteral;
  }
  if (isa<BooleanLiteralExpr>(literal)) return Known::ExpressibleByBooleanLiteral;
  return std::nullopt;
}

std::vector<std::string> rawValueLiterals(Sema& sema, NominalDecl& enumeration) {
  auto accepts = [&](Known literal) { return rawTypeConforms(sema, enumeration, literal); };
  bool counts = accepts(Known::ExpressibleByIntegerLiteral);
  bool usesNames = accepts(Known::ExpressibleByStringLiteral);

  std::vector<std::string> literals;
  std::optional<APInt> next = APInt(256, 0);
  for (EnumCaseDecl* each : sema.casesOf(enumeration)) {
    std::string& literal = literals.emplace_back();
    if (auto* integer = dyn_cast_or_null<IntegerLiteralExpr>(each->rawValue))
      next = integer->value();
    else if (each->rawValue)
      next.reset();

    std::optional<Known> protocol = each->rawValue ? literalProtocol(*each->rawValue) : std::nullopt;
    if (protocol && !accepts(*protocol)) continue;
    if (auto* number = dyn_cast_or_null<FloatLiteralExpr>(each->rawValue))
      literal = (number->isNegative ? "-" : "") + number->digits.str();
    else if (auto* string = dyn_cast_or_null<StringLiteralExpr>(each->rawValue))
      literal = quoted(string->value);
    else if (auto* boolean = dyn_cast_or_null<BooleanLiteralExpr>(each->rawValue))
      literal = boolean->value ? "true" : "false";
    else if (!each->rawValue && usesNames)
      literal = quoted(each->name.text());
    else if (next && (counts || each->rawValue))
      literal = llvm::toString((*next)++, 10, /*Signed=*/true);
  }
  return literals;
}

bool fitsRawType(Sema& sema, NominalDecl& enumeration, StringRef literal) {
  NominalDecl* raw = rawTypeDecl(sema, enumeration);
  const BuiltinType* builtin = raw ? sema.types.wrappedBuiltin(sema.typeOf(*raw)) : nullptr;
  if (!builtin || builtin->builtin != BuiltinKind::Integer ||
      !llvm::all_of(literal.ltrim('-'), llvm::isDigit))
    return true;
  APInt value(257, literal, 10);
  return raw->name.text().starts_with("U") ? value.isIntN(builtin->bits) : value.isSignedIntN(builtin->bits);
}

VarDecl* nonconformingPart(Sema& sema, Conformance& conformance) {
  SmallVector<VarDecl*, 8> parts(conformance.nominal->isEnum() ? ArrayRef<VarDecl*>()
                                                               : sema.storedProperties(*conformance.nominal));
  llvm::erase_if(parts, [](VarDecl* part) { return part->name.text().starts_with("$"); });
  for (EnumCaseDecl* each : sema.casesOf(*conformance.nominal)) llvm::append_range(parts, each->params);
  const GenericSignature& where = sema.signatureOf(conformance.context);
  for (VarDecl* part : parts)
    if (!where.satisfies({RequirementKind::Conformance, sema.typeOf(*part), conformance.protocol}))
      return part;
  return nullptr;
}

ArrayRef<StringRef> derivableNames() {
  static constexpr StringRef names[] = {"RawValue", "rawValue", "init",   "==",          "<",
                                        "hash",     "allCases", "encode", "stringValue", "intValue"};
  return names;
}

void addDerivedMembers(Sema& sema, NominalDecl& nominal, Name name) {
  if (name == "RawValue") return addRawValueAlias(sema, nominal, name);
  if (name == "CodingKeys") return addCodingKeys(sema, nominal);
  for (const Derivation& derivation : derivations) {
    NominalDecl* protocol = name == derivation.member ? sema.known(derivation.protocol) : nullptr;
    Conformance* conformance = protocol ? sema.conformanceOf(nominal, *protocol) : nullptr;
    if (!conformance || conformance->nominal != &nominal) continue;
    // An enum without payloads is hashable in any case, wherever it says so.
    bool isImplied = isPlainEnum(sema, *conformance) && (name == "==" || name == "hash");
    if ((conformance->context->file != nominal.file && !isImplied) ||
        !lacksWitness(sema, *conformance, name, derivation) || !derivation.isPossible(sema, *conformance))
      continue;
    addSynthesisedMembers(sema, *conformance->context, derivation.write(sema, nominal));
  }
}

}  // namespace apus
