// Says why no declaration of a name takes the arguments of a call or operator.

#include <set>

#include "sema/solver/failure_reporter.h"
#include "sema/solver/mismatches.h"

namespace apus {

/// How many labels would have to be added, removed or changed for `arguments` to fit `decl`.
static size_t labelDistance(Decl& decl, ArrayRef<Argument> arguments) {
  SmallVector<Name, 4> given;
  for (const Argument& argument : arguments) given.push_back(argument.label);
  size_t missing = 0;
  for (ParamDecl* param : paramsOf(decl)) {
    auto* found = llvm::find_if(
        given, [&](Name label) { return label == param->label || isMisspelling(label, param->label); });
    if (found != given.end())
      given.erase(found);
    else
      missing += !param->defaultValue && !param->isVariadic;
    if (param->isVariadic) llvm::erase(given, Name());
  }
  return std::max(missing, given.size()) * 2 + (missing != given.size());
}

void FailureReporter::reportWrongArguments(const Failure& failed) {
  Diagnostics& diagnostics = sema.context.diagnostics;
  const Constraint& constraint = failed.constraint;
  Expr& anchor = *constraint.anchor;
  if (constraint.kind == ConstraintKind::Apply) {
    auto* member = isa<CallExpr>(anchor) ? dyn_cast<MemberExpr>(calleeOf(cast<CallExpr>(anchor))) : nullptr;
    const auto& type = *cast<FunctionType>(constraint.first);
    if (member && isa_and_nonnull<TypeExpr>(member->base) && type.params().size() == 1 &&
        isa<FunctionType>(type.result()))
      return reportNeedsInstance(diagnostics, member->loc, member->use.name, type.params()[0]);
    return reportArgumentMismatch(sema.context, anchor, solver.shapesFor(type, anchor),
                                  constraint.call->arguments);
  }
  if (!constraint.call) return reportNoOverload(failed);
  ArrayRef<Argument> arguments = constraint.call->arguments;
  Solver::Candidates named = solver.namedCandidates(constraint);
  llvm::erase_if(named, [](const Candidate& each) { return isa<VarDecl>(each.decl); });
  auto distance = [&](const Candidate& each) { return labelDistance(*each.decl, arguments); };
  std::ranges::sort(named, {}, distance);
  if (named.empty() || llvm::any_of(named, [&](const Candidate& each) {
        return distance(each) == distance(named[0]) && fullNameOf(*each.decl) != fullNameOf(*named[0].decl);
      }))
    return reportNoOverload(failed);
  Decl& nearest = *named[0].decl;
  if (isa<EnumCaseDecl>(nearest) && paramsOf(nearest).empty())
    diagnostics.error(anchor.loc, "the case '{0}' holds no values, so it takes no arguments",
                      constraint.name);
  else if (paramsOf(nearest).size() + arguments.size() == 0)
    reportNoOverload(failed);
  else
    reportArgumentMismatch(sema.context, anchor, shapesOf(sema, nearest, arguments), arguments);
}

void FailureReporter::reportOperatorFailure(const Failure& failed) {
  Diagnostics& diagnostics = sema.context.diagnostics;
  const Constraint& reference = failed.constraint;
  SmallVector<Type, 2> operands;
  for (auto [type, argument] : llvm::zip(failed.argumentTypes, reference.call->arguments))
    operands.push_back(completed(type, *argument.value));
  SourceLoc loc = reference.anchor->loc;
  for (auto [index, argument] : llvm::enumerate(reference.call->arguments)) {
    auto* member = dyn_cast<MemberExpr>(argument.value);
    Type other = operands[operands.size() - 1 - index];
    if (member && !member->base && (other->nominal() || isa<ExistentialType>(other)) &&
        !types.optionalWrapped(other) && solver.lookupMembers(other, member->use.name).empty())
      return reportMissingMember({.kind = ConstraintKind::Reference,
                                  .first = types.metatype(other),
                                  .anchor = member,
                                  .name = member->use.name});
    if (member && !member->base && !types.optionalWrapped(other) && isa<PlaceholderType>(operands[index]))
      operands[index] = other;
  }
  if (reference.anchor->isImplicit) {
    diagnostics.error(loc, "a pattern of type '{0}' cannot be matched against '{1}'", operands[0],
                      operands[1]);
    return;
  }
  if (llvm::all_of(operands, llvm::IsaPred<PlaceholderType>)) {
    diagnostics.error(loc, "ambiguous use of operator '{0}'; add a type annotation", reference.name);
    return;
  }
  for (auto [index, type] : llvm::enumerate(operands))
    if (operands.size() == 2 && types.optionalWrapped(type) == operands[1 - index])
      return reportConversionFailure(sema, *reference.call->arguments[index].value, type, operands[1 - index],
                                     Purpose::Argument);
  Diagnostic& error =
      operands.size() == 1
          ? diagnostics.error(loc, "no '{0}' takes one operand of type '{1}'", reference.name, operands[0])
      : operands[0] == operands[1]
          ? diagnostics.error(loc, "no '{0}' takes two operands of type '{1}'", reference.name, operands[0])
          : diagnostics.error(loc, "no '{0}' takes operands of type '{1}' and '{2}'", reference.name,
                              operands[0], operands[1]);
  auto lacks = [&](Known protocol) {
    return llvm::all_equal(operands) && !operands[0]->contains(TypeKind::Placeholder) &&
           !solver.signature.conforms(operands[0], *sema.known(protocol));
  };
  if ((reference.name == "==" || reference.name == "!=") && lacks(Known::Equatable))
    error.note(loc, "'{0}' does not conform to 'Equatable'", operands[0]);
  else if (reference.name == "%" && isNumber(types, operands[0]) &&
           solver.mayConform(operands[0], *sema.known(Known::ExpressibleByFloatLiteral)))
    error.note(loc, "for floating-point numbers, use 'truncatingRemainder(dividingBy:)'");
  else if (operands.size() == 2 && operands[0] != operands[1] && isNumber(types, operands[0]) &&
           isNumber(types, operands[1]))
    error.note(loc, "numbers are never converted implicitly; convert one side with '{0}(...)' or '{1}(...)'",
               operands[0], operands[1]);
  else if (!isa<PlaceholderType>(reference.second))
    error.note(loc, "the result would have to be of type '{0}'", reference.second);
}

void FailureReporter::reportNoOverload(const Failure& failed) {
  Diagnostics& diagnostics = sema.context.diagnostics;
  const Constraint& reference = failed.constraint;
  ArrayRef<Type> arguments = failed.argumentTypes;
  SourceLoc loc = reference.anchor->loc;
  if (Solver::isOperatorReference(reference) && reference.call) return reportOperatorFailure(failed);
  std::string given;
  for (auto [index, type] : llvm::enumerate(arguments)) {
    Name label = reference.call->arguments[index].label;
    given += message("{0}{1}{2}{3}", index ? ", " : "", label, label ? ": " : "",
                     completed(type, *reference.call->arguments[index].value));
  }
  std::string callee = reference.name == "init" && reference.first && reference.first->isAnyMetatype()
                           ? message("initializer of '{0}'", reference.first->children[0])
                           : message("'{0}'", reference.name);
  Diagnostic& error = reference.call
                          ? diagnostics.error(loc, "no {0} takes arguments of type '({1})'", callee, given)
                          : diagnostics.error(loc, "no {0} fits here", callee);
  if (!isa<PlaceholderType>(reference.second)) error.text += message(" and produces '{0}'", reference.second);
  if (Solver::isOperatorReference(reference)) return;
  SetVector<std::string, SmallVector<std::string>, std::set<std::string>> inLibrary;
  for (const Candidate& candidate : solver.namedCandidates(reference))
    if (!isInLibrary(*candidate.decl))
      error.note(candidate.decl->loc, "found '{0}', of type '{1}'", fullNameOf(*candidate.decl),
                 sema.typeOf(*candidate.decl));
    else if (std::string name = fullNameOf(*candidate.decl);
             name.find("(_") == std::string::npos || name.find("(_:") != std::string::npos)
      inLibrary.insert("'" + name + "'");
  if (failed.problem == Problem::Arguments && !inLibrary.empty())
    error.note(loc, "the library has {0}", llvm::join(inLibrary, ", "));
}

}  // namespace apus
