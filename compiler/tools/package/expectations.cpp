// Expands Swift Testing's two expression macros, in the text. The call is given the condition's source, and
// a comparison's operands are watched so that a failure can show them:
//
//   #expect(a.count == 3)   =>   _expect(_source: "(a.count → \0) == 3", _watch(a.count) == 3)

#include "tools/package/expectations.h"

#include <map>

#include "pipeline/modules.h"
#include "syntax/lexer.h"

namespace apus::package {

namespace {

std::string escaped(StringRef text) {
  std::string result;
  for (char each : text) {
    if (each == '"' || each == '\\') result += '\\';
    if (!llvm::isSpace(each))
      result += each;
    else if (!result.ends_with(' '))
      result += ' ';
  }
  return result;
}

StringRef spanOf(ArrayRef<Token> tokens) {
  return {tokens.front().begin, static_cast<size_t>(tokens.back().end() - tokens.front().begin)};
}

/// The tokens of the first argument after `open`. Each bracketed part counts as one.
SmallVector<Token, 16> firstArgument(const Lexer& lexer, const char* open) {
  SmallVector<Token, 16> tokens;
  int angles = 0;
  for (Token token = lexer.lex(open + 1);
       !token.isAny(TokenKind::RightParen, TokenKind::End) && (angles > 0 || !token.is(TokenKind::Comma));
       token = lexer.lex(token.end())) {
    if (token.isAny(TokenKind::LeftParen, TokenKind::LeftBracket, TokenKind::LeftBrace))
      if (const char* end = lexer.skipBracketed(token.begin)) token.length = end - token.begin;
    // A comma between generic arguments ends nothing.
    if (token.isOperator() && !llvm::isSpace(token.begin[-1]) && token.text() != "..<")
      angles += static_cast<int>(token.text().count('<') - token.text().count('>'));
    tokens.push_back(token);
  }
  return tokens;
}

bool isComparison(const Token& token) {
  return token.is(TokenKind::InfixOperator) && llvm::isSpace(token.begin[-1]) &&
         llvm::is_contained({"==", "!=", "<", "<=", ">", ">=", "===", "!=="}, token.text());
}

/// Whether the token can be in an operand, without binding less tightly than a comparison or leaving the
/// thread.
bool staysInOperand(const Token& token) {
  if (token.is(TokenKind::InfixOperator) && llvm::isSpace(token.begin[-1]))
    return llvm::is_contained({"+", "-", "*", "/", "%", "??"}, token.text());
  return !token.isAny(TokenKind::Question, TokenKind::Colon, Word::Try, Word::Is) &&
         !token.text().contains("await");
}

/// A literal or an implicit member shows its own value.
bool needsWatching(ArrayRef<Token> operand) {
  const Token& first = operand[operand[0].isOperator("-") ? 1 % operand.size() : 0];
  bool isLiteral = first.isAny(TokenKind::Integer, TokenKind::Float, TokenKind::String,
                               TokenKind::LeftBracket, Word::Nil, Word::True, Word::False);
  return !first.is(TokenKind::Period) && (!isLiteral || &first != &operand.back());
}

class Expander {
 public:
  Expander(const Lexer& lexer, StringRef text) : lexer(lexer), text(text) {}

  void expand(const Token& macro) {
    hashes.push_back(macro.begin);
    if (*macro.end() != '(') return;
    SmallVector<Token, 16> argument = firstArgument(lexer, macro.end());
    if (argument.empty() || (argument.size() > 1 && argument[1].is(TokenKind::Colon))) return;
    std::string source = describe(argument);
    // The insertions move the call, so it is told its column, unless it is given a place.
    const char* end = lexer.skipBracketed(macro.end());
    bool hasPlace = end && StringRef(macro.end(), end - macro.end()).contains("sourceLocation:");
    size_t offset = macro.begin - text.data(), column = offset - text.rfind('\n', offset);
    insertions[macro.end() + 1].insert(
        0, message("_source: \"{0}\", {1}", source, hasPlace ? "" : message("_column: {0}, ", column)));
  }

  std::string apply() const {
    std::string renamed = text.str(), result;
    for (const char* hash : hashes) renamed[hash - text.data()] = '_';
    size_t done = 0;
    for (const auto& [position, inserted] : insertions) {
      result += StringRef(renamed).slice(done, position - text.data());
      result += inserted;
      done = position - text.data();
    }
    return result + renamed.substr(done);
  }

 private:
  std::string describe(ArrayRef<Token> whole) {
    ArrayRef<Token> tokens = whole.drop_front(whole[0].is(Word::Try) ? 1 : 0);
    ArrayRef<Token> left = tokens.take_until(isComparison);
    if (left.empty() || left.size() + 1 >= tokens.size() ||
        left[0].isAny(TokenKind::PostfixQuestion, TokenKind::PostfixExclaim))
      return escaped(spanOf(whole));
    ArrayRef<Token> right = tokens.drop_front(left.size() + 1);
    if (!llvm::all_of(left, staysInOperand) || !llvm::all_of(right, staysInOperand))
      return escaped(spanOf(whole));
    return watch(left) + " " + tokens[left.size()].text().str() + " " + watch(right);
  }

  std::string watch(ArrayRef<Token> operand) {
    StringRef span = spanOf(operand);
    if (!needsWatching(operand)) return escaped(span);
    insertions[span.begin()] += "_watch(";
    insertions[span.end()] += ")";
    return "(" + escaped(span) + " → \\0)";
  }

  const Lexer& lexer;
  StringRef text;
  std::vector<const char*> hashes;
  std::map<const char*, std::string> insertions;
};

}  // namespace

std::string quoted(StringRef text) { return '"' + escaped(text) + '"'; }

void expandExpectations(SourceText& source) {
  if (!source->getBuffer().contains("#expect") && !source->getBuffer().contains("#require")) return;
  Context context{CodegenOptions()};
  const SourceBuffer& buffer =
      context.sources.add("", llvm::MemoryBuffer::getMemBufferCopy(source->getBuffer()), false);
  Lexer lexer(buffer, context.diagnostics);
  Expander expander(lexer, buffer.text);
  for (Token token = lexer.lex(buffer.text.data()); !token.is(TokenKind::End); token = lexer.lex(token.end()))
    if (token.text() == "#expect" || token.text() == "#require") expander.expand(token);
  source = llvm::MemoryBuffer::getMemBufferCopy(expander.apply(), source->getBufferIdentifier());
}

}  // namespace apus::package
