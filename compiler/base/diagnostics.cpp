#include "base/diagnostics.h"

#include "llvm/Support/Unicode.h"

namespace apus {

std::string formatMessage(StringRef pattern, ArrayRef<std::string> arguments) {
  std::string text;
  while (!pattern.empty()) {
    bool isSlot = pattern.size() >= 3 && pattern[0] == '{' && llvm::isDigit(pattern[1]) &&
                  pattern[2] == '}' && static_cast<size_t>(pattern[1] - '0') < arguments.size();
    text += isSlot ? StringRef(arguments[pattern[1] - '0']) : pattern.take_front();
    pattern = pattern.drop_front(isSlot ? 3 : 1);
  }
  return text;
}

Diagnostic& Diagnostics::add(Diagnostic diagnostic) {
  if (diagnostic.severity == Severity::Warning) {
    if (suppressWarnings || sources.isInLibrary(diagnostic.loc)) return ignored = std::move(diagnostic);
    if (warningsAsErrors) diagnostic.severity = Severity::Error;
  }
  errors += diagnostic.severity == Severity::Error;
  return reported.emplace_back(std::move(diagnostic));
}

void Diagnostics::retract(size_t since, SourceRange range) {
  auto isRetracted = [&](const Diagnostic& diagnostic) {
    if (!range.contains(diagnostic.loc)) return false;
    errors -= diagnostic.severity == Severity::Error;
    return true;
  };
  auto first = std::next(reported.begin(), static_cast<ptrdiff_t>(since));
  reported.erase(std::remove_if(first, reported.end(), isRetracted), reported.end());
}

std::vector<Diagnostic> Diagnostics::take() {
  std::vector<Diagnostic> all(std::make_move_iterator(reported.begin()),
                              std::make_move_iterator(reported.end()));
  reported.clear();
  std::ranges::sort(all, {},
                    [](const Diagnostic& each) { return std::tie(each.loc, each.severity, each.text); });
  auto isSame = [](const Diagnostic& a, const Diagnostic& b) { return a.loc == b.loc && a.text == b.text; };
  all.erase(llvm::unique(all, isSame), all.end());
  return all;
}

/// Returns blank text as wide as `text` is on a terminal.
static std::string blankedOut(StringRef text) {
  std::string blank;
  for (StringRef part : llvm::split(text, '\t')) {
    int width = llvm::sys::unicode::columnWidthUTF8(part);
    blank.append(width < 0 ? part.size() : width, ' ') += '\t';
  }
  blank.pop_back();
  return blank;
}

/// The part of `line` to show around byte `at`. Generated code can have millions of bytes on a line.
static StringRef excerpt(StringRef line, size_t at) {
  constexpr size_t reach = 200;
  auto characterStart = [&](size_t index) {
    for (int steps = 0; steps < 3 && index > 0 && index < line.size() && (line[index] & 0xC0) == 0x80;
         ++steps)
      --index;
    return index;
  };
  return line.slice(characterStart(at - std::min(at, reach)), characterStart(at + reach));
}

void Diagnostics::print(const Diagnostic& diagnostic, raw_ostream& out) const {
  static constexpr std::pair<const char*, raw_ostream::Colors> headings[] = {
      {"error: ", raw_ostream::RED}, {"warning: ", raw_ostream::MAGENTA}, {"note: ", raw_ostream::CYAN}};
  auto [heading, colour] = headings[static_cast<size_t>(diagnostic.severity)];
  SourcePosition position = sources.presentedPositionOf(diagnostic.loc);

  out.changeColor(raw_ostream::SAVEDCOLOR, true);
  if (position.buffer)
    out << position.buffer->path << ':' << position.line << ':' << position.column << ": ";
  else
    out << "apus: ";
  out.changeColor(colour, true) << heading;
  out.resetColor().changeColor(raw_ostream::SAVEDCOLOR, true) << diagnostic.text;
  out.resetColor() << '\n';

  if (position.buffer) {
    StringRef shown = excerpt(position.lineText, position.column - 1);
    size_t firstColumn = shown.data() - position.lineText.data() + 1;
    auto indentTo = [&](unsigned column) { return blankedOut(shown.take_front(column - firstColumn)); };
    out << shown << '\n' << indentTo(position.column);
    out.changeColor(raw_ostream::GREEN, true) << '^';
    for (const FixIt& fix : diagnostic.fixIts) {
      SourcePosition place = sources.presentedPositionOf(fix.range.begin);
      if (place.line == position.line && place.column - firstColumn <= shown.size() &&
          !fix.replacement.empty())
        out << '\n' << indentTo(place.column) << fix.replacement;
    }
    out.resetColor() << '\n';
  }
  for (const Diagnostic& note : diagnostic.notes) print(note, out);
}

void internalError(const llvm::Twine& what) { llvm::report_fatal_error(what); }

}  // namespace apus
