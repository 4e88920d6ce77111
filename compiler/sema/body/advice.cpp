#include "sema/body/advice.h"

#include "sema/solver/availability.h"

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

void adviseOnCast(const TreeBuilder& use, const CastExpr& cast) {
  TypeContext& types = use.types;
  Type from = cast.operand->type, to = cast.target;
  if (!isAdvised(use) || from->hasError() || to->hasError()) return;
  Diagnostics& diagnostics = use.sema.context.diagnostics;
  bool isUpcast = from->nominal() && to->nominal() && types.asInstanceOf(from, *to->nominal()) == to;
  if (from == to || isUpcast) {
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
  if (!isAdvised(use) || !call.callee->file->module->isLibrary || call.arguments.empty()) return;
  Diagnostics& diagnostics = use.sema.context.diagnostics;
  const Expr* first = call.arguments[0];
  if (const Expr* plain = operandOf(first, Conversion::InjectOptional);
      plain && call.callee->name == "??" && !use.types.optionalWrapped(plain->type))
    diagnostics.warning(
        call.loc, "the left of this '?\?' has type '{0}' and is never 'nil', so the right is never used",
        plain->type);

  // Writing `as Any` or `String(describing:)` says that it is meant.
  auto warnIfOptional = [&](const Expr* value, StringRef text) {
    if (value && use.types.optionalWrapped(value->type))
      diagnostics.warning(value->start, text, value->type)
          .note(value->start, "provide a default value with '?\?' to avoid this warning");
  };
  if (call.callee->name == "appendInterpolation" && call.arguments.size() == 1)
    warnIfOptional(first,
                   "this optional is interpolated as 'Optional(...)' or 'nil'; write 'String(describing:)' "
                   "if that is meant");
  if (const auto* items = call.callee->name == "print" ? dyn_cast<ArrayLiteralExpr>(first) : nullptr)
    for (const Expr* item : items->elements)
      if (item->isImplicit)
        warnIfOptional(operandOf(item, Conversion::Erase),
                       "expression implicitly coerced from '{0}' to 'Any'");
}

}  // namespace apus
