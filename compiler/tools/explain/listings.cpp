#include "tools/explain/listings.h"

#include "llvm/Support/Path.h"
#include "sil/print.h"
#include "tools/demangle/demangle.h"

namespace apus::tools {
namespace {

struct Origin {
  unsigned file = 0, line = 0;  ///< Line 0 is nowhere.
};

class Listing {
 public:
  void add(StringRef text, Origin origin = {}) {
    json::Array entry{json::fixUTF8(text)};
    if (origin.line != 0) {
      entry.push_back(origin.file);
      entry.push_back(origin.line);
    }
    hasOrigin |= origin.line != 0;
    function.push_back(std::move(entry));
  }

  /// Says what the function that holds `symbol`, up to a quote or a colon, is.
  void addTitle(StringRef comment, StringRef text) {
    StringRef symbol =
        text.substr(text.find('$')).take_until([](char c) { return StringRef("\":(").contains(c); });
    if (std::optional<std::string> name = demangle(symbol, DemangleStyle::Simplified))
      add((comment + *name).str());
  }

  void endFunction() {
    add("");
    if (std::exchange(hasOrigin, false))
      for (json::Value& line : function) lines.push_back(std::move(line));
    function.clear();
  }

  json::Array lines;

 private:
  json::Array function;
  bool hasOrigin = false;
};

/// LLVM writes a byte that is not printable ASCII as an escape: two hex digits in IR, three octal in
/// assembly.
std::string unescape(StringRef text, unsigned radix) {
  std::string bytes;
  size_t digits = radix == 16 ? 2 : 3;
  while (!text.empty() && text[0] != '"') {
    unsigned code = 0;
    if (text.consume_front("\\") && !text.take_front(digits).getAsInteger(radix, code)) {
      bytes += static_cast<char>(code);
      text = text.substr(digits);
    } else {
      bytes += text.take_front();
      text = text.substr(1);
    }
  }
  return bytes;
}

Origin originIn(ModuleDecl& module, StringRef path, unsigned line) {
  for (auto [index, file] : llvm::enumerate(module.files))
    if (file->buffer->path == path) return {static_cast<unsigned>(index), line};
  return {};
}

/// The number that follows `key` in `text`, or 0.
unsigned numberAfter(StringRef text, StringRef key) {
  unsigned number = 0;
  text.split(key).second.consumeInteger(10, number);
  return number;
}

}  // namespace

json::Array listSil(Sema& sema, ModuleDecl& module, ArrayRef<sil::Function*> functions) {
  Listing listing;
  for (sil::Function* function : functions) {
    sil::forEachLine(sema, *function, [&](StringRef text, SourceLoc loc) {
      SourcePosition position = sema.context.sources.positionOf(loc);
      listing.add(text, position.buffer ? originIn(module, position.buffer->path, position.line) : Origin());
    });
    listing.endFunction();
  }
  return std::move(listing.lines);
}

json::Array listIr(ModuleDecl& module, StringRef text) {
  DenseMap<unsigned, StringRef> nodes;
  for (StringRef line : llvm::split(text, '\n'))
    if (line.starts_with("!") && line.contains("!DI")) nodes[numberAfter(line, "!")] = line;
  auto linked = [&](StringRef node, StringRef key) {
    return node.contains(key) ? nodes.lookup(numberAfter(node, key)) : "";
  };
  // Code that was inlined from the library belongs to the line that called it.
  auto originOf = [&](StringRef instruction) {
    for (StringRef place = linked(instruction, ", !dbg !"); !place.empty();
         place = linked(place, "inlinedAt: !")) {
      StringRef file = linked(linked(place, "scope: !"), "file: !");
      Origin origin =
          originIn(module, unescape(file.split("filename: \"").second, 16), numberAfter(place, "line: "));
      if (origin.line != 0) return origin;
    }
    return Origin();
  };

  Listing listing;
  bool isInFunction = false;
  for (StringRef line : llvm::split(text, '\n')) {
    if (line.starts_with("define ")) {
      isInFunction = true;
      listing.addTitle("; ", line);
    }
    if (!isInFunction || line.ltrim().starts_with("#dbg_")) continue;
    listing.add(line.split(", !dbg !").first.split("  ; preds").first.rtrim(), originOf(line));
    isInFunction = line != "}";
    if (!isInFunction) listing.endFunction();
  }
  return std::move(listing.lines);
}

json::Array listAssembly(ModuleDecl& module, StringRef text) {
  Listing listing;
  DenseMap<unsigned, std::string> paths;
  Origin origin;
  bool isInFunction = false;
  for (StringRef line : llvm::split(text, '\n')) {
    StringRef word = line.trim();
    if (word.starts_with(".file\t")) {
      // The folder, if it is given, comes first.
      SmallVector<StringRef, 5> parts;
      word.split(parts, " \"");
      std::string name = unescape(parts.back(), 8), folder = parts.size() > 2 ? unescape(parts[1], 8) : "";
      for (SourceFile* file : module.files)
        if (StringRef path = file->buffer->path;
            path == name || path == folder + "/" + name ||
            (llvm::sys::path::is_relative(path) && (folder + "/" + name).ends_with(("/" + path).str())))
          paths[numberAfter(word, "\t")] = path;
    } else if (word.starts_with(".loc\t")) {
      origin = originIn(module, paths.lookup(numberAfter(word, "\t")), numberAfter(word, " "));
    } else if (word.starts_with(".type") && word.ends_with("@function")) {
      isInFunction = true;
      origin = {};
      listing.addTitle("# ", word.rsplit(',').first);
    } else if (isInFunction && word.starts_with(".Lfunc_end")) {
      isInFunction = false;
      listing.endFunction();
    } else if (isInFunction && !word.starts_with("#") && !word.starts_with("//") &&
               (!word.starts_with(".") || word.starts_with(".LBB"))) {
      listing.add(line.split(" # ").first.rtrim(), line.starts_with("\t") ? origin : Origin());
    }
  }
  return std::move(listing.lines);
}

}  // namespace apus::tools
