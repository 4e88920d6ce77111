// Turns an expression into constraints.

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"
#include "sema/solver/solver.h"

namespace apus {

Expr* withoutParens(Expr* expr) {
  while (auto* paren = dyn_cast<ParenExpr>(expr)) expr = paren->operand;
  return expr;
}

Expr* withoutMarks(Expr* expr) {
  while (isa<ParenExpr, TryExpr, MarkedExpr>(expr)) expr = cast<UnaryExpr>(expr)->operand;
  return expr;
}

Expr* calleeOf(const CallExpr& call) { return withoutParens(call.callee); }

/// Whether `next` stays in the character that `previous` is part of.
static bool continuesCharacter(uint32_t previous, uint32_t next, size_t position) {
  auto isWithin = [](uint32_t scalar, uint32_t low, uint32_t high) {
    return scalar >= low && scalar <= high;
  };
  if (previous == '\r') return next == '\n';
  if (next < 0x300) return false;
  if (isWithin(next, 0x1F1E6, 0x1F1FF)) return position == 1 && isWithin(previous, 0x1F1E6, 0x1F1FF);
  bool isJoined = previous == 0x200D || next == 0x200D;
  bool isModifier = isWithin(next, 0x1F3FB, 0x1F3FF) || isWithin(next, 0xE0020, 0xE007F);
  bool isSyllablePart = isWithin(next, 0x1160, 0x11FF) || isWithin(next, 0x900, 0xDFF);
  std::string bytes;
  llvm::convertUTF32ToUTF8String(ArrayRef<llvm::UTF32>(next), bytes);
  return isJoined || isModifier || isSyllablePart || llvm::sys::unicode::columnWidthUTF8(bytes) == 0;
}

static Known stringProtocolOf(StringRef text) {
  size_t count = 0;
  llvm::UTF32 previous = 0;
  for (const llvm::UTF8* next = text.bytes_begin(); next != text.bytes_end(); ++count) {
    llvm::UTF32 scalar = 0;
    if (llvm::convertUTF8Sequence(&next, text.bytes_end(), &scalar, llvm::strictConversion) !=
            llvm::conversionOK ||
        (count != 0 && !continuesCharacter(previous, scalar, count)))
      return Known::ExpressibleByStringLiteral;
    previous = scalar;
  }
  return count == 0   ? Known::ExpressibleByStringLiteral
         : count == 1 ? Known::ExpressibleByUnicodeScalarLiteral
                      : Known::ExpressibleByExtendedGraphemeClusterLiteral;
}

Known literalProtocolOf(const Expr& literal) {
  switch (literal.kind) {
    case ExprKind::NilLiteral: return Known::ExpressibleByNilLiteral;
    case ExprKind::BooleanLiteral: return Known::ExpressibleByBooleanLiteral;
    case ExprKind::IntegerLiteral: return Known::ExpressibleByIntegerLiteral;
    case ExprKind::FloatLiteral: return Known::ExpressibleByFloatLiteral;
    case ExprKind::InterpolatedString: return Known::ExpressibleByStringInterpolation;
    case ExprKind::ArrayLiteral: return Known::ExpressibleByArrayLiteral;
    case ExprKind::DictionaryLiteral: return Known::ExpressibleByDictionaryLiteral;
    default: return stringProtocolOf(cast<StringLiteralExpr>(literal).value);
  }
}

MemberExpr* implicitRootOf(Expr* expr) {
  while (!expr->type) {
    if (auto* member = dyn_cast<MemberExpr>(expr)) {
      if (!member->base) return member;
      expr = member->base;
    } else if (auto* call = dyn_cast<CallExpr>(expr)) {
      expr = call->callee;
    } else if (auto* subscript = dyn_cast<SubscriptExpr>(expr)) {
      expr = subscript->base;
    } else if (isa<ForceExpr, BindOptionalExpr, OptionalChainExpr>(expr)) {
      expr = cast<UnaryExpr>(expr)->operand;
    } else {
      break;
    }
  }
  return nullptr;
}

Type Solver::generate(Expr& expr) {
  // The indices of a dynamic member's subscript are met twice.
  Type type = expr.type ? expr.type : exprTypes.lookup(&expr);
  if (!type) {
    MemberExpr* root = implicitRootOf(&expr);
    if (root && !implicitBases.contains(root)) return generateImplicitMemberChain(expr, *root);
    type = generateUncached(expr);
  }
  sawReportedError |= type->hasError() && !hasHoles;
  return exprTypes[&expr] = type;
}

/// The context gives the chain its type, which is both where `root` is looked up and what the chain must
/// give.
Type Solver::generateImplicitMemberChain(Expr& chain, MemberExpr& root) {
  Type base = implicitBases[&root] = fresh(Origin::ImplicitMember, &root);
  Type result = generate(chain);
  if (isa<OptionalChainExpr>(chain)) base = types.optional(base);
  add({ConstraintKind::Convert, result, base, &chain});
  return base;
}

void Solver::addConversion(Expr& value, Type to, Purpose purpose) {
  add({ConstraintKind::Convert, generate(value), to, &value, purpose});
}

Type Solver::derive(ConstraintKind kind, Type from, Expr& anchor) {
  Type result = fresh();
  add({kind, from, result, &anchor});
  return result;
}

Type Solver::generateLiteral(Expr& literal) {
  Type type = fresh(Origin::Literal, &literal);
  pending.push_back({ConstraintKind::Literal, type, nullptr, &literal});
  return type;
}

Type Solver::generateCollection(Expr& literal, ArrayRef<Expr*> elements, unsigned columns) {
  SmallVector<Type, 2> columnTypes;
  // Literals of one kind have no reason to fall back to `Any`.
  bool isUniform = columns == 1 && !elements.empty() && llvm::all_of(elements, [&](Expr* each) {
                     return each->kind == elements[0]->kind &&
                            isa<IntegerLiteralExpr, FloatLiteralExpr, StringLiteralExpr>(each);
                   });
  while (columnTypes.size() < columns)
    columnTypes.push_back(isUniform ? fresh() : fresh(Origin::Element, &literal));
  for (auto [index, element] : llvm::enumerate(elements))
    addConversion(*element, columnTypes[index % columns], Purpose::Element);
  for (Expr* element : elements)
    if (MemberExpr* root = columns == 1 ? implicitRootOf(element) : nullptr) neighbours[root] = elements;
  Type type = generateLiteral(literal);
  pending.back().second = types.tuple(columnTypes);
  return type;
}

const Call* Solver::makeCall(Expr& expr, ArrayRef<Argument> arguments) {
  SmallVector<Type, 4> argumentTypes;
  for (const Argument& argument : arguments) argumentTypes.push_back(generate(*argument.value));
  auto* name = isa<CallExpr>(expr) ? dyn_cast<NameExpr>(cast<CallExpr>(expr).callee) : nullptr;
  return scratch.make<Call>(Call{&expr, arguments, scratch.copy(argumentTypes), name && name->fixity});
}

Type Solver::withFreshArguments(Known known, Origin origin, Expr& anchor) {
  NominalDecl& nominal = *sema.known(known);
  SmallVector<Type, 2> arguments;
  while (arguments.size() < nominal.genericParams.size())
    arguments.push_back(fresh(origin, origin == Origin::Plain ? nullptr : &anchor));
  return types.nominal(nominal, arguments);
}

Type Solver::withFreshArguments(NominalDecl& nominal) {
  return types.nominal(nominal,
                       llvm::map_to_vector(sema.signatureOf(&nominal).params, [&](Type) { return fresh(); }));
}

/// Nothing but its default can decide the type of a literal whose member is used.
Type Solver::generateBase(Expr& base, Name member) {
  Type type = generate(base);
  if (Variable* variable = unbound(type);
      variable && variable->origin == Origin::Literal && !isa<NilLiteralExpr>(variable->expr)) {
    Known known = defaultTypeOf(*variable->expr);
    auto hasMember = [&](Known each) { return !sema.lookupMember(*sema.known(each), member).empty(); };
    if (known == Known::Int && member && !hasMember(known) && hasMember(Known::Double)) known = Known::Double;
    unify(type, withFreshArguments(known, Origin::Plain, base));
  }
  return type;
}

/// Whether an operator's result has the type of its operands, by convention.
bool Solver::isArithmetic(StringRef name) {
  name.consume_front("&");
  return name.empty() || name == "<<" || name == ">>" ||
         (name.size() == 1 && StringRef("+-*/%|^~").contains(name));
}

bool Solver::isLiteral(Type type) {
  Variable* variable = unbound(type);
  return variable && (variable->origin == Origin::Literal || variable->origin == Origin::LiteralArithmetic);
}

size_t typeGivingOperands(const CallExpr& operation) {
  StringRef name = cast<NameExpr>(calleeOf(operation))->use.name.text();
  name.consume_front("&");
  return name == "<<" || name == ">>" ? 1 : operation.arguments.size();
}

Type Solver::generateReference(Expr& reference, Expr* callExpr, ArrayRef<Argument> arguments) {
  Constraint constraint{.kind = ConstraintKind::Reference, .anchor = &reference};
  if (auto* name = dyn_cast<NameExpr>(&reference)) {
    constraint.name = name->use.name;
  } else if (auto* member = dyn_cast<MemberExpr>(&reference)) {
    constraint.name = member->use.name;
    constraint.first =
        member->base ? generateBase(*member->base, member->use.name) : types.metatype(implicitBases[member]);
  } else {
    constraint.name = sema.context.name("subscript");
    constraint.first = generateBase(*cast<SubscriptExpr>(reference).base);
  }
  if (isAwaiting) awaited.insert(&reference);
  if (callExpr) constraint.call = makeCall(*callExpr, arguments);

  // What only has a literal's type, as `&1` and `nil.self` do, is none.
  auto isLiteralOperand = [&](const Argument& operand) {
    Type type = exprTypes.lookup(operand.value);
    return isLiteral(type) && unbound(type)->expr == withoutMarks(operand.value);
  };
  bool isLiteralArithmetic =
      constraint.call && constraint.call->isOperator && isArithmetic(constraint.name.text()) &&
      llvm::all_of(arguments.take_front(typeGivingOperands(*cast<CallExpr>(callExpr))), isLiteralOperand);
  constraint.second = isLiteralArithmetic ? fresh(Origin::LiteralArithmetic, callExpr) : fresh();
  add(constraint);
  return constraint.second;
}

Type Solver::generateCall(CallExpr& expr) {
  Expr& callee = *calleeOf(expr);
  if (!callee.type && isa<NameExpr, MemberExpr>(callee))
    return generateReference(callee, &expr, expr.arguments);
  Type function = generate(callee);
  const Call* call = makeCall(expr, expr.arguments);
  Type result = fresh();
  add({.kind = ConstraintKind::Apply, .first = function, .second = result, .anchor = &expr, .call = call});
  return result;
}

Type Solver::generateCast(CastExpr& expr) {
  Type target = openPlaceholders(expr.target, &expr);
  parts[&expr] = scratch.list({target});
  sawReportedError |= target->hasError();
  if (expr.castKind == CastKind::Coerce) {
    addConversion(*expr.operand, target, Purpose::Coercion);
    return target;
  }
  Type source = generate(*expr.operand);
  if (target != expr.target) add({ConstraintKind::Cast, source, target, &expr});
  if (expr.castKind == CastKind::Is) return types.known(Known::Bool);
  return expr.castKind == CastKind::Forced ? target : types.optional(target);
}

Type Solver::generateUncached(Expr& expr) {
  switch (expr.kind) {
    case ExprKind::NilLiteral:
    case ExprKind::BooleanLiteral:
    case ExprKind::IntegerLiteral:
    case ExprKind::FloatLiteral:
    case ExprKind::StringLiteral:
    case ExprKind::InterpolatedString: return generateLiteral(expr);
    case ExprKind::ArrayLiteral: return generateCollection(expr, cast<ArrayLiteralExpr>(expr).elements, 1);
    case ExprKind::DictionaryLiteral:
      return generateCollection(expr, cast<DictionaryLiteralExpr>(expr).keysAndValues, 2);
    case ExprKind::Name:
    case ExprKind::Member: return generateReference(expr, nullptr, {});
    case ExprKind::Subscript: return generateReference(expr, &expr, cast<SubscriptExpr>(expr).arguments);
    case ExprKind::Call: return generateCall(cast<CallExpr>(expr));
    case ExprKind::Closure: return generateClosure(cast<ClosureExpr>(expr));
    case ExprKind::KeyPath: return generateKeyPath(cast<KeyPathExpr>(expr));
    case ExprKind::Cast: return generateCast(cast<CastExpr>(expr));

    case ExprKind::Repeat: {
      SaveAndRestore inside(site.isInExpansion, true);
      Type pattern = generate(*cast<UnaryExpr>(expr).operand);
      return types.packExpansion(pattern, sema.bodyCaches().expansions[&expr].shape);
    }

    case ExprKind::Discard: return fresh();
    case ExprKind::Statement: {
      Type type = fresh(Origin::Plain, &expr);
      pending.push_back({ConstraintKind::Statement, type, nullptr, &expr});
      return type;
    }
    case ExprKind::Type: return types.metatype(openPlaceholders(cast<TypeExpr>(expr).instance, &expr));
    case ExprKind::InOut: written.insert(cast<UnaryExpr>(expr).operand); [[fallthrough]];
    case ExprKind::Paren: return generate(*cast<UnaryExpr>(expr).operand);
    case ExprKind::Marked: {
      SaveAndRestore awaiting(isAwaiting, isAwaiting || cast<MarkedExpr>(expr).marker == Marker::Await);
      return generate(*cast<UnaryExpr>(expr).operand);
    }
    case ExprKind::Force:
    case ExprKind::BindOptional:
      return derive(ConstraintKind::Unwrap, generate(*cast<UnaryExpr>(expr).operand), expr);
    case ExprKind::OptionalChain:
      return derive(ConstraintKind::Flatten, generate(*cast<UnaryExpr>(expr).operand), expr);
    case ExprKind::DynamicType: {
      Type result = fresh();
      add({ConstraintKind::Reference, generateBase(*cast<UnaryExpr>(expr).operand), result, &expr});
      return result;
    }
    case ExprKind::Try: {
      Type operand = generate(*cast<TryExpr>(expr).operand);
      return cast<TryExpr>(expr).tryKind == TryKind::Optional ? derive(ConstraintKind::Flatten, operand, expr)
                                                              : operand;
    }
    case ExprKind::Tuple: {
      SmallVector<Type, 4> elements;
      SmallVector<Name, 4> labels;
      for (Argument& element : cast<TupleExpr>(expr).elements) {
        elements.push_back(generate(*element.value));
        labels.push_back(element.label);
      }
      return types.tuple(elements, labels);
    }
    case ExprKind::Assign: {
      auto& assign = cast<AssignExpr>(expr);
      written.insert(assign.target);
      Type target = generate(*assign.target);
      if (isa<DiscardExpr>(assign.target))
        unify(target, generate(*assign.value));
      else
        addConversion(*assign.value, target, Purpose::Assignment);
      return types.voidType();
    }
    case ExprKind::Ternary: {
      auto& ternary = cast<TernaryExpr>(expr);
      addConversion(*ternary.condition, types.known(Known::Bool), Purpose::Condition);
      Type result = fresh(Origin::Plain, &expr);
      addConversion(*ternary.thenValue, result, Purpose::Branch);
      addConversion(*ternary.elseValue, result, Purpose::Branch);
      return result;
    }
    default: return types.error();
  }
}

}  // namespace apus
