#include "tools/report.h"

namespace apus {
namespace {

void addTypes(ArrayRef<Decl*> decls, std::vector<NominalDecl*>& found) {
  for (Decl* decl : decls) {
    if (auto* nominal = dyn_cast<NominalDecl>(decl)) found.push_back(nominal);
    if (auto* container = dyn_cast<ContainerDecl>(decl)) addTypes(container->members, found);
  }
}

}  // namespace

SmallVector<const json::Object*> objectsAt(const json::Object& object, StringRef key) {
  SmallVector<const json::Object*> objects;
  if (const json::Array* list = object.getArray(key))
    for (const json::Value& element : *list) objects.push_back(element.getAsObject());
  return objects;
}

void writeReport(const Request& request, json::Object report, ReportFormat format, Diagnostics& diagnostics,
                 function_ref<void(const json::Object&, raw_ostream&)> show) {
  std::string text;
  llvm::raw_string_ostream out(text);
  if (format == ReportFormat::Json) {
    json::OStream(out, 2).value(std::move(report));
    out << '\n';
  } else {
    show(report, out);
  }
  if (llvm::Error error = writeProduct(request.output, text))
    diagnostics.error({}, "{0}", llvm::toString(std::move(error)));
}

std::vector<NominalDecl*> typesDeclaredIn(ModuleDecl& module) {
  std::vector<NominalDecl*> found;
  for (SourceFile* file : module.files) addTypes(file->decls, found);
  return found;
}

}  // namespace apus
