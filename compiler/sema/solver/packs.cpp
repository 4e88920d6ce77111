// Parameter packs.
//
// A callee's pack parameter becomes a variable that is bound to a whole pack. Until then, its place in a
// tuple or parameter list is held by a *spread*: an expansion whose pattern and shape are that variable.
// Lengths are settled first, by mirroring the list on the other side; then the elements are ordinary types.

#include "sema/solver/solver.h"

namespace apus {

static bool isSpread(Type type) {
  const auto* expansion = dyn_cast<PackExpansionType>(type);
  return expansion && isa<VariableType>(expansion->shape());
}

bool hasPackParams(const GenericSignature& signature) { return llvm::any_of(signature.params, isPackParam); }

Type Solver::spliced(Type type) const {
  if (isSpread(type)) {
    Type pack = head(type->children[0]);
    return isa<VariableType>(pack) ? types.packExpansion(pack, pack) : pack;
  }
  if (!isa<TupleType, FunctionType, PackType>(type)) return type;
  auto children = llvm::map_to_vector(type->children,
                                      [&](Type child) { return isSpread(child) ? spliced(child) : child; });
  if (isa<PackType>(type) && children.size() == 1 && isSpread(children[0])) return children[0]->children[0];
  return type->children.equals(children) ? type : head(types.withChildren(type, children));
}

Type Solver::mirrored(ArrayRef<Type> elements) {
  return types.pack(llvm::map_to_vector(elements, [&](Type element) {
    const auto* expansion = dyn_cast<PackExpansionType>(head(element));
    return expansion ? types.packExpansion(fresh(), expansion->shape()) : fresh();
  }));
}

/// What a list of `type`'s kind would hold. A pack of one element makes a tuple that is just that element.
static ArrayRef<Type> elementsOf(const Type& type, TypeKind kind) {
  if (const auto* function = dyn_cast<FunctionType>(type); function && kind == TypeKind::Function)
    return function->params();
  return type->kind == kind ? type->children : ArrayRef(type);
}

bool Solver::hasSpread(Type type) {
  return type->contains(TypeKind::PackExpansion) && isa<TupleType, FunctionType, PackType>(type) &&
         llvm::any_of(type->children, isSpread);
}

Solver::Result Solver::alignLengths(Type a, Type b) {
  if (!hasSpread(a)) std::swap(a, b);
  if (isa<FunctionType>(a) && !isa<FunctionType>(b)) return Result::Failed;
  ArrayRef<Type> open = elementsOf(a, a->kind), other = elementsOf(b, a->kind);
  auto before = static_cast<size_t>(llvm::find_if(open, isSpread) - open.begin());
  if (llvm::count_if(open, isSpread) > 1 || llvm::any_of(other, isSpread)) return Result::Stuck;
  if (other.size() + 1 < open.size()) return Result::Failed;
  return solvedIf(
      bind(open[before]->children[0], mirrored(other.slice(before, other.size() + 1 - open.size()))));
}

bool Solver::unifyLists(Type a, Type b) {
  Result result = alignLengths(a, b);
  if (result == Result::Stuck) pending.push_back({ConstraintKind::SameElements, a, b, expressionBeingSolved});
  return result == Result::Stuck || (result == Result::Solved && unify(a, b));
}

Type Solver::openExpansion(const PackExpansionType& expansion, Substitutions substitutions, Expr* anchor) {
  Type pack = expansion.pattern() == expansion.shape()
                  ? head(substitutions[cast<GenericParamType>(expansion.shape())->index])
                  : fresh();
  if (expansion.pattern() != expansion.shape())
    addForEach({.pattern = &expansion}, substitutions, pack, anchor, nullptr);
  pack = head(pack);
  return isa<VariableType>(pack) ? types.packExpansion(pack, pack) : pack;
}

void Solver::addForEach(Repetition repetition, Substitutions substitutions, Type result, Expr* anchor,
                        Decl* by) {
  // The metatypes only keep the packs apart.
  auto held = llvm::map_to_vector(substitutions, [&](Type each) { return types.metatype(each); });
  add({.kind = ConstraintKind::ForEach,
       .first = types.pack(held),
       .second = result,
       .anchor = anchor,
       .requiredBy = by,
       .repetition = scratch.make<Repetition>(repetition)});
}

Solver::Result Solver::simplifyForEach(const Constraint& constraint) {
  const auto& [pattern, requirement] = *constraint.repetition;
  auto substitutions =
      llvm::map_to_vector(constraint.first->children, [&](Type held) { return head(held->children[0]); });
  llvm::SmallSetVector<unsigned, 2> indices;
  for (Type part :
       pattern ? pattern->children : ArrayRef<Type>(scratch.list({requirement.subject, requirement.other})))
    if (part)
      forEachFreePack(part, [&](Type param) { indices.insert(cast<GenericParamType>(param)->index); });
  auto packs = llvm::map_to_vector(indices, [&](unsigned index) { return substitutions[index]; });
  if (pattern) packs.push_back(head(constraint.second));

  const auto* settled =
      llvm::find_if(packs, [&](Type pack) { return isa<PackType>(pack) && !hasSpread(pack); });
  if (settled == packs.end()) return Result::Stuck;
  Type model = *settled;
  for (Type& pack : packs) {
    if (!unify(pack, mirrored(model->children))) return Result::Failed;
    pack = head(pack);
    if (!isa<PackType>(pack) || hasSpread(pack)) return Result::Stuck;
  }
  for (size_t position = 0; position < model->children.size(); ++position) {
    auto elementOf = [&](Type pack) {
      Type element = pack->children[position];
      return isa<PackExpansionType>(element) ? cast<PackExpansionType>(element)->pattern() : element;
    };
    SaveAndRestore outer(currentElements, {});
    for (auto [index, pack] : llvm::zip(indices, packs)) currentElements.emplace_back(index, elementOf(pack));
    if (pattern)
      addEquality(open(pattern->pattern(), substitutions, constraint.anchor), elementOf(packs.back()),
                  constraint);
    else if (requirement.kind != RequirementKind::SameShape)
      requireOne(requirement, substitutions, constraint.anchor, constraint.requiredBy);
  }
  return Result::Solved;
}

void Solver::matchPackArguments(const FunctionType& declared, const Call& call, const ArgumentMatch& match,
                                Substitutions substitutions) {
  for (auto [index, param] : llvm::enumerate(declared.params())) {
    if (!isa<PackExpansionType>(param)) continue;
    SmallVector<Type, 4> given;
    for (ArgumentSpan span : match)
      if (span.param == index) given.push_back(call.types[span.first]);
    addEquality(substitutions[cast<GenericParamType>(cast<PackExpansionType>(param)->shape())->index],
                mirrored(given),
                {.kind = ConstraintKind::Convert, .anchor = call.expr, .purpose = Purpose::Argument});
  }
}

}  // namespace apus
