// The operators that make types, generic signatures and conformances.

#include <llvm/ADT/StringExtras.h>

#include "tools/demangle/reader.h"

namespace apus::demangling {
namespace {

using Spelling = std::pair<char, StringRef>;

/// If `text` starts with one of the table's letters, consumes it and returns its spelling.
std::optional<StringRef> consumeSpelling(StringRef& text, llvm::ArrayRef<Spelling> table) {
  for (auto [letter, spelling] : table)
    if (text.consume_front(StringRef(&letter, 1))) return spelling;
  return std::nullopt;
}

// clang-format off
constexpr Spelling builtins[] = {
    {'A', "ImplicitActor"}, {'b', "BridgeObject"}, {'B', "UnsafeValueBuffer"}, {'c', "RawUnsafeContinuation"}, {'D', "DefaultActorStorage"},
    {'e', "Executor"}, {'I', "IntLiteral"}, {'j', "Job"}, {'O', "UnknownObject"}, {'o', "NativeObject"},
    {'P', "PackIndex"}, {'p', "RawPointer"}, {'t', "SILToken"}, {'w', "Word"}};
constexpr Spelling calleeConventions[] = {
    {'y', "@callee_unowned"}, {'g', "@callee_guaranteed"}, {'x', "@callee_owned"}, {'t', "@convention(thin)"}};
constexpr Spelling representations[] = {
    {'B', "@convention(block)"}, {'C', "@convention(c)"}, {'M', "@convention(method)"},
    {'O', "@convention(objc_method)"}, {'K', "@convention(closure)"}, {'W', "@convention(witness_method)"}};
constexpr Spelling loweredAttributes[] = {{'A', "@yield_once"}, {'G', "@yield_many"}, {'h', "@Sendable"}, {'H', "@async"}};
constexpr Spelling parameterConventions[] = {
    {'i', "@in"}, {'c', "@in_constant"}, {'l', "@inout"}, {'b', "@inout_aliasable"}, {'n', "@in_guaranteed"},
    {'x', "@owned"}, {'g', "@guaranteed"}, {'e', "@deallocating"}, {'y', "@unowned"}, {'v', "@pack_owned"},
    {'p', "@pack_guaranteed"}, {'m', "@pack_inout"}};
constexpr Spelling resultConventions[] = {
    {'r', "@out"}, {'o', "@owned"}, {'d', "@unowned"}, {'u', "@unowned_inner_pointer"}, {'a', "@autoreleased"},
    {'k', "@pack_out"}};
constexpr Spelling layouts[] = {
    {'U', "_UnknownLayout"}, {'R', "_RefCountedObject"}, {'N', "_NativeRefCountedObject"}, {'C', "AnyObject"},
    {'D', "_NativeClass"}, {'T', "_Trivial"}};
// clang-format on

}  // namespace

const Node* Reader::popType() {
  return popIf([](const Node& node) { return node.isType(); });
}

const Node* Reader::popProtocol() {
  if (!stack.empty() && stack.back()->isProtocol()) return stack.pop_back_val();
  const Node* name = popName();
  return make(Kind::Nominal, "", {popContext(), name}, 'P');
}

const Node* Reader::popConformance() {
  const Node *signature = tryPop(Kind::Signature), *module = popModule(), *protocol = popProtocol();
  const Node* type = popType();
  if (signature) type = make(Kind::Generic, "", {signature, type});
  return make(Kind::Phrase, "{0} : {1} in {2}|{0}", {type, protocol, module});
}

const Node* Reader::readNominal(char letter) {
  const Node* name = popName();
  return remember(make(Kind::Nominal, "", {popContext(), name}, letter));
}

const Node* Reader::readBuiltin() {
  if (std::optional<StringRef> name = consumeSpelling(rest, builtins))
    return remember(make(Kind::SimpleType, strings.save("Builtin." + *name)));
  if (eat("v")) {
    const Node* element = popType();
    StringRef format = strings.save("Builtin.Vec" + llvm::Twine(readIndex() - 1) + "x" +
                                    element->text.substr(sizeof "Builtin"));
    return remember(make(Kind::SimpleType, format, {}, element->number));
  }
  StringRef format = eat("i") ? "Builtin.Int{#}" : eat("f") ? "Builtin.FPIEEE{#}" : fail()->text;
  return remember(make(Kind::SimpleType, format, {}, readIndex() - 1));
}

const Node* Reader::readTuple() {
  return make(Kind::Tuple, "", popList([&] {
                bool isVariadic = tryPop(Kind::Variadic);
                return make(Kind::TupleElement, "", {tryPop(Kind::Identifier), popType()}, isVariadic);
              }));
}

const Node* Reader::popTupleOrType() { return tryPop(Kind::EmptyList) ? make(Kind::Tuple, "") : popType(); }

const Node* Reader::readFunctionType(StringRef convention) {
  Nodes attributes{make(Kind::Phrase, convention)}, effects;
  bool isSending = tryPop(Kind::SendingResult);
  while (true) {
    if (const Node* attribute = tryPop(Kind::FunctionAttribute))
      attributes.push_back(attribute);
    else if (const Node* effect = tryPop(Kind::FunctionEffect))
      effects.insert(effects.begin(), effect);
    else
      break;
  }
  const Node *parameters = popTupleOrType(), *result = popTupleOrType();
  if (isSending) result = make(Kind::CompoundType, "sending {0}", {result});
  return make(Kind::Function, "", {list(attributes, ""), parameters, list(effects, ""), result});
}

/// A SIL function type: attributes, a convention for each parameter and result, then `_`.
const Node* Reader::readLoweredFunctionType() {
  const Node *substitutions = nullptr, *pattern = nullptr;
  if (eat("s")) {
    substitutions = list(popGenericArguments().front(), "");
    pattern = pop(Kind::Signature);
  }
  const Node* signature = tryPop(Kind::Signature);
  eat("P");
  Nodes attributes;
  auto addAttribute = [&](std::optional<StringRef> text) {
    if (text) attributes.push_back(make(Kind::Identifier, *text));
    return text.has_value();
  };
  if (eat("e")) addAttribute("@escaping");
  if (eat("A")) addAttribute("@isolated(any)");
  if (!addAttribute(consumeSpelling(rest, calleeConventions))) return fail();
  addAttribute(consumeSpelling(rest, representations));
  while (addAttribute(consumeSpelling(rest, loweredAttributes))) continue;
  if (signature) attributes.push_back(signature);
  if (pattern) attributes.push_back(make(Kind::Phrase, "@substituted {0}", {pattern}));
  bool isSending = eat("T");

  llvm::SmallVector<StringRef> formats;
  auto addValue = [&](StringRef prefix, llvm::ArrayRef<Spelling> table) {
    std::optional<StringRef> convention = consumeSpelling(rest, table);
    if (convention)
      formats.push_back(strings.save(prefix + *convention + (eat("T") ? " sending {0}" : " {0}")));
    return convention.has_value();
  };
  while (addValue("", parameterConventions)) continue;
  size_t parameterCount = formats.size();
  while (addValue("", resultConventions)) continue;
  while (eat("Y")) addValue("@yields ", parameterConventions);
  if (eat("z")) addValue("@error ", resultConventions);
  if (!eat("_")) return fail();

  Nodes values(formats.size());
  for (size_t index = formats.size(); index-- > 0;)
    values[index] = make(Kind::Phrase, formats[index], {popType()});
  llvm::ArrayRef<const Node*> all = values;
  const Node* type = make(
      Kind::CompoundType, isSending ? "{0} ({1}) -> sending ({2})" : "{0} ({1}) -> ({2})",
      {list(attributes, " "), list(all.take_front(parameterCount)), list(all.drop_front(parameterCount))});
  return substitutions ? make(Kind::CompoundType, "{0} for <{1}>", {type, substitutions}) : type;
}

const Node* Reader::readExistential(const Node* superclass, bool isClassBound) {
  Nodes parts = popList([&] { return popProtocol(); });
  if (superclass) parts.insert(parts.begin(), superclass);
  if (isClassBound) parts.push_back(make(Kind::Identifier, "Swift.AnyObject"));
  return make(Kind::Existential, parts.empty() ? "Any" : "{0}", {list(parts, " & ")}, parts.size());
}

/// Returns a list of arguments for each level of nesting, innermost first.
llvm::SmallVector<Nodes, 2> Reader::popGenericArguments() {
  while (tryPop(Kind::Conformance)) continue;
  llvm::SmallVector<Nodes, 2> levels;
  do {
    Nodes& level = levels.emplace_back();
    while (!stack.empty() && stack.back()->isType()) level.push_back(stack.pop_back_val());
    std::ranges::reverse(level);
  } while (tryPop(Kind::FirstElement));
  pop(Kind::EmptyList);
  return levels;
}

const Node* Reader::readBoundGeneric() {
  auto levels = popGenericArguments();
  return remember(bind(pop(Kind::Nominal), levels));
}

/// Gives `node` and its contexts their generic arguments.
const Node* Reader::bind(const Node* node, llvm::ArrayRef<Nodes> arguments) {
  if (arguments.empty()) return node;
  if (node->children.empty()) return fail();
  // Functions take a level; extensions, variables and closures do not.
  bool takesLevel =
      node->kind == Kind::Nominal ||
      (node->kind == Kind::Entity && node->typeStyle == TypeStyle::AsFunction && !node->text.contains(' '));
  Nodes children(node->children);
  const Node*& context = children[node->kind == Kind::Extension];
  context = bind(context, arguments.drop_front(takesLevel));
  Node* bound = make(node->kind, node->text, children, node->number);
  bound->typeStyle = node->typeStyle;
  if (node->kind != Kind::Nominal || arguments.front().empty()) return bound;
  return make(Kind::Bound, "", {bound, list(arguments.front())});
}

const Node* Reader::genericParam(uint64_t depth, uint64_t index) {
  std::string name;
  do name += char('A' + index % 26);
  while (index /= 26);
  if (depth) name += llvm::utostr(depth);
  return make(Kind::GenericParam, strings.save(name));
}

const Node* Reader::readGenericParam() {
  if (eat("z")) return genericParam(0, 0);
  if (eat("s")) return make(Kind::GenericParam, "Self");
  if (!eat("d")) return genericParam(0, readIndex() + 1);
  uint64_t depth = readIndex() + 1;
  return genericParam(depth, readIndex());
}

const Node* Reader::popAssociatedName() {
  const Node *protocol = tryPop(Kind::Nominal), *name = pop(Kind::Identifier);
  return protocol ? make(Kind::Phrase, "{0}.{1}", {protocol, name}) : name;
}

/// Applies an associated type's name, or a path of them, to `base`, or else to the type under them.
const Node* Reader::readMemberType(const Node* base, bool isPath) {
  const Node* names = isPath ? list(popList([&] { return popAssociatedName(); }), ".") : popAssociatedName();
  return remember(make(Kind::SimpleType, "{0}.{1}", {base ? base : popType(), names}));
}

const Node* Reader::readArchetype() {
  switch (char letter = next()) {
    case 'a':
    case 'x':
    case 'X': return readMemberType(nullptr, letter == 'X');
    case 'y':
    case 'Y': return readMemberType(readGenericParam(), letter == 'Y');
    case 'z':
    case 'Z': return readMemberType(genericParam(0, 0), letter == 'Z');
    case 'R': return make(Kind::CompoundType, "some", {}, readIndex());
    case 'P': return make(Kind::SimpleType, "Pack{{{0}}", {list(popList([&] { return popType(); }))});
    case 'o': {
      uint64_t index = readIndex();
      popGenericArguments();
      return remember(make(Kind::CompoundType, "{0}.{#}", {popOperand('a')}, index));
    }
    default: return fail();
  }
}

/// The letter after `R` says both what is required and how its subject is written.
const Node* Reader::readRequirement() {
  // In each group: a generic parameter, its member, a path from it, and a type on the stack.
  constexpr StringRef codes =
      "-pPQ"
      "bcCB"
      "stTS"
      "lmML"
      "ijJI"
      "h---"
      "v---";
  enum { conforms, inherits, equals, hasLayout, suppresses, hasShape, isPack };
  size_t code = peek() == '-' ? StringRef::npos : codes.find(peek());
  if (code == StringRef::npos)
    code = 0;
  else
    next();
  size_t relation = code / 4, form = code % 4;
  uint64_t suppressed = relation == suppresses ? readIndex() : 0;
  const Node* subject = form == 3 ? popType() : readGenericParam();
  if (form == 1 || form == 2) subject = readMemberType(subject, form == 2);
  switch (relation) {
    case conforms: return make(Kind::Requirement, "{0}: {1}", {subject, popProtocol()});
    case inherits: return make(Kind::Requirement, "{0}: {1}", {subject, popType()});
    case equals: return make(Kind::Requirement, "{0} == {1}", {subject, popType()});
    case suppresses:
      return make(Kind::Requirement, "{0}: ~{1}",
                  {subject, standardType(suppressed ? "Escapable" : "Copyable", 'P')});
    case hasShape: return make(Kind::Requirement, "{0}.shape == {1}.shape", {subject, popType()});
    case isPack: return make(Kind::PackMarker, subject->text);
    default:
      std::optional<StringRef> layout = consumeSpelling(rest, layouts);
      return layout ? make(Kind::Requirement, "{0}: {1}", {subject, make(Kind::Identifier, *layout)})
                    : fail();
  }
}

const Node* Reader::readSignature(bool hasCounts) {
  Nodes requirements, levels;
  while (const Node* requirement = tryPop(Kind::Requirement)) requirements.push_back(requirement);
  std::ranges::reverse(requirements);
  llvm::SmallVector<StringRef> packs;
  while (const Node* marker = tryPop(Kind::PackMarker)) packs.push_back(marker->text);

  auto addLevel = [&](uint64_t count) {
    constexpr uint64_t maxParameters = 128;
    if (count > maxParameters) fail();
    Nodes parameters;
    for (uint64_t index = 0; index < count && !failed; ++index) {
      const Node* parameter = genericParam(levels.size(), index);
      bool isPack = llvm::is_contained(packs, parameter->text);
      parameters.push_back(isPack ? make(Kind::Phrase, "each {0}", {parameter}) : parameter);
    }
    levels.push_back(list(parameters));
  };
  if (!hasCounts) addLevel(1);
  while (hasCounts && !failed && !eat("l")) addLevel(eat("z") ? 0 : readIndex() + 1);
  return make(Kind::Signature, requirements.empty() ? "<{0}>" : "<{0} where {1}>|<{0}>",
              {list(levels, "><"), list(requirements)});
}

/// Conformances that only make a symbol unique: they are read, and never printed.
const Node* Reader::readRetroactiveConformance() {
  char letter = next();
  switch (letter) {
    case 'P':
    case 'p': popProtocol(); break;
    case 'C':
      popList([&] { return pop(Kind::Conformance); });
      if (!tryPop(Kind::Conformance)) popModule(), popProtocol();
      popType();
      break;
    case 'D':
    case 'I':
    case 'A':
      readIndex();
      popProtocol();
      if (letter != 'I') popType();
      if (letter != 'D') pop(Kind::Conformance);
      break;
    default: return fail();
  }
  return make(Kind::Conformance, "");
}

}  // namespace apus::demangling
