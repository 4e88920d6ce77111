#include "sema/body/advice.h"

#include "llvm/ADT/StringSet.h"
#include "sema/solver/availability.h"
#include "sema/solver/solver.h"

namespace apus {

static bool isAdvised(const TreeBuilder& use) { return !use.site.file->module->isLibrary; }

void checkAvailability(const TreeBuilder& use, const Decl& decl) {
  Availability availability = availabilityOf(decl);
  if (!isRestrictedAt(availability, use.site)) return;
  std::string reason;
  if (!availability.renamed.empty()) reason += message(": renamed to '{0}'", availability.renamed);
  if (!availability.message.empty()) reason += message(": {0}", availability.message);
  Diagnostics& diagnostics = use.sema.context.diagnostics;
  if (availability.isUnavailable)
    diagnostics.error(use.loc, "'{0}' is unavailable{1}", fullNameOf(decl), reason);
  else
    diagnostics.warning(use.loc, "'{0}' is deprecated{1}", fullNameOf(decl), reason);
}

static void warnOfOptional(const TreeBuilder& use, const Expr& value, StringRef text) {
  if (use.types.optionalWrapped(value.type))
    use.sema.context.diagnostics.warning(value.start, text, value.type)
        .note(value.start, "provide a default value with '?\?' to avoid this warning");
}

Expr* convertImplicitly(TreeBuilder use, Expr* value, Type type) {
  if (isAdvised(use) && type == use.types.any() && !value->isImplicit)
    warnOfOptional(use, *value, "expression implicitly coerced from '{0}' to 'Any'");
  return use.coerce(value, type);
}

void adviseOnNilComparison(const TreeBuilder& use, Solver& solver, const CallExpr& call) {
  auto* name = dyn_cast<NameExpr>(call.callee);
  if (!isAdvised(use) || !name || !name->fixity || (name->use.name != "==" && name->use.name != "!=") ||
      call.arguments.size() != 2)
    return;
  for (auto [index, operand] : llvm::enumerate(call.arguments)) {
    Type other = solver.typeOf(*call.arguments[1 - index].value);
    if (isa<NilLiteralExpr>(operand.value) &&
        !use.sema.signatureOf(use.site.decl).conforms(other, *use.sema.known(Known::ExpressibleByNilLiteral)))
      use.sema.context.diagnostics.warning(call.loc,
                                           "a value of type '{0}' is never 'nil', so this is always {1}",
                                           other, name->use.name == "==" ? "false" : "true");
  }
}

void adviseOnKeys(const TreeBuilder& use, const DictionaryLiteralExpr& literal) {
  llvm::StringSet<> seen;
  for (size_t index = 0; isAdvised(use) && index < literal.keysAndValues.size(); index += 2) {
    const Expr* key = literal.keysAndValues[index];
    std::string spelling;
    if (const auto* text = dyn_cast<StringLiteralExpr>(key)) spelling = message("\"{0}\"", text->value);
    if (const auto* number = dyn_cast<IntegerLiteralExpr>(key))
      spelling = message("{0}{1}", number->isNegative ? "-" : "", number->digits);
    if (!spelling.empty() && !seen.insert(spelling).second)
      use.sema.context.diagnostics
          .warning(literal.loc, "the key {0} is here twice, which stops the program", spelling)
          .note(key->loc, "this is the second");
  }
}

void adviseOnCast(const TreeBuilder& use, const CastExpr& cast) {
  TypeContext& types = use.types;
  Type from = cast.operand->type, to = cast.target;
  if (!isAdvised(use) || from->hasError() || to->hasError()) return;
  Diagnostics& diagnostics = use.sema.context.diagnostics;
  if (types.optionalWrapped(from) == to) {
    diagnostics.warning(cast.loc, "this cast only looks inside the optional '{0}'; {1}", from,
                        cast.castKind == CastKind::Is       ? "write '!= nil'"
                        : cast.castKind == CastKind::Forced ? "write '!'"
                                                            : "remove it");
    return;
  }
  bool isUpcast = from->nominal() && to->nominal() && types.asInstanceOf(from, *to->nominal()) == to;
  const auto* existential = dyn_cast<ExistentialType>(to);
  bool isErasure = existential && from->nominal() && !types.optionalWrapped(from) &&
                   existential->children.empty() && !existential->isClassBound &&
                   llvm::all_of(existential->protocols, [&](NominalDecl* each) {
                     return use.sema.signatureOf(use.site.decl).conforms(from, *each);
                   });
  if (from == to || isUpcast || isErasure) {
    if (cast.castKind == CastKind::Is)
      diagnostics.warning(cast.loc, "'is' test is always true");
    else
      diagnostics.warning(cast.loc, "{0} cast from '{1}' to '{2}' always succeeds",
                          cast.castKind == CastKind::Forced ? "forced" : "conditional", from, to);
    return;
  }
  auto isPlain = [&](Type type) {
    return type->nominal() && type->children.empty() && !types.is(type, Known::AnyHashable) &&
           use.sema.lookupMember(*type->nominal(), use.sema.context.name("_bridge")).empty();
  };
  if (isPlain(from) && isPlain(to) && !types.asInstanceOf(to, *from->nominal()))
    diagnostics.warning(cast.loc, "this cast always fails, since '{0}' and '{1}' are unrelated", from, to);
}

static const Expr* operandOf(const Expr* value, Conversion wanted) {
  const auto* conversion = dyn_cast<ConversionExpr>(value);
  return conversion && conversion->conversion == wanted ? conversion->operand : nullptr;
}

void adviseOnCall(const TreeBuilder& use, const InvokeExpr& call) {
  if (!isAdvised(use) || !isInLibrary(*call.callee) || call.arguments.empty()) return;
  Diagnostics& diagnostics = use.sema.context.diagnostics;
  const Expr* first = call.arguments[0];
  if (const Expr* plain = operandOf(first, Conversion::InjectOptional);
      plain && call.callee->name == "??" && !use.types.optionalWrapped(plain->type))
    diagnostics.warning(
        call.loc, "the left of this '?\?' has type '{0}' and is never 'nil', so the right is never used",
        plain->type);

  if (call.callee->name != "appendInterpolation" || call.arguments.size() != 1) return;
  warnOfOptional(use, *first,
                 "this optional is interpolated as 'Optional(...)' or 'nil'; write 'String(describing:)' if "
                 "that is meant");
  if (isa<FunctionType>(first->type))
    diagnostics.warning(first->start,
                        "this interpolates a function, and not its result; add '()' to call it");
}

}  // namespace apus
