#include "types/mangling_buffer.h"

#include "llvm/Support/ConvertUTF.h"

namespace apus {
namespace {

constexpr unsigned letterCount = 26;
constexpr unsigned maxRepeats = 2048;

bool isSymbolCharacter(uint32_t code) {
  return code < 0x80 && (llvm::isAlnum(static_cast<char>(code)) || code == '_' || code == '$');
}

/// Punycode as in RFC 3492, but with `_` as the delimiter and `A` to `J` for the digits. Swift first moves
/// the ASCII characters that a symbol cannot hold into the surrogates.
std::string punycode(StringRef identifier) {
  constexpr unsigned base = 36, minThreshold = 1, maxThreshold = 26, skew = 38, damp = 700;
  std::vector<llvm::UTF32> codes(identifier.size());
  const llvm::UTF8* source = identifier.bytes_begin();
  llvm::UTF32* target = codes.data();
  llvm::ConvertUTF8toUTF32(&source, identifier.bytes_end(), &target, target + codes.size(),
                           llvm::lenientConversion);
  codes.resize(target - codes.data());

  std::string result;
  SmallVector<uint32_t> extended;
  for (uint32_t& code : codes) {
    if (isSymbolCharacter(code)) {
      result += static_cast<char>(code);
      continue;
    }
    if (code < 0x80) code += 0xD800;
    extended.push_back(code);
  }
  llvm::sort(extended);
  extended.erase(llvm::unique(extended), extended.end());

  size_t basicCount = result.size(), handled = basicCount;
  if (basicCount > 0) result += '_';
  auto addDigit = [&](uint64_t digit) {
    result += static_cast<char>(digit < letterCount ? 'a' + digit : 'A' + digit - letterCount);
  };
  uint64_t delta = 0, bias = 72, floor = 0x80;
  for (uint32_t next : extended) {
    delta += (next - floor) * (handled + 1);
    for (uint32_t code : codes) {
      if (code < next) ++delta;
      if (code != next) continue;
      uint64_t rest = delta;
      for (uint64_t k = base;; k += base) {
        uint64_t threshold = std::clamp<uint64_t>(k > bias ? k - bias : 0, minThreshold, maxThreshold);
        if (rest < threshold) break;
        addDigit(threshold + (rest - threshold) % (base - threshold));
        rest = (rest - threshold) / (base - threshold);
      }
      addDigit(rest);
      delta /= handled == basicCount ? damp : 2;
      delta += delta / ++handled;
      for (bias = 0; delta > (base - minThreshold) * maxThreshold / 2; bias += base)
        delta /= base - minThreshold;
      bias += base * delta / (delta + skew);
      delta = 0;
    }
    ++delta;
    floor = next + 1;
  }
  return result;
}

/// The first word of `text`. One starts at a letter, and ends before `_` or a capital that follows another
/// kind of character.
StringRef firstWord(StringRef text) {
  text = text.drop_while([](char c) { return llvm::isDigit(c) || c == '_'; });
  size_t length = std::min<size_t>(1, text.size());
  while (length < text.size() && text[length] != '_' &&
         (!llvm::isUpper(text[length]) || llvm::isUpper(text[length - 1])))
    ++length;
  return text.take_front(length);
}

}  // namespace

void ManglingBuffer::addIndex(unsigned index) {
  if (index > 0) text += std::to_string(index - 1);
  text += '_';
}

void ManglingBuffer::addIdentifier(StringRef identifier) {
  if (compresses) {
    auto [entry, isNew] = identifiers.try_emplace(identifier, substitutionCount);
    if (!isNew) return addSubstitution(entry->second);
    ++substitutionCount;
  }
  addSpelling(identifier);
}

void ManglingBuffer::addOperator(StringRef spelling, char fixity) {
  constexpr StringRef symbols = "&@/=><*!|+?%-~^.", letters = "acdeglmnopqrstxz";
  std::string translated = spelling.str();
  for (char& c : translated)
    if (size_t at = symbols.find(c); at != StringRef::npos) c = letters[at];
  ++substitutionCount;
  addSpelling(translated);
  text += {'o', fixity};
}

void ManglingBuffer::addSpelling(StringRef identifier) {
  if (llvm::all_of(identifier.bytes(), isSymbolCharacter)) return addWithWords(identifier);
  std::string encoded = punycode(identifier);
  text += "00" + std::to_string(encoded.size());
  if (llvm::isDigit(encoded[0]) || encoded[0] == '_') text += '_';
  text += encoded;
}

void ManglingBuffer::addWithWords(StringRef identifier) {
  SmallVector<std::pair<StringRef, unsigned>, 4> repeated;
  for (StringRef word = firstWord(identifier); compresses && !word.empty();
       word = firstWord(identifier.substr(word.end() - identifier.begin()))) {
    if (const auto* found = llvm::find(words, word); found != words.end())
      repeated.emplace_back(word, found - words.begin());
    else if (word.size() >= 2 && words.size() < letterCount)
      words.push_back(word.str());
  }
  const char* done = identifier.begin();
  auto addUpTo = [&](const char* end) {
    text += std::to_string(end - done);
    text.append(done, end);
  };
  if (!repeated.empty()) text += '0';
  for (auto [word, index] : repeated) {
    if (done != word.begin()) addUpTo(word.begin());
    text += static_cast<char>((word.begin() == repeated.back().first.begin() ? 'A' : 'a') + index);
    done = word.end();
  }
  addUpTo(identifier.end());
}

bool ManglingBuffer::addIfSeen(const void* entity) {
  auto found = entities.find(entity);
  if (found == entities.end()) return false;
  addSubstitution(found->second);
  return true;
}

void ManglingBuffer::remember(const void* entity) {
  if (compresses) entities[entity] = substitutionCount++;
}

void ManglingBuffer::addSubstitution(unsigned index) {
  if (index < letterCount) return addReference('A', static_cast<char>('A' + index));
  text += 'A';
  addIndex(index - letterCount);
}

void ManglingBuffer::addReference(char kind, char letter) {
  bool isAdjacent = last.kind == kind && last.end == text.size();
  if (isAdjacent && last.letter == letter && last.repeats < maxRepeats) {
    text.resize(last.begin);
    text += std::to_string(++last.repeats);
  } else {
    if (isAdjacent && kind == 'A')
      text.back() = llvm::toLower(text.back());
    else
      text += kind;
    last = {.begin = text.size(), .repeats = 1, .kind = kind, .letter = letter};
  }
  text += letter;
  last.end = text.size();
}

}  // namespace apus
