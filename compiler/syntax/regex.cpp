// Regular expression literals. Only their groups are parsed here; the library compiles the rest.
#include "syntax/regex.h"

#include "syntax/characters.h"
#include "syntax/parser.h"

namespace apus {
namespace {

class GroupScanner {
 public:
  explicit GroupScanner(StringRef pattern) : rest(pattern) {}

  void run() {
    while (!rest.empty() && complaint.empty()) {
      char next = rest.front();
      rest = rest.drop_front();
      if (next == '\\') skipEscape();
      if (next == '[') skipClass();
      if (next == '(') open();
      if (next == ')') close();
      if (next == '|') groups.back().hasAlternatives = true;
      if (next == '#' && groups.back().ignoresSpace) rest = rest.drop_until(isNewline);
    }
    if (groups.size() > 1 && complaint.empty()) complaint = "expected ')'";
    if (groups[0].hasAlternatives) makeOptional(0);
  }

  SmallVector<RegexCapture, 4> captures;
  StringRef complaint;

 private:
  struct Group {
    size_t firstCapture = 0, firstInnerCapture = 0;
    bool ignoresSpace = false;
    bool capturesOnlyNamed = false;
    bool hasAlternatives = false;
  };

  void makeOptional(size_t first) {
    for (RegexCapture& each : llvm::drop_begin(captures, first)) each.isOptional = true;
  }

  void skipEscape() { rest = rest.consume_front("Q") ? rest.split("\\E").second : rest.substr(1); }

  void skipClass() {
    rest.consume_front("^");
    rest.consume_front("]");
    for (size_t depth = 1; depth > 0;) {
      if (rest.empty()) return void(complaint = "expected ']'");
      char next = rest.front();
      rest = rest.drop_front();
      if (next == '\\') skipEscape();
      depth += (next == '[') - (next == ']');
    }
  }

  void open() {
    if (rest.starts_with("?#")) return void(rest = rest.split(')').second);
    Group group{captures.size(), 0, groups.back().ignoresSpace, groups.back().capturesOnlyNamed};
    bool isLookbehind = rest.starts_with("?<=") || rest.starts_with("?<!");
    if (!isLookbehind &&
        (rest.consume_front("?<") || rest.consume_front("?P<") || rest.consume_front("?'"))) {
      addNamedCapture();
    } else if (rest.consume_front("?")) {
      readOptions(group);
      // Options that stand alone hold for the rest of the enclosing group.
      if (rest.consume_front(")")) {
        groups.back().ignoresSpace = group.ignoresSpace;
        groups.back().capturesOnlyNamed = group.capturesOnlyNamed;
        return;
      }
    } else if (!rest.starts_with("*") && !group.capturesOnlyNamed) {
      captures.emplace_back();
    }
    group.firstInnerCapture = captures.size();
    groups.push_back(group);
  }

  void addNamedCapture() {
    StringRef name = rest.take_until([](char each) { return each == '>' || each == '\''; });
    rest = rest.substr(name.size() + 1);
    if (name.empty()) complaint = "expected group name";
    if (llvm::is_contained(llvm::map_range(captures, [](const RegexCapture& each) { return each.name; }),
                           name) &&
        !name.empty())
      complaint = "group names must be unique";
    captures.push_back({name});
  }

  void readOptions(Group& group) {
    StringRef options =
        rest.take_while([](char each) { return llvm::isAlpha(each) || each == '-' || each == '^'; });
    rest = rest.drop_front(options.size());
    auto [added, removed] = options.split('-');
    group.ignoresSpace = (group.ignoresSpace || added.contains('x')) && !removed.contains('x');
    group.capturesOnlyNamed = (group.capturesOnlyNamed || added.contains('n')) && !removed.contains('n');
  }

  void close() {
    if (groups.size() == 1) return void(complaint = "closing ')' does not balance any groups openings");
    Group group = groups.pop_back_val();
    if (group.hasAlternatives) makeOptional(group.firstInnerCapture);
    StringRef after = groups.back().ignoresSpace ? rest.ltrim() : rest;
    auto startsWith = [&](StringRef quantifier) { return after.starts_with(quantifier); };
    if (llvm::any_of(ArrayRef<StringRef>{"?", "*", "{0,", "{0}", "{,"}, startsWith))
      makeOptional(group.firstCapture);
  }

  StringRef rest;
  SmallVector<Group, 4> groups{Group()};
};

}  // namespace

SmallVector<RegexCapture, 4> capturesOf(StringRef pattern, StringRef* complaint) {
  GroupScanner scanner(pattern);
  scanner.run();
  if (complaint) *complaint = scanner.complaint;
  return std::move(scanner.captures);
}

/// Whether an operator that starts with a slash opens a literal instead.
bool Parser::atBareRegex() {
  if (!token.startsWith('/') || llvm::isSpace(token.begin[1]) ||
      !tokens.isDefined("hasFeature(BareSlashRegexLiterals)"))
    return false;
  const char* end = tokens.scanRegex(token.begin);
  if (!end || (llvm::isSpace(end[-2]) && end[-3] != '\\')) return false;
  // In `reduce(1, /) / 2`, the first slash is an operator.
  StringRef complaint;
  capturesOf(StringRef(token.begin + 1, end - token.begin - 2), &complaint);
  return !complaint.starts_with("closing");
}

Expr* Parser::parseRegex() {
  auto* literal = make<RegexLiteralExpr>(loc());
  const char* end = tokens.scanRegex(token.begin);
  StringRef text(token.begin, end - token.begin);
  size_t delimiter = text.find('/') + 1;
  literal->pattern = text.drop_front(delimiter).drop_back(delimiter);
  if (llvm::any_of(literal->pattern, isNewline))
    literal->pattern = context.arena.copyText(("(?x)" + literal->pattern).str());
  StringRef complaint;
  capturesOf(literal->pattern, &complaint);
  if (!complaint.empty()) reject(literal->loc, "cannot parse regular expression: " + complaint);
  file.hasRegexLiteral = true;
  seek(end);
  return literal;
}

}  // namespace apus
