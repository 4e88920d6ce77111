// The operators that make declarations, and the descriptors, thunks and specialisations derived from them.

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

#include "tools/demangle/reader.h"

namespace apus::demangling {
namespace {

constexpr Phrase phrases[] = {
#include "tools/demangle/phrases.def"
};

using Role = std::pair<StringRef, StringRef>;

// clang-format off
constexpr Role accessors[] = {
    {"p", ""}, {"g", "getter"}, {"G", "getter"}, {"s", "setter"}, {"r", "read"}, {"M", "modify"},
    {"w", "willset"}, {"W", "didset"}, {"i", "init"}, {"au", "unsafeMutableAddressor"}, {"lu", "unsafeAddressor"}};
constexpr Role untypedFunctions[] = {
    {"d", "deinit"}, {"E", "__ivar_destroyer"}, {"e", "__ivar_initializer"},
    {"i", "variable initialization expression"}, {"P", "property wrapper backing initializer"},
    {"W", "property wrapper init from projected value"}};
constexpr Role argumentChanges[] = {
    {"e", "Existential To Protocol Constrained Generic"}, {"d", "Dead"}, {"g", "Owned To Guaranteed"},
    {"o", "Guaranteed To Owned"}, {"x", "Exploded"}, {"i", "Value Promoted from Box"},
    {"s", "Stack Promoted from Box"}, {"r", "InOut Converted to Out"}};
// clang-format on

}  // namespace

/// Returns null if the next operator is not in the table of phrases.
const Node* Reader::readPhrase() {
  for (const Phrase& phrase : phrases) {
    if (!eat(phrase.code)) continue;
    Nodes operands;
    for (char letter : phrase.operands) operands.push_back(popOperand(letter));
    return make(phrase.kind, phrase.format, operands);
  }
  return nullptr;
}

const Node* Reader::popOperand(char letter) {
  switch (letter) {
    case 'c': return popConformance();
    case 'e':
    case 'x': return popContext();
    case 'i': return popName();
    case 'm': return popModule();
    case 'n': return popAssociatedName();
    case 'P': return list(popList([&] { return popAssociatedName(); }), ".");
    case 'p': return popProtocol();
    case 's': return tryPop(Kind::Signature);
    case 't': return popType();
    case '#': return make(Kind::Phrase, "{#}", {}, readIndex());
    default: return popIf([](const Node& node) { return node.kind <= Kind::Global; });
  }
}

const Node* Reader::entity(StringRef role, const Node* name, const Node* type, const Node* labels,
                           TypeStyle style) {
  Node* node = make(Kind::Entity, role, {popContext(), name, type, labels});
  node->typeStyle = style;
  return node;
}

/// Returns a label for each parameter of `type`, or null if none has one.
const Node* Reader::popLabels(const Node* type) {
  if (tryPop(Kind::EmptyList) || type->underlying()->kind != Kind::Function) return nullptr;
  const Node* parameters = type->underlying()->children[1];
  Nodes labels(parameters->kind == Kind::Tuple ? parameters->children.size() : 1);
  bool hasLabel = false;
  for (const Node*& label : llvm::reverse(labels)) {
    bool isUnlabelled = tryPop(Kind::FirstElement);
    label = isUnlabelled ? make(Kind::Identifier, "_") : pop(Kind::Identifier);
    hasLabel |= !isUnlabelled;
  }
  return hasLabel ? list(labels) : nullptr;
}

const Node* Reader::readFunction() {
  const Node *signature = tryPop(Kind::Signature), *type = readFunctionType("");
  if (signature) type = make(Kind::Generic, "", {signature, type});
  const Node* labels = popLabels(type);
  return entity("", popName(), type, labels, TypeStyle::AsFunction);
}

const Node* Reader::readSpecialFunction() {
  for (auto [code, role] : untypedFunctions)
    if (eat(code)) return entity(role, nullptr, nullptr, nullptr, TypeStyle::None);
  auto isInClass = [&] {
    return !stack.empty() && stack.back()->kind == Kind::Nominal && stack.back()->number == 'C';
  };
  switch (char letter = next()) {
    case 'D':
      return entity(isInClass() ? "__deallocating_deinit" : "deinit", nullptr, nullptr, nullptr,
                    TypeStyle::None);
    case 'A':
      return entity(strings.save("default argument " + llvm::Twine(readIndex())), nullptr, nullptr, nullptr,
                    TypeStyle::None);
    case 'C':
    case 'c': {
      const Node *file = tryPop(Kind::PrivateName), *type = popType(), *labels = popLabels(type);
      bool isAllocating = letter == 'C' && isInClass();
      return entity(isAllocating ? "__allocating_init" : "init", letter == 'c' ? file : nullptr, type, labels,
                    TypeStyle::AsFunction);
    }
    case 'U':
    case 'u': {
      StringRef role =
          strings.save((letter == 'u' ? "implicit closure #" : "closure #") + llvm::Twine(readIndex() + 1));
      return entity(role, nullptr, popType(), nullptr, TypeStyle::AsFunction);
    }
    default: return fail();
  }
}

const Node* Reader::readStorage(bool isSubscript) {
  if (isSubscript) tryPop(Kind::PrivateName);
  const Node *type = popType(), *labels = popLabels(type);
  const Node* name = isSubscript ? make(Kind::Identifier, "subscript") : popName();
  for (auto [code, role] : accessors)
    if (eat(code))
      return entity(role, name, type, labels,
                    isSubscript && role.empty() ? TypeStyle::AsFunction : TypeStyle::AfterColon);
  return fail();
}

const Node* Reader::readThunk() {
  while (eat("t")) readNumber();  // Arguments that a specialisation dropped.
  switch (char letter = next()) {
    case 'g':
    case 'B': return readGenericSpecialization("generic specialization");
    case 'G': return readGenericSpecialization("generic not re-abstracted specialization");
    case 's': return readGenericSpecialization("generic pre-specialization");
    case 'i': return readGenericSpecialization("inlined generic function");
    case 'f': return readSignatureSpecialization();
    case 'H':
    case 'h':
    case 'K':
    case 'k': return readKeyPathThunk(letter);
    default: return fail();
  }
}

const Node* Reader::readKeyPathThunk(char letter) {
  bool isSerialized = eat("q"), isAccessor = llvm::toLower(letter) == 'k';
  const Node* signature = isAccessor ? nullptr : tryPop(Kind::Signature);
  Nodes types;
  while (!stack.empty() && stack.back()->isType()) types.push_back(stack.pop_back_val());
  std::ranges::reverse(types);
  if (!isAccessor)
    return make(Kind::Global,
                letter == 'H' ? "key path index equality operator for {0?}({1})"
                              : "key path index hash operator for {0?}({1})",
                {signature, list(types)});
  signature = tryPop(Kind::Signature);
  return make(
      Kind::Global,
      letter == 'K' ? "key path getter for {0} : {1?}{2}{3}" : "key path setter for {0} : {1?}{2}{3}",
      {popContext(), signature, list(types, ""), make(Kind::Identifier, isSerialized ? ", serialized" : "")});
}

const Node* Reader::readGenericSpecialization(StringRef description) {
  eat("m");
  bool isSerialized = eat("q");
  eat("a");
  if (!llvm::isDigit(next())) return fail();
  Nodes types = popList([&] { return popType(); });
  if (isSerialized) types.insert(types.begin(), make(Kind::Identifier, "serialized"));
  return make(Kind::Global, "{0} <{1}> of {2}|specialized {2}",
              {make(Kind::Identifier, description), list(types), popOperand('a')});
}

/// What became of each argument, then `_` and what became of the result. The operands of a change
/// are on the stack, so the changes are read first and completed last to first.
const Node* Reader::readSignatureSpecialization() {
  bool isSerialized = eat("q");
  eat("a");
  if (!llvm::isDigit(next())) return fail();
  Nodes changes;
  while (!failed && !eat("_")) changes.push_back(readArgumentChange());
  changes.push_back(readArgumentChange());

  Nodes items;
  for (size_t index = changes.size(); index-- > 0;) {
    const Node* change = changes[index];
    if (!change) continue;
    if (change->text.contains("{0}")) {
      Nodes types;
      while (!stack.empty() && stack.back()->isType()) types.insert(types.begin(), stack.pop_back_val());
      StringRef name = pop(Kind::Identifier)->text;
      if (change->number) name = strings.save(demangle(name).value_or(name.ltrim('_').str()));
      change = make(Kind::Phrase, change->text, {make(Kind::Identifier, name), list(types, "")});
    }
    items.push_back(
        make(Kind::Phrase, index + 1 == changes.size() ? "Return = {0}" : "Arg[{#}] = {0}", {change}, index));
  }
  if (isSerialized) items.push_back(make(Kind::Identifier, "serialized"));
  std::ranges::reverse(items);
  return make(Kind::Global, "function signature specialization <{0}> of {1}|specialized {1}",
              {list(items), popOperand('a')});
}

/// Returns null for an argument that is unchanged. `number` is set if the operand is itself a symbol.
const Node* Reader::readArgumentChange() {
  if (eat("n")) return nullptr;
  if (eat("c")) return make(Kind::Phrase, "[Closure Propagated : {0}, Argument Types : [{1}]");
  if (eat("pf")) return make(Kind::Phrase, "[Constant Propagated Function : {0}]", {}, true);
  if (eat("pg")) return make(Kind::Phrase, "[Constant Propagated Global : {0}]", {}, true);
  if (eat("psb")) return make(Kind::Phrase, "[Constant Propagated String : u8'{0}']", {}, true);
  if (eat("pi"))
    return make(Kind::Phrase, "[Constant Propagated Integer : {#}]", {}, readNumber().value_or(0));
  Nodes parts;
  // Further changes to the same argument follow in upper case.
  for (auto [code, description] : argumentChanges)
    if (eat(parts.empty() ? code.str() : code.upper())) parts.push_back(make(Kind::Identifier, description));
  return parts.empty() ? fail() : list(parts, " and ");
}

const Node* Reader::readOnce(StringRef format) {
  Nodes names;
  while (tryPop(Kind::FirstElement)) names.insert(names.begin(), popName());
  popContext();
  return make(Kind::Global, format, {make(Kind::Phrase, names.size() == 1 ? "{0}" : "({0})", {list(names)})});
}

}  // namespace apus::demangling
