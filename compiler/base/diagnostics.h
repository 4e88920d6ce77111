#pragma once

#include "base/source.h"

namespace apus {

enum class Severity : uint8_t { Error, Warning, Note };

struct FixIt {
  SourceRange range;
  std::string replacement;
};

/// Replaces `{0}` to `{9}` in `pattern` with the arguments.
std::string formatMessage(StringRef pattern, ArrayRef<std::string> arguments);

/// Replaces `{0}` to `{9}` in `pattern` with the arguments, each as `<<` prints it.
template <class... Args>
std::string message(StringRef pattern, const Args&... args) {
  [[maybe_unused]] auto show = [](const auto& value) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    static_cast<raw_ostream&>(stream) << value;
    return text;
  };
  return formatMessage(pattern, {show(args)...});
}

struct Diagnostic {
  Severity severity;
  SourceLoc loc;
  std::string text;
  std::vector<Diagnostic> notes;
  std::vector<FixIt> fixIts;

  template <class... Args>
  Diagnostic& note(SourceLoc where, StringRef pattern, const Args&... args) {
    notes.push_back({Severity::Note, where, message(pattern, args...)});
    return *this;
  }

  Diagnostic& fixIt(SourceRange range, StringRef replacement) {
    fixIts.push_back({range, replacement.str()});
    return *this;
  }
};

/// Collects diagnostics. They are printed together, in source order, however lazily they were found.
class Diagnostics {
 public:
  explicit Diagnostics(const SourceManager& sources) : sources(sources) {}

  template <class... Args>
  Diagnostic& error(SourceLoc loc, StringRef pattern, const Args&... args) {
    return add({Severity::Error, loc, message(pattern, args...)});
  }

  template <class... Args>
  Diagnostic& warning(SourceLoc loc, StringRef pattern, const Args&... args) {
    return add({Severity::Warning, loc, message(pattern, args...)});
  }

  /// Reports valid Swift that Apus cannot compile. `what` is singular: "a parameter pack".
  Diagnostic& unsupported(SourceLoc loc, StringRef what) {
    return error(loc, "{0} is not supported yet", what);
  }

  bool hasErrors() const { return errors != 0; }
  unsigned errorCount() const { return errors; }
  size_t size() const { return reported.size(); }

  /// Forgets the diagnostics that lie within `range`, of those reported since `size()` was `since`.
  void retract(size_t since, SourceRange range);

  /// Removes and returns what has been reported, in source order and without repeats.
  std::vector<Diagnostic> take();
  /// Prints `file:line:column: error: text`, the source line and a caret; then the same for each note.
  void print(const Diagnostic& diagnostic, raw_ostream& out) const;

  bool warningsAsErrors = false;
  bool suppressWarnings = false;

 private:
  Diagnostic& add(Diagnostic diagnostic);

  const SourceManager& sources;
  std::deque<Diagnostic> reported;
  Diagnostic ignored{};
  unsigned errors = 0;
};

/// Stops at a state that only a bug in Apus can reach.
[[noreturn]] void internalError(const llvm::Twine& what);

}  // namespace apus
