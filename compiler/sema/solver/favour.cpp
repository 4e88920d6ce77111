#include "sema/solver/favour.h"

#include "sema/concurrency/sendable.h"
#include "sema/decls/type_resolver.h"

namespace apus {

static bool mayEscape(Solver& solver, Expr& value) {
  const Choice* named = solver.choiceFor(value);
  auto* param = named ? dyn_cast<ParamDecl>(named->decl) : nullptr;
  return !isa<ClosureExpr>(value) && (!param || hasAttribute(param->typeRepr, "escaping"));
}

static Favour favourOf(TypeContext& types, Solver& solver, Expr& value, Type argument, Type param,
                       ParamFlags flags) {
  auto favouredIf = [](bool holds) { return holds ? Favour::Favoured : Favour::PassedOver; };
  bool isBare = isa<GenericParamType>(param);
  if (!value.type && isa<ArrayLiteralExpr, DictionaryLiteralExpr>(value))
    return isBare || param->nominal() || !param->contains(TypeKind::GenericParam)
               ? favouredIf(!flags.isVariadic && types.is(param, defaultTypeOf(value)))
               : Favour::Neutral;
  if (argument->contains(TypeKind::Variable)) return Favour::Neutral;
  if (param->contains(TypeKind::GenericParam)) return isBare ? Favour::Favoured : Favour::Neutral;
  if (flags.isVariadic || (flags.isNonEscaping && !flags.isAutoclosure && mayEscape(solver, value)))
    return Favour::PassedOver;
  bool isWrapping =
      isa<MetatypeType>(param) || solver.isCollection(param) || types.is(param, Known::AnyHashable);
  return favouredIf(argument == param || !isWrapping);
}

Favour favourOf(Sema& sema, Solver& solver, Decl& decl, const Call& call) {
  bool isCounted = !call.isOperator && !isInLibrary(decl) &&
                   (isa<SubscriptDecl>(decl) || (isa<FuncDecl>(decl) && !decl.isMember()));
  const auto* type = isCounted ? dyn_cast<FunctionType>(sema.typeOf(decl)) : nullptr;
  std::optional<ArgumentMatch> match =
      type ? matchArguments(shapesOf(sema, decl, call.arguments), call.arguments) : std::nullopt;
  if (!match || decl.attribute("_disfavoredOverload")) return Favour::Neutral;
  SmallVector<Favour, 4> favours{Favour::Neutral};
  for (ArgumentSpan span : *match)
    for (unsigned position = span.first; position < span.first + span.count; ++position)
      favours.push_back(favourOf(sema.types, solver, *withoutParens(call.arguments[position].value),
                                 solver.resolve(call.types[position]), type->params()[span.param],
                                 type->flags[span.param]));
  return llvm::is_contained(favours, Favour::PassedOver) ? Favour::PassedOver : *llvm::max_element(favours);
}

Type loneArgumentOf(Sema& sema, Solver& solver, const Call& call) {
  if (call.arguments.size() != 1 || call.arguments[0].label) return nullptr;
  Expr* value = withoutParens(call.arguments[0].value);
  if (!value->type && isa<IntegerLiteralExpr, FloatLiteralExpr, StringLiteralExpr, BooleanLiteralExpr>(value))
    return sema.types.known(defaultTypeOf(*value));
  Type type = solver.resolve(call.types[0]);
  return type->nominal() ? type : nullptr;
}

bool takesExactly(Sema& sema, Decl& decl, Type type) {
  ArrayRef<ParamDecl*> params = paramsOf(decl);
  return params.size() == 1 && !params[0]->isVariadic && sema.typeOf(*params[0]) == type;
}

Fit fitOf(Sema& sema, Solver& solver, const GenericSignature& where, const Choice& choice) {
  if (isInLibrary(*choice.decl)) return {};
  Type arguments = solver.resolve(sema.types.tuple(choice.substitutions));
  if (arguments->contains(TypeKind::Variable)) return {};
  auto substitutions =
      llvm::map_to_vector(choice.substitutions, [&](Type each) { return solver.resolve(each); });
  int met = 0, unmet = 0;
  for (const Requirement& each : sema.signatureOf(choice.decl).requirements)
    if (each.protocol == sema.known(Known::Sendable))
      ++(isSendable(sema, where, where.reduce(sema.types.substitute(each.subject, substitutions))) ? met
                                                                                                   : unmet);
  return {-unmet, met, anyWithin(arguments, [&](Type part) { return sema.types.is(part, Known::Never); })};
}

}  // namespace apus
