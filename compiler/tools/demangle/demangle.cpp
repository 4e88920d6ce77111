#include "tools/demangle/demangle.h"

#include <llvm/ADT/StringExtras.h>

#include "tools/demangle/node.h"

namespace apus {

using llvm::StringRef;

std::optional<std::string> demangle(StringRef symbol, DemangleStyle style) {
  symbol.consume_front("_");
  if (!symbol.consume_front("$s") && !symbol.consume_front("$S")) return std::nullopt;
  llvm::BumpPtrAllocator arena;
  const demangling::Node* root = demangling::readSymbol(symbol, arena);
  return root ? demangling::printSymbol(root, style) : std::nullopt;
}

void demangleText(StringRef text, DemangleStyle style, llvm::raw_ostream& out) {
  auto isSymbolCharacter = [](char c) { return llvm::isAlnum(c) || c == '_' || c == '$' || c == '.'; };
  for (size_t start; (start = text.find('$')) != StringRef::npos;) {
    if (start > 0 && text[start - 1] == '_') --start;
    StringRef symbol = text.drop_front(start).take_while(isSymbolCharacter);
    out << text.take_front(start) << demangle(symbol, style).value_or(symbol.str());
    text = text.drop_front(start + symbol.size());
  }
  out << text;
}

}  // namespace apus
