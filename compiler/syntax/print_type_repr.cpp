#include "syntax/dump.h"

namespace apus {

static void printList(ArrayRef<TypeRepr*> types, StringRef separator, raw_ostream& out) {
  llvm::interleave(types, out, [&](TypeRepr* type) { print(*type, out); }, separator);
}

static void printElements(ArrayRef<TupleElementRepr> elements, raw_ostream& out) {
  out << '(';
  llvm::interleaveComma(elements, out, [&](const TupleElementRepr& element) {
    if (element.label) out << element.label << ": ";
    print(*element.type, out);
    if (element.isVariadic) out << "...";
  });
  out << ')';
}

static void printSugar(const SugarRepr& type, raw_ostream& out) {
  if (type.sugar == Sugar::EmptyPack) return;
  static constexpr std::pair<StringRef, StringRef> surroundings[] = {
      {"[", "]"},    {"[", "]"},   {"", "?"}, {"", "!"},     {"", ".Type"},  {"", ".Protocol"},
      {"some ", ""}, {"any ", ""}, {"~", ""}, {"each ", ""}, {"repeat ", ""}};
  auto [before, after] = surroundings[static_cast<size_t>(type.sugar)];
  print(*type.operand, out << before);
  if (type.value) print(*type.value, out << ": ");
  out << after;
}

void print(const TypeRepr& type, raw_ostream& out) {
  if (const auto* named = dyn_cast<NamedRepr>(&type)) {
    if (named->base) print(*named->base, out), out << '.';
    out << named->name;
    if (!named->arguments.empty()) printList(named->arguments, ", ", out << '<'), out << '>';
  } else if (const auto* tuple = dyn_cast<TupleRepr>(&type)) {
    printElements(tuple->elements, out);
  } else if (const auto* function = dyn_cast<FunctionRepr>(&type)) {
    printElements(function->params, out);
    out << (function->effects.isAsync ? " async" : "") << (function->effects.throws ? " throws" : "");
    if (function->effects.thrownType) print(*function->effects.thrownType, out << '('), out << ')';
    print(*function->result, out << " -> ");
  } else if (const auto* sugar = dyn_cast<SugarRepr>(&type)) {
    printSugar(*sugar, out);
  } else if (const auto* composition = dyn_cast<CompositionRepr>(&type)) {
    printList(composition->members, " & ", out);
  } else if (const auto* attributed = dyn_cast<AttributedRepr>(&type)) {
    static constexpr StringRef specifiers[] = {"", "inout ", "borrowing ", "consuming "};
    out << specifiers[static_cast<size_t>(attributed->passing)];
    for (const Attribute& attribute : attributed->attributes) {
      out << '@' << attribute.name;
      if (!attribute.argumentText.empty()) out << '(' << attribute.argumentText << ')';
      out << ' ';
    }
    print(*attributed->type, out);
  } else {
    out << "<error>";
  }
}

}  // namespace apus
