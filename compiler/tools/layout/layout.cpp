#include "tools/layout/layout.h"

#include "llvm/Support/Format.h"
#include "sil/text_reader.h"
#include "tools/layout/tables.h"

namespace apus {
namespace {

using Row = SmallVector<std::string, 4>;

/// Lines up the columns. The first is numbers, if `isNumbered`.
void printTable(StringRef title, ArrayRef<Row> rows, bool isNumbered, raw_ostream& out) {
  if (rows.empty()) return;
  SmallVector<unsigned, 4> widths(rows.front().size());
  for (const Row& row : rows)
    for (auto [width, cell] : llvm::zip(widths, row)) width = std::max<unsigned>(width, cell.size());
  out << "  " << title << '\n';
  for (const Row& row : rows) {
    std::string line;
    llvm::raw_string_ostream cells(line);
    for (auto [column, cell] : llvm::enumerate(row))
      cells << "  "
            << (column == 0 && isNumbered ? llvm::right_justify : llvm::left_justify)(cell, widths[column]);
    out << "  " << StringRef(line).rtrim() << '\n';
  }
}

/// Each byte is drawn in its column of an eight-byte word, so that alignment can be seen.
std::string drawBytes(int64_t offset, int64_t size, bool isPadding) {
  constexpr int64_t word = wordSize, mostDrawn = 4 * word;
  int64_t before = offset % word, drawn = std::min(size, mostDrawn - before);
  std::string cells = std::string(before, ' ') + std::string(drawn, isPadding ? '.' : '#');
  cells.resize(llvm::alignTo(std::max<size_t>(cells.size(), 1), word), ' ');
  std::string picture = "|";
  for (size_t start = 0; start < cells.size(); start += word) picture += cells.substr(start, word) + "|";
  return drawn < size ? picture + "..." : picture;
}

void printBytes(StringRef title, const json::Object& owner, raw_ostream& out) {
  std::vector<Row> rows;
  for (const json::Object* part : objectsAt(owner, "bytes")) {
    bool isPadding = part->get("padding") != nullptr;
    int64_t offset = numberAt(*part, "offset"), size = numberAt(*part, "size");
    rows.push_back({std::to_string(offset), drawBytes(offset, size, isPadding),
                    isPadding ? "padding"
                              : message(part->get("type") ? "{0}: {1}" : "{0}", textAt(*part, "name"),
                                        textAt(*part, "type"))});
  }
  printTable(title, rows, true, out);
}

void printTables(const json::Object& type, raw_ostream& out) {
  std::vector<Row> rows;
  for (const json::Object* row : objectsAt(type, "metadata"))
    rows.push_back(
        {std::to_string(numberAt(*row, "offset")), textAt(*row, "name").str(), textAt(*row, "value").str()});
  printTable("metadata", std::exchange(rows, {}), true, out);
  for (const json::Object* slot : objectsAt(type, "vtable"))
    rows.push_back({std::to_string(numberAt(*slot, "slot")), textAt(*slot, "implementation").str(),
                    textAt(*slot, "origin").str()});
  printTable("vtable", std::exchange(rows, {}), true, out);
  for (const json::Object* table : objectsAt(type, "witnessTables")) {
    for (const json::Object* entry : objectsAt(*table, "entries"))
      rows.push_back({textAt(*entry, "requirement").str(), "->", textAt(*entry, "witness").str(),
                      textAt(*entry, "origin").str()});
    printTable(message("witness table of {0}: {1}", textAt(*table, "declaredBy"), textAt(*table, "protocol")),
               std::exchange(rows, {}), false, out);
  }
}

void printType(const json::Object& type, raw_ostream& out) {
  out << textAt(type, "kind") << ' ' << textAt(type, "name");
  if (type.get("size"))
    out << message(": size {0}, stride {1}, alignment {2}\n", numberAt(type, "size"),
                   numberAt(type, "stride"), numberAt(type, "alignment"));
  else
    out << ": its bytes depend on its generic arguments, which --type can give\n";
  if (const json::Object* instance = type.getObject("instance"))
    printBytes(message("instance: size {0}", numberAt(*instance, "size")), *instance, out);
  else
    printBytes("bytes", type, out);
  std::vector<Row> rows;
  for (const json::Object* each : objectsAt(type, "cases"))
    rows.push_back(
        {textAt(*each, "name").str(), textAt(*each, "bytes").str(), textAt(*each, "payload").str()});
  printTable("cases", rows, false, out);
  printTables(type, out);
}

class LayoutInspector final : public Inspector {
 public:
  LayoutInspector(const Request& request, ArrayRef<std::string> typeNames, ReportFormat format)
      : request(request), typeNames(typeNames), format(format) {}

  void lowered(Lowering& lowering, ModuleDecl& module, ArrayRef<sil::Function*> functions,
               ArrayRef<ModuleDecl*> modules) override {
    Sema& sema = lowering.sema;
    std::vector<Type> wanted;
    for (const std::string& name : typeNames) wanted.push_back(readType(sema, module, modules, name));
    if (sema.context.diagnostics.hasErrors()) return;
    if (typeNames.empty())
      for (NominalDecl* nominal : typesDeclaredIn(module))
        if (!nominal->isProtocol()) wanted.push_back(sema.typeOf(*nominal));

    Layouts layouts(sema.types);
    json::Array described;
    for (Type type : wanted) described.push_back(describeType(lowering, layouts, type));
    writeReport(request, json::Object{{"types", std::move(described)}}, format, sema.context.diagnostics,
                [](const json::Object& report, raw_ostream& out) {
                  llvm::interleave(
                      objectsAt(report, "types"), out, [&](auto* type) { printType(*type, out); }, "\n");
                });
  }

 private:
  /// A type of the module's own needs neither its generic arguments nor, if it is a protocol, `any`.
  static Type readType(Sema& sema, ModuleDecl& module, ArrayRef<ModuleDecl*> modules, StringRef name) {
    name.consume_front(message("{0}.", module.name));
    std::vector<NominalDecl*> declared = typesDeclaredIn(module);
    auto isNamed = [&](NominalDecl* each) { return each->name == name; };
    if (llvm::count_if(declared, isNamed) == 1) {
      NominalDecl* nominal = *llvm::find_if(declared, isNamed);
      return nominal->isProtocol() ? sema.types.existential(nominal) : sema.typeOf(*nominal);
    }
    sil::TextReader reader(
        sema, modules, sema.context.sources.add("--type", llvm::MemoryBuffer::getMemBufferCopy(name), false));
    Type type = reader.readType();
    if (!reader.atEnd()) reader.fail("expected the end of the type");
    return type;
  }

  const Request& request;
  ArrayRef<std::string> typeNames;
  ReportFormat format;
};

}  // namespace

bool showLayouts(Request request, std::vector<SourceText> sources, ArrayRef<std::string> typeNames,
                 ReportFormat format) {
  request.product = Product::RawSil;
  LayoutInspector inspector(request, typeNames, format);
  return inspect(request, std::move(sources), inspector);
}

}  // namespace apus
