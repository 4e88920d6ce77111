#include "tools/explain/explain.h"

#include "codegen/codegen.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "tools/explain/listings.h"
#include "tools/explain/sites.h"
#include "tools/layout/tables.h"

namespace apus {
namespace {

using tools::CodeSite;
using tools::SiteKind;

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc23-extensions"
constexpr unsigned char pageBytes[] = {
#embed "page.html"
};
#pragma clang diagnostic pop

/// The report goes into a script element as data. With every `<` escaped, no text in it can end the element.
void printPage(const json::Object& report, raw_ostream& out) {
  auto [before, after] = llvm::toStringRef(ArrayRef(pageBytes)).split("REPORT_GOES_HERE");
  out << before;
  llvm::interleave(llvm::split(message("{0}", json::Value(json::Object(report))), '<'), out, "\\u003c");
  out << after;
}

void printPlace(const json::Object& item, raw_ostream& out) {
  out << textAt(item, "file") << ':' << numberAt(item, "line") << ':' << numberAt(item, "column") << ": ";
}

void printText(const json::Object& report, raw_ostream& out) {
  for (const json::Object* site : objectsAt(report, "sites")) {
    printPlace(*site, out);
    if (textAt(*site, "kind") == "allocation")
      out << "allocates " << textAt(*site, "name") << " [" << textAt(*site, "storage");
    else
      out << textAt(*site, "name") << " [" << textAt(*site, "dispatch");
    if (site->get("slot")) out << ", slot " << numberAt(*site, "slot");
    out << "]\n    rule: " << textAt(*site, "rule") << '\n';
    const json::Array& targets = *site->getArray("targets");
    if (!targets.empty() && textAt(*site, "dispatch") != "direct") {
      out << "    targets: ";
      llvm::interleaveComma(targets, out, [&](const json::Value& target) { out << *target.getAsString(); });
      out << '\n';
    }
    for (const json::Value& outcome : *site->getArray("outcomes"))
      out << "    outcome: " << *outcome.getAsString() << '\n';
  }
  for (const json::Object* surprise : objectsAt(report, "surprises")) {
    printPlace(*surprise, out);
    out << "surprise: " << textAt(*surprise, "message") << "\n    fix: " << textAt(*surprise, "fix") << '\n';
  }
}

class Explainer final : public Inspector {
 public:
  Explainer(const Request& request, ReportFormat format) : request(request), format(format) {}

  void lowered(Lowering& given, ModuleDecl& users, ArrayRef<sil::Function*> functions,
               ArrayRef<ModuleDecl*> modules) override {
    lowering = &given;
    module = &users;
    sites = tools::findSites(given, functions);
    found = tools::findSurprises(given, users);
    llvm::append_range(found, tools::findMissedMessages(given, functions));
    llvm::sort(found, [](const auto& a, const auto& b) {
      return std::tie(a.loc, a.text) < std::tie(b.loc, b.text);
    });
    if (format == ReportFormat::Html) listings["raw"] = tools::listSil(given.sema, users, functions);
  }

  void specialised(sil::Program& program) override {
    tools::noteSpecialisation(lowering->sema, program, sites);
  }

  void optimised(sil::Program& program) override {
    tools::noteOptimisation(lowering->sema, program, remarks, sites);
    json::Array described, surprises;
    for (const CodeSite& site : sites) described.push_back(describe(site));
    for (const tools::Surprise& surprise : found)
      surprises.push_back(
          at(surprise.loc,
             json::Object{{"kind", surprise.kind}, {"message", surprise.text}, {"fix", surprise.fix}}));
    json::Object report{{"optimised", request.options.isOptimising()},
                        {"sites", std::move(described)},
                        {"surprises", std::move(surprises)}};
    if (format == ReportFormat::Html) addPageData(program, report);
    if (!diagnostics().hasErrors())
      writeReport(request, std::move(report), format, diagnostics(),
                  format == ReportFormat::Html ? printPage : printText);
  }

 private:
  Diagnostics& diagnostics() { return lowering->sema.context.diagnostics; }

  json::Object at(SourceLoc loc, json::Object item) {
    SourcePosition position = lowering->sema.context.sources.positionOf(loc);
    item["file"] = json::fixUTF8(position.buffer->path);
    item["line"] = position.line;
    item["column"] = position.column;
    return item;
  }

  json::Object describe(const CodeSite& site) {
    bool isProperty = site.kind == SiteKind::Field || isa_and_nonnull<StorageDecl>(site.member.decl);
    bool allocates = site.kind == SiteKind::Allocation;
    json::Object item{{"kind", allocates    ? "allocation"
                               : isProperty ? "property"
                                            : "call"},
                      {"name", site.name},
                      {allocates ? "storage" : "dispatch", site.how},
                      {"rule", site.rule},
                      {"targets", json::Array(site.targets)},
                      {"outcomes", json::Array(site.outcomes)}};
    if (site.slot) item["slot"] = *site.slot;
    return at(site.loc, std::move(item));
  }

  /// Line tables are asked of code generation alone, so that the optimiser decides as it would without them.
  OutputBytes generate(sil::Program& program, CodegenOptions::Output output) {
    CodegenOptions options = request.options;
    options.debugInfo = true;
    options.output = output;
    auto outputs = generateCode(*lowering, program, options, [](StringRef) {});
    if (outputs) return std::move(outputs->front());
    diagnostics().error({}, "{0}", llvm::toString(outputs.takeError()));
    return {};
  }

  void addPageData(sil::Program& program, json::Object& report) {
    Sema& sema = lowering->sema;
    json::Array files, types;
    for (SourceFile* file : module->files)
      files.push_back(
          json::Object{{"path", json::fixUTF8(file->buffer->path)}, {"text", file->buffer->text}});
    Layouts layouts(sema.types);
    for (NominalDecl* nominal : typesDeclaredIn(*module))
      if (!nominal->isProtocol()) types.push_back(describeType(*lowering, layouts, sema.typeOf(*nominal)));
    auto functions = llvm::map_to_vector(program.functions, [](auto& function) { return function.get(); });
    listings["optimised"] = tools::listSil(sema, *module, functions);
    listings["ir"] = tools::listIr(*module, generate(program, CodegenOptions::Output::IR));
    listings["assembly"] = tools::listAssembly(*module, generate(program, CodegenOptions::Output::Assembly));
    report["files"] = std::move(files);
    report["types"] = std::move(types);
    report["listings"] = std::move(listings);
  }

  const Request& request;
  ReportFormat format;
  Lowering* lowering = nullptr;
  ModuleDecl* module = nullptr;
  std::vector<CodeSite> sites;
  std::vector<tools::Surprise> found;
  json::Object listings;
};

}  // namespace

bool explain(Request request, std::vector<SourceText> sources, ReportFormat format) {
  request.product = Product::Ir;
  Explainer explainer(request, format);
  return inspect(request, std::move(sources), explainer);
}

}  // namespace apus
