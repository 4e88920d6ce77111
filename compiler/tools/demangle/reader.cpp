#include "tools/demangle/reader.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace apus::demangling {
namespace {

constexpr size_t maxStack = 4096, maxWords = 26;

/// Decodes RFC 3492 with Swift's alphabet: `_` delimits, and `A` to `J` replace the digits.
std::optional<std::string> decodePunycode(StringRef text) {
  std::vector<llvm::UTF32> scalars;
  if (size_t end = text.rfind('_'); end != StringRef::npos) {
    scalars.assign(text.begin(), text.begin() + end);
    text = text.drop_front(end + 1);
  }
  int64_t scalar = 128, position = 0, bias = 72;
  for (bool first = true; !text.empty(); first = false) {
    int64_t delta = 0;
    for (int64_t weight = 1, k = 36;; k += 36) {
      size_t found = StringRef("abcdefghijklmnopqrstuvwxyzABCDEFGHIJ").find(text.empty() ? 0 : text[0]);
      if (found == StringRef::npos || weight > INT32_MAX) return std::nullopt;
      text = text.drop_front();
      int64_t digit = found, threshold = std::clamp<int64_t>(k - bias, 1, 26);
      delta += digit * weight;
      if (digit < threshold) break;
      weight *= 36 - threshold;
    }
    int64_t count = scalars.size() + 1;
    position += delta;
    delta /= first ? 700 : 2;
    delta += delta / count;
    for (bias = 0; delta > 455; bias += 36) delta /= 35;
    bias += 36 * delta / (delta + 38);
    scalar += position / count;
    position %= count;
    // ASCII that a symbol cannot hold is moved up among the surrogates.
    scalars.insert(scalars.begin() + position++,
                   scalar >= 0xD800 && scalar < 0xD880 ? scalar - 0xD800 : scalar);
  }
  std::string result;
  for (llvm::UTF32 each : scalars) {
    char bytes[4], *end = bytes;
    if (!llvm::ConvertCodePointToUTF8(each, end)) return std::nullopt;
    result.append(bytes, end);
  }
  return result;
}

struct StandardType {
  char code, letter;
  llvm::StringLiteral name;
};

// clang-format off
constexpr StandardType standardTypes[] = {
    {'A', 'V', "AutoreleasingUnsafeMutablePointer"}, {'a', 'V', "Array"}, {'b', 'V', "Bool"},
    {'D', 'V', "Dictionary"}, {'d', 'V', "Double"}, {'f', 'V', "Float"}, {'h', 'V', "Set"},
    {'I', 'V', "DefaultIndices"}, {'i', 'V', "Int"}, {'J', 'V', "Character"}, {'N', 'V', "ClosedRange"},
    {'n', 'V', "Range"}, {'O', 'V', "ObjectIdentifier"}, {'P', 'V', "UnsafePointer"},
    {'p', 'V', "UnsafeMutablePointer"}, {'R', 'V', "UnsafeBufferPointer"},
    {'r', 'V', "UnsafeMutableBufferPointer"}, {'S', 'V', "String"}, {'s', 'V', "Substring"}, {'u', 'V', "UInt"},
    {'V', 'V', "UnsafeRawPointer"}, {'v', 'V', "UnsafeMutableRawPointer"}, {'W', 'V', "UnsafeRawBufferPointer"},
    {'w', 'V', "UnsafeMutableRawBufferPointer"}, {'q', 'O', "Optional"}, {'B', 'P', "BinaryFloatingPoint"},
    {'E', 'P', "Encodable"}, {'e', 'P', "Decodable"}, {'F', 'P', "FloatingPoint"},
    {'G', 'P', "RandomNumberGenerator"}, {'H', 'P', "Hashable"}, {'j', 'P', "Numeric"},
    {'K', 'P', "BidirectionalCollection"}, {'k', 'P', "RandomAccessCollection"}, {'L', 'P', "Comparable"},
    {'l', 'P', "Collection"}, {'M', 'P', "MutableCollection"}, {'m', 'P', "RangeReplaceableCollection"},
    {'Q', 'P', "Equatable"}, {'T', 'P', "Sequence"}, {'t', 'P', "IteratorProtocol"},
    {'U', 'P', "UnsignedInteger"}, {'X', 'P', "RangeExpression"}, {'x', 'P', "Strideable"},
    {'Y', 'P', "RawRepresentable"}, {'y', 'P', "StringProtocol"}, {'Z', 'P', "SignedInteger"},
    {'z', 'P', "BinaryInteger"}};
constexpr StandardType concurrencyTypes[] = {
    {'A', 'P', "Actor"}, {'C', 'V', "CheckedContinuation"}, {'c', 'V', "UnsafeContinuation"},
    {'E', 'V', "CancellationError"}, {'e', 'V', "UnownedSerialExecutor"}, {'F', 'P', "Executor"},
    {'f', 'P', "SerialExecutor"}, {'G', 'V', "TaskGroup"}, {'g', 'V', "ThrowingTaskGroup"},
    {'h', 'P', "TaskExecutor"}, {'I', 'P', "AsyncIteratorProtocol"}, {'i', 'P', "AsyncSequence"},
    {'J', 'V', "UnownedJob"}, {'M', 'C', "MainActor"}, {'P', 'V', "TaskPriority"}, {'S', 'V', "AsyncStream"},
    {'s', 'V', "AsyncThrowingStream"}, {'T', 'V', "Task"}, {'t', 'V', "UnsafeCurrentTask"}};
// clang-format on

}  // namespace

const Node* readSymbol(StringRef text, llvm::BumpPtrAllocator& arena) { return Reader(text, arena).read(); }

const Node* Reader::read() {
  while (!failed && !rest.empty() && peek() != '.') stack.push_back(readOperator());
  if (failed || stack.size() != 1 || stack[0]->kind > Kind::Global) return nullptr;
  if (rest.empty()) return stack[0];
  return make(Kind::Global, "{0} with unmangled suffix \"{1}\"|{0}",
              {stack[0], make(Kind::Identifier, rest)});
}

const Node* Reader::readOperator() {
  if (llvm::isDigit(peek())) return readIdentifier();
  if (const Node* phrase = readPhrase()) return phrase;
  switch (char letter = next()) {
    case 'A': return readSubstitutions();
    case 'B': return readBuiltin();
    case 'C':
    case 'O':
    case 'P':
    case 'V':
    case 'a': return readNominal(letter);
    case 'D': return popType();
    case 'E': {
      const Node *signature = tryPop(Kind::Signature), *module = popModule();
      return make(Kind::Extension, "(extension in {0}):{1}{2?}|{1}{2?}", {module, popType(), signature});
    }
    case 'F': return readFunction();
    case 'G': return readBoundGeneric();
    case 'H': return readRetroactiveConformance();
    case 'I': return readLoweredFunctionType();
    case 'L': return readScopedName();
    case 'Q': return readArchetype();
    case 'R': return readRequirement();
    case 'S': return readStandardType();
    case 'T': return readThunk();
    case 'W':
      if (eat("Z")) return readOnce("one-time initialization function for {0}");
      return eat("z") ? readOnce("one-time initialization token for {0}") : fail();
    case 'X':
      switch (next()) {
        case 'A':
        case 'K': return readFunctionType("@autoclosure ");
        case 'B': return readFunctionType("@convention(block) ");
        case 'C': return readFunctionType("@convention(c) ");
        case 'E':
        case 'U': return readFunctionType("");
        case 'L': return readFunctionType("@escaping @convention(block) ");
        case 'f': return readFunctionType("@convention(thin) ");
        case 'c': return readExistential(popType(), false);
        case 'l': return readExistential(nullptr, true);
        case 'P': {
          const Node* constraints = list(popList([&] { return pop(Kind::Requirement); }));
          return make(Kind::CompoundType, "any {0}<{1}>", {popType(), constraints});
        }
        default: return fail();
      }
    case 'c': return readFunctionType("");
    case 'f': return readSpecialFunction();
    case 'g': return make(Kind::Conformance, "", {pop(Kind::Conformance)}, readIndex());
    case 'i': return readStorage(true);
    case 'l': return readSignature(false);
    case 'm': {
      const Node* type = popType();
      return make(Kind::SimpleType, type->kind == Kind::Existential ? "{0(}.Protocol" : "{0(}.Type", {type});
    }
    case 'o': return readOperatorName();
    case 'p': return readExistential(nullptr, false);
    case 'q': return readGenericParam();
    case 'r': return readSignature(true);
    case 's': return make(Kind::Module, "Swift");
    case 't': return readTuple();
    case 'u': return make(Kind::Generic, "", {pop(Kind::Signature), popType()});
    case 'v': return readStorage(false);
    case 'x': return genericParam(0, 0);
    default: return fail();
  }
}

char Reader::next() {
  char letter = peek();
  rest = rest.substr(1);
  return letter;
}

std::optional<uint64_t> Reader::readNumber() {
  uint32_t number;
  if (!llvm::isDigit(peek()) || rest.consumeInteger(10, number)) return std::nullopt;
  return number;
}

uint64_t Reader::readIndex() {
  std::optional<uint64_t> number = readNumber();
  if (!eat("_")) fail();
  return number ? *number + 1 : 0;
}

const Node* Reader::fail() {
  failed = true;
  return make(Kind::Identifier, "");
}

Node* Reader::make(Kind kind, StringRef text, llvm::ArrayRef<const Node*> children, uint64_t number) {
  return new (arena) Node{.kind = kind, .number = number, .text = text, .children = children.copy(arena)};
}

const Node* Reader::list(llvm::ArrayRef<const Node*> items, StringRef separator) {
  return make(Kind::List, separator, items);
}

const Node* Reader::remember(const Node* node) {
  substitutions.push_back(node);
  return node;
}

/// Pushes all but the last of `count` copies, which the caller returns.
const Node* Reader::pushRepeated(const Node* node, uint64_t count) {
  if (stack.size() + count > maxStack) return fail();
  if (count > 1) stack.append(count - 1, node);
  return node;
}

const Node* Reader::tryPop(Kind kind) {
  return !stack.empty() && stack.back()->kind == kind ? stack.pop_back_val() : nullptr;
}

const Node* Reader::pop(Kind kind) {
  const Node* node = tryPop(kind);
  return node ? node : fail();
}

const Node* Reader::popIf(llvm::function_ref<bool(const Node&)> fits) {
  return !stack.empty() && fits(*stack.back()) ? stack.pop_back_val() : fail();
}

/// A list is `y` when empty, and otherwise has `_` after its first element.
Nodes Reader::popList(llvm::function_ref<const Node*()> popElement) {
  Nodes elements;
  for (bool done = tryPop(Kind::EmptyList); !done && !failed;) {
    done = tryPop(Kind::FirstElement);
    elements.push_back(popElement());
  }
  std::ranges::reverse(elements);
  return elements;
}

const Node* Reader::popName() {
  return popIf([](const Node& node) { return node.kind <= Kind::PrivateName && node.kind != Kind::Module; });
}

const Node* Reader::popModule() {
  const Node* name = tryPop(Kind::Identifier);
  return name ? make(Kind::Module, name->text) : pop(Kind::Module);
}

const Node* Reader::popContext() {
  if (!stack.empty() && stack.back()->kind <= Kind::Module) return popModule();
  return popIf([](const Node& node) { return node.kind >= Kind::Extension && node.kind <= Kind::Bound; });
}

/// `3foo`; or after `0`, pieces mixed with letters that stand for earlier words; or after `00`, Punycode.
const Node* Reader::readIdentifier() {
  bool isPunycode = eat("00"), hasWords = !isPunycode && eat("0");
  std::string name;
  do {
    while (hasWords && llvm::isAlpha(peek())) {
      char letter = next();
      hasWords = llvm::isLower(letter);
      size_t index = llvm::toLower(letter) - 'a';
      if (index >= words.size()) return fail();
      name += words[index];
    }
    if (eat("0")) break;
    uint64_t length = readNumber().value_or(0);
    if (isPunycode) eat("_");
    if (length == 0 || length > rest.size()) return fail();
    StringRef piece = rest.take_front(length);
    rest = rest.drop_front(length);
    if (isPunycode) {
      std::optional<std::string> decoded = decodePunycode(piece);
      if (!decoded) return fail();
      name = *decoded;
    } else {
      name += piece;
      rememberWords(piece);
    }
  } while (hasWords);
  return remember(make(Kind::Identifier, strings.save(name)));
}

void Reader::rememberWords(StringRef text) {
  while (!(text = text.drop_while([](char c) { return llvm::isDigit(c) || c == '_'; })).empty()) {
    size_t end = 1;
    while (end < text.size() && text[end] != '_' &&
           !(llvm::isUpper(text[end]) && !llvm::isUpper(text[end - 1])))
      ++end;
    if (end >= 2 && words.size() < maxWords) words.push_back(text.take_front(end));
    text = text.drop_front(end);
  }
}

const Node* Reader::readOperatorName() {
  constexpr StringRef letters = "acdeglmnopqrstxz", symbols = "&@/=><*!|+?%-~^.";
  std::string name = pop(Kind::Identifier)->text.str();
  for (char& c : name) {
    if (!llvm::isASCII(c)) continue;
    size_t index = letters.find(c);
    if (index == StringRef::npos) return fail();
    c = symbols[index];
  }
  StringRef fixity = eat("i") ? " infix" : eat("p") ? " prefix" : eat("P") ? " postfix" : fail()->text;
  return make(Kind::Operator, strings.save(name + fixity));
}

const Node* Reader::readScopedName() {
  if (eat("L")) return make(Kind::PrivateName, "({1} in {0})|{1}", {pop(Kind::Identifier), popName()});
  if (eat("l")) return make(Kind::PrivateName, "(in {0})|", {pop(Kind::Identifier)});
  return make(Kind::LocalName, "{0} #{#}", {popName()}, readIndex() + 1);
}

/// Letters name earlier nodes, the last in upper case. A number repeats a letter, or with `_` is an index.
const Node* Reader::readSubstitutions() {
  while (!failed) {
    std::optional<uint64_t> number = readNumber();
    char letter = next();
    if (letter != '_' && !llvm::isAlpha(letter)) break;
    size_t index = letter == '_' ? (number ? *number + 27 : 26) : llvm::toLower(letter) - 'a';
    if (index >= substitutions.size()) break;
    const Node* node = pushRepeated(substitutions[index], letter == '_' ? 1 : number.value_or(1));
    if (!llvm::isLower(letter)) return node;
    stack.push_back(node);
  }
  return fail();
}

const Node* Reader::standardType(StringRef name, char letter) {
  return make(Kind::Nominal, "", {make(Kind::Module, "Swift"), make(Kind::Identifier, name)}, letter);
}

const Node* Reader::readStandardType() {
  if (eat("o")) return make(Kind::Module, "__C");
  if (eat("C")) return make(Kind::Module, "__C_Synthesized");
  if (eat("g")) return remember(make(Kind::Bound, "", {standardType("Optional", 'O'), list({popType()})}));
  uint64_t count = readNumber().value_or(1);
  llvm::ArrayRef<StandardType> table = eat("c") ? llvm::ArrayRef(concurrencyTypes) : standardTypes;
  const StandardType* type = std::ranges::find(table, next(), &StandardType::code);
  return type == table.end() ? fail() : pushRepeated(standardType(type->name, type->letter), count);
}

}  // namespace apus::demangling
