#include "syntax/ast.h"

namespace apus {

std::optional<APInt> IntegerLiteralExpr::value() const {
  constexpr unsigned width = 256;
  StringRef text = digits;
  unsigned radix = text.consume_front("0x")   ? 16
                   : text.consume_front("0o") ? 8
                   : text.consume_front("0b") ? 2
                                              : 10;
  APInt magnitude;
  if (text.ltrim('0').size() > width || text.getAsInteger(radix, magnitude) ||
      magnitude.getActiveBits() >= width)
    return std::nullopt;
  magnitude = magnitude.zextOrTrunc(width);
  return isNegative ? -magnitude : magnitude;
}

MutableArrayRef<Condition> conditionsOf(Stmt& stmt) {
  if (auto* choice = dyn_cast<IfStmt>(&stmt)) return choice->conditions;
  if (auto* guard = dyn_cast<GuardStmt>(&stmt)) return guard->conditions;
  return isa<WhileStmt>(stmt) ? cast<WhileStmt>(stmt).conditions : MutableArrayRef<Condition>();
}

ArrayRef<ParamDecl*> paramsOf(const Decl& decl) {
  if (const auto* function = dyn_cast<FuncDecl>(&decl)) return function->params;
  if (const auto* subscript = dyn_cast<SubscriptDecl>(&decl)) return subscript->params;
  if (const auto* enumCase = dyn_cast<EnumCaseDecl>(&decl)) return enumCase->params;
  return {};
}

SmallVector<FuncDecl*, 2> accessorsOf(const StorageDecl& storage) {
  SmallVector<FuncDecl*, 2> accessors;
  for (FuncDecl* each :
       {storage.getter, storage.setter, storage.read, storage.modify, storage.willSet, storage.didSet})
    if (each) accessors.push_back(each);
  return accessors;
}

std::string fullNameOf(const Decl& decl) {
  std::string name = decl.name.text().str();
  const auto* function = dyn_cast<FuncDecl>(&decl);
  bool hasParams =
      function ? function->funcKind <= FuncKind::Init : isa<SubscriptDecl>(decl) || !paramsOf(decl).empty();
  if (!hasParams) return name;
  name += '(';
  for (const ParamDecl* param : paramsOf(decl)) (name += param->label ? param->label.text() : "_") += ':';
  return name + ')';
}

}  // namespace apus
