// Key paths, whose class follows from their components, and which may stand for functions.
#include "sema/solver/solver.h"

namespace apus {

Expr** previousComponent(Expr& component) {
  if (auto* member = dyn_cast<MemberExpr>(&component)) return member->base ? &member->base : nullptr;
  if (auto* subscript = dyn_cast<SubscriptExpr>(&component)) return &subscript->base;
  auto* unary = dyn_cast<UnaryExpr>(&component);
  return unary ? &unary->operand : nullptr;
}

SmallVector<Expr*, 4> componentsOf(Expr& path) {
  SmallVector<Expr*, 4> components{&path};
  while (Expr** previous = previousComponent(*components.back())) components.push_back(*previous);
  return components;
}

Type Solver::generateKeyPath(KeyPathExpr& keyPath) {
  Expr* root = componentsOf(*keyPath.path).back();
  Type written = keyPath.rootType;
  Type rootType = exprTypes[root] = written ? openPlaceholders(written, &keyPath) : fresh();
  ArrayRef<Type> own = scratch.list({rootType, generate(*keyPath.path)});
  parts[&keyPath] = own;
  Type type = fresh(Origin::KeyPath, &keyPath);
  pending.push_back({ConstraintKind::Closure, type, types.tuple(own), &keyPath});
  return type;
}

Solver::Result Solver::convertKeyPath(KeyPathExpr& keyPath, Type to) {
  ArrayRef<Type> own = parts[&keyPath];
  if (const auto* function = dyn_cast<FunctionType>(to)) {
    if (function->params().size() != 1) return Result::Failed;
    ++score[Cost::FunctionConversion];
    Type value = own[1];
    if (excused.contains(keyPath.path)) {
      value = fresh();
      add({ConstraintKind::Convert, own[1], value, keyPath.path, Purpose::ClosureResult});
    }
    return solvedIf((keyPath.rootType || unify(own[0], function->params()[0])) &&
                    unify(exprTypes[&keyPath],
                          types.function(own[0], ParamFlags{.isInOut = function->flags[0].isInOut}, value)));
  }
  // As in `KeyPath<Root, Value> & Sendable`.
  if (const auto* existential = dyn_cast<ExistentialType>(to); existential && existential->superclass())
    to = existential->superclass();
  if (!to->nominal() || types.is(to, Known::AnyHashable)) return Result::Stuck;
  if (!instanceOf(to, *sema.known(Known::AnyKeyPath))) return Result::Failed;
  for (auto [part, wanted] : llvm::zip(own, to->children))
    if (!unify(part, wanted)) return Result::Failed;
  return Result::Stuck;
}

bool Solver::isPathSolved(Expr& path) {
  for (Expr* component : componentsOf(path)) {
    auto isAbout = [&](const Constraint& constraint) {
      return constraint.kind == ConstraintKind::Reference && constraint.anchor == component;
    };
    if (llvm::any_of(pending, isAbout)) return false;
  }
  return true;
}

Known Solver::keyPathClassOf(Expr& path, Expr* start, bool isStaticType) {
  if (isa<OptionalChainExpr>(path)) return Known::KeyPath;
  for (Expr* component : componentsOf(path)) {
    if (component == start) break;
    const Choice* dynamic = choiceFor(*component, ChoiceKind::DynamicMember);
    const Choice* choice = choiceFor(dynamic ? *dynamic->substitute : *component);
    if (!choice) continue;
    auto* storage = dyn_cast<StorageDecl>(choice->decl);
    if (!storage || !sema.isSettable(*storage)) return Known::KeyPath;
    if ((isStaticType || storage->file->module != site.file->module) &&
        !sema.isSetterAccessible(*storage, site))
      return Known::KeyPath;
    if (!sema.isSetterMutating(*storage)) return Known::ReferenceWritableKeyPath;
  }
  return Known::WritableKeyPath;
}

bool Solver::shapeKeyPath(KeyPathExpr& keyPath) {
  addEquality(exprTypes[&keyPath],
              types.known(keyPathClassOf(*keyPath.path, nullptr, /*isStaticType=*/true), parts[&keyPath]),
              {.kind = ConstraintKind::Closure, .anchor = &keyPath});
  return !hasFailed;
}

}  // namespace apus
