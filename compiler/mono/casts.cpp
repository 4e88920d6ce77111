// `as?` between concrete types. A pair of types has one method; only existentials and classes leave anything
// to decide at run time. The methods that are plain Swift are in library/Swift/Casting.swift.
#include "mono/casts.h"

#include "mono/deep/generalise.h"

namespace apus::mono {
namespace {

enum class Method : uint8_t {
  Fail,
  Convert,   ///< The same bits will do.
  Erase,     ///< The source is known to fit the target existential.
  Downcast,  ///< To a subclass, or to its metatype.
  Dispatch,  ///< Try again with the dynamic type.
  Tuple,
  Library,
};

struct Plan {
  Method method = Method::Fail;
  StringRef function;  ///< For `Library`, with its substitutions.
  SmallVector<Type, 4> substitutions;
};

/// Something about deep types that the code has tested by now.
struct Finding {
  Requirement requirement;
  bool holds = false;
};

class Planner {
 public:
  explicit Planner(Specialiser& specialiser, ArrayRef<Finding> findings = {})
      : specialiser(specialiser), sema(specialiser.sema), types(specialiser.types), findings(findings) {}

  /// The first thing that was taken to hold, though only a running program can tell.
  std::optional<Requirement> question;

  /// Whether any answer has depended on a conformance being absent.
  bool hasMissedConformance = false;

  Plan plan(Type source, Type target) {
    if (source == target) return {Method::Convert};
    if (hidesConstructor(source) || hidesConstructor(target))
      return library("_castOnceRefined", {source, target});
    if (isSame(source, target)) return {Method::Convert};
    if (isa<ExistentialType>(target) && cast<ExistentialType>(target)->isAny()) return {Method::Erase};
    // Only these can hide a `nil`, which an optional target has to see.
    if (isa<ExistentialType>(source) && !isClassExistential(source)) return {Method::Dispatch};
    if (isAnyObject(source) && types.optionalWrapped(target)) return {Method::Dispatch};
    if (types.optionalWrapped(source)) return fromOptional(source, target);
    if (Type wrapped = types.optionalWrapped(target)) {
      if (types.is(source, Known::AnyHashable)) return library("_castAnyHashableToOptional", wrapped);
      if (isBoxedValue(source)) return library("_castSwiftValueToOptional", wrapped);
      return canSucceed(source, wrapped) ? library("_castToOptional", {source, wrapped}) : Plan{};
    }
    if (isa<ExistentialType>(source)) return {Method::Dispatch};
    if (isa<ExistentialType>(target) && fits(source, target)) return {Method::Erase};
    if (isAnyObject(target)) return library("_castToAnyObject", {source});
    if (isBoxedValue(source)) return library("_castFromSwiftValue", {target});
    if (types.is(source, Known::AnyHashable)) return library("_castFromAnyHashable", {target});
    if (types.is(target, Known::AnyHashable) && isHashable(source))
      return library("_castToAnyHashable", {source});
    if (source->isAnyMetatype()) return fromMetatype(source, target);
    if (Plan byClass = isClass(source) ? fromClass(source, target) : Plan{}; byClass.method != Method::Fail)
      return byClass;
    if (castsFromValues(sema, target)) return library("_castFromValue", {source, target});
    if (isClass(source))
      return isClass(target) || target->isAnyExistential() ? Plan{} : toValue(source, target);
    if (source->kind != target->kind) return {};
    if (isa<TupleType>(source)) return betweenTuples(cast<TupleType>(source), cast<TupleType>(target));
    if (isa<FunctionType>(source))
      return betweenFunctions(cast<FunctionType>(source), cast<FunctionType>(target));
    return betweenCollections(source, target);
  }

  /// Whether a `dynamicType` in a `receiver` needs a case when cast to `target`.
  bool accepts(Type receiver, Type dynamicType, Type target) {
    Method method =
        plan(receiver->isAnyMetatype() ? types.metatype(dynamicType) : dynamicType, target).method;
    bool isExact = !isa<ExistentialType>(receiver) || isClassExistential(receiver);
    return method != Method::Fail && !(isExact && (method == Method::Dispatch || method == Method::Downcast));
  }

 private:
  static Plan library(StringRef function, ArrayRef<Type> substitutions) {
    return {Method::Library, function, {substitutions.begin(), substitutions.end()}};
  }

  bool canSucceed(Type source, Type target) {
    SaveAndRestore unasked(question);
    return plan(source, target).method != Method::Fail;
  }

  bool hidesConstructor(Type type) {
    return specialiser.isVariable(isa<MetatypeType>(type) ? type->children[0] : type);
  }

  bool holds(const Requirement& requirement) {
    if (std::optional<bool> verdict = specialiser.deep->decide(requirement)) return *verdict;
    for (const Finding& finding : findings)
      if (finding.requirement == requirement) return finding.holds;
    if (!question) question = requirement;
    return true;
  }

  bool isSame(Type first, Type second) {
    if (first == second || !specialiser.deep || !first) return first == second;
    return holds({RequirementKind::SameType, first, nullptr, second});
  }

  bool conforms(Type type, NominalDecl& protocol) {
    if (specialiser.mentionsDeep(type)) return holds({RequirementKind::Conformance, type, &protocol});
    if (protocol.attribute("_marker") || sema.signatureOf(nullptr).conforms(type, protocol)) return true;
    hasMissedConformance |= protocol.access >= Access::Public;
    return false;
  }

  bool isHashable(Type type) { return conforms(type, *sema.known(Known::Hashable)); }
  bool inherits(Type type, Type base) { return isSame(types.asInstanceOf(type, *base->nominal()), base); }

  /// Whether `existential` can hold a `type`.
  bool fits(Type type, Type existential) {
    if (isa<ExistentialMetatypeType>(existential))
      return isa<MetatypeType>(type) && fits(type->children[0], existential->children[0]);
    const auto& bounds = *cast<ExistentialType>(existential);
    if (bounds.isClassBound && !isClass(type)) return false;
    if (bounds.superclass() && !inherits(type, bounds.superclass())) return false;
    if (!llvm::all_of(bounds.protocols, [&](NominalDecl* protocol) { return conforms(type, *protocol); }))
      return false;
    return llvm::all_of(llvm::zip(bounds.constrained, bounds.children), [&](auto constraint) {
      auto [name, wanted] = constraint;
      Type actual = types.reveal(types.member(type, name));
      if (!hasUnknown(actual)) return isSame(actual, wanted);
      specialiser.reportDeep("a cast that constrains an associated type that grows without end");
      return false;
    });
  }

  unsigned optionalDepth(Type type) {
    Type wrapped = types.optionalWrapped(type);
    return wrapped ? 1 + optionalDepth(wrapped) : 0;
  }

  bool hidesOptionals(Type type) {
    while (Type wrapped = types.optionalWrapped(type)) type = wrapped;
    return specialiser.isVariable(type) && types.optionalWrapped(specialiser.deep->outermost(type));
  }

  Plan fromOptional(Type source, Type target) {
    Type wrapped = source->children[0];
    if (isa<ExistentialType>(target) && fits(source, target)) return {Method::Erase};
    if (types.is(target, Known::AnyHashable) && isHashable(source))
      return library("_castOptionalToAnyHashable", {wrapped});
    if (isAnyObject(target)) return library("_castOptionalToAnyObject", {wrapped});
    // A `nil` keeps its distance from the innermost type, where the target is deep enough.
    unsigned depth = optionalDepth(target);
    if (depth > 0 && (hidesOptionals(source) || hidesOptionals(target)))
      return library("_castBetweenDeepOptionals", {wrapped, target->children[0]});
    if (depth > optionalDepth(source)) return library("_castToOptional", {source, target->children[0]});
    if (depth > 0) return library("_castBetweenOptionals", {wrapped, target->children[0]});
    return canSucceed(wrapped, target) ? library("_castFromOptional", {wrapped, target}) : Plan{};
  }

  Plan fromClass(Type source, Type target) {
    if (isClass(target)) {
      if (inherits(source, target)) return {Method::Convert};
      if (target->nominal() == source->nominal() || !inherits(target, source)) return {};
      return {specialiser.mentionsDeep(target) ? Method::Dispatch : Method::Downcast};
    }
    bool subclassMayFit = isa<ExistentialType>(target) || types.is(target, Known::AnyHashable);
    return {subclassMayFit && specialiser.mayHaveSubclasses(source) ? Method::Dispatch : Method::Fail};
  }

  Plan toValue(Type source, Type target) {
    if (castsToValues(sema, source)) return library("_castToValue", {source, target});
    bool subclassMayCast =
        source->nominal()->file->module->isLibrary && specialiser.mayHaveSubclasses(source);
    return {subclassMayCast ? Method::Dispatch : Method::Fail};
  }

  Plan fromMetatype(Type source, Type target) {
    if (!target->isAnyMetatype()) return {};
    if (isa<ExistentialMetatypeType>(source)) return {Method::Dispatch};
    Type instance = source->children[0];
    if (isa<ExistentialMetatypeType>(target)) {
      if (fits(source, target)) return {Method::Erase};
      return {specialiser.mayHaveSubclasses(instance) ? Method::Dispatch : Method::Fail};
    }
    return isClass(instance) && isClassMetatype(target) ? fromClass(instance, target->children[0]) : Plan{};
  }

  Plan betweenTuples(const TupleType* source, const TupleType* target) {
    if (source->children.size() != target->children.size()) return {};
    for (auto [from, to] : llvm::zip(source->labels, target->labels))
      if (from && to && from != to) return {};
    for (auto [from, to] : llvm::zip(source->children, target->children))
      if (!canSucceed(from, to)) return {};
    return {Method::Tuple};
  }

  Plan betweenFunctions(const FunctionType* source, const FunctionType* target) {
    auto passesAlike = [](ParamFlags a, ParamFlags b) { return a.isInOut == b.isInOut; };
    auto isSameType = [&](Type a, Type b) { return isSame(a, b); };
    bool agree = llvm::equal(source->children.drop_back(), target->children.drop_back(), isSameType) &&
                 llvm::equal(source->flags, target->flags, passesAlike) &&
                 source->traits.convention == target->traits.convention &&
                 source->traits.isAsync == target->traits.isAsync &&
                 source->traits.isSendable == target->traits.isSendable &&
                 (source->thrown() == target->thrown() ||
                  (!source->traits.throws && isa<ExistentialType>(target->thrown())));
    return {agree ? Method::Convert : Method::Fail};
  }

  /// These succeed for any element types, if the collection is empty.
  Plan betweenCollections(Type source, Type target) {
    if (source->nominal() != target->nominal()) return {};
    SmallVector<Type, 4> both(source->children);
    llvm::append_range(both, target->children);
    if (types.is(source, Known::Array)) return library("_castArray", both);
    if (types.is(source, Known::Set)) return library("_castSet", both);
    if (types.is(source, Known::Dictionary)) return library("_castDictionary", both);
    return {};
  }

  Specialiser& specialiser;
  Sema& sema;
  TypeContext& types;
  ArrayRef<Finding> findings;
};

Value* emitConverted(Emitter& emitter, Value* value, Type target) {
  return emitter.some(emitter.fold(Opcode::Convert, target, emitter.copy(value)));
}

Value* emitDowncast(Emitter& emitter, Value* value, Type target) {
  Type classType = isClass(target) ? target : target->children[0];
  Value* isSubclass =
      emitter.emit(Opcode::IsSubclass, emitter.types.builtinInteger(1), value, {.typeOperand = classType});
  Block* yes = emitter.function.addBlock();
  Block* no = emitter.function.addBlock();
  emitter.condBr(isSubclass, *yes, *no);
  emitter.moveToEnd(*yes);
  Edge success = emitter.edge(emitConverted(emitter, value, target));
  emitter.moveToEnd(*no);
  return emitter.join({success, emitter.edge(emitter.none(emitter.types.optional(target)))});
}

Value* emitTupleCast(Emitter& emitter, Value* value, Type target) {
  SmallVector<Edge, 4> outcomes;
  SmallVector<Value*, 4> elements;
  for (auto [index, type] : llvm::enumerate(target->children)) {
    Value* element = emitCast(emitter, emitter.project(value, index), type);
    Block* yes = emitter.function.addBlock();
    Block* no = emitter.function.addBlock();
    emitter.switchOptional(element, *yes, *no);
    emitter.moveToEnd(*no);
    emitter.destroy(element);
    for (Value* earlier : elements) emitter.destroy(earlier);
    outcomes.push_back(emitter.edge(emitter.none(emitter.types.optional(target))));
    emitter.moveToEnd(*yes);
    elements.push_back(emitter.enumData(Opcode::TakeEnumData, element, emitter.someCase()));
  }
  outcomes.push_back(emitter.edge(emitter.some(emitter.aggregate(target, elements))));
  return emitter.join(outcomes);
}

Value* emitDynamicCast(Emitter& emitter, Value* value, Type target) {
  Specialiser& specialiser = emitter.specialiser;
  Type source = value->type;
  Type result = emitter.types.optional(target);
  if (Type known = source->isAnyExistential() ? emitter.knownDynamicType(value) : nullptr)
    return emitCast(emitter, emitter.contentsOf(value, known), target);

  Operation operation{
      .emitCase = [target](Emitter& inner,
                           ArrayRef<Value*> arguments) { inner.ret(emitCast(inner, arguments[0], target)); },
      .accepts = [&specialiser, source, target](
                     Type dynamicType) { return Planner(specialiser).accepts(source, dynamicType, target); },
      .emitFallback = [result](Emitter& inner, ArrayRef<Value*>) { inner.ret(inner.none(result)); }};
  if (!emitter.types.optionalWrapped(target) && !emitter.types.is(target, Known::AnyHashable) &&
      !castsFromValues(specialiser.sema, target))
    operation.onlyRelativesOf = target->nominal();
  return emitter.call(specialiser.dispatcher({"apus.cast", {source, target}},
                                             specialiser.thinType(source, result), operation),
                      value);
}

Value* emitCastGiven(Emitter& emitter, Value* value, Type target, ArrayRef<Finding> findings);

/// Tests `question`, and casts as the answer calls for.
Value* emitBothCasts(Emitter& emitter, Value* value, Type target, ArrayRef<Finding> findings,
                     const Requirement& question) {
  Block* yes = emitter.function.addBlock();
  Block* no = emitter.function.addBlock();
  emitter.condBr(emitHolds(emitter, question), *yes, *no);
  SmallVector<Edge, 2> outcomes;
  for (Block* side : {yes, no}) {
    emitter.moveToEnd(*side);
    SmallVector<Finding, 2> more(findings);
    more.push_back({question, side == yes});
    outcomes.push_back(emitter.edge(emitCastGiven(emitter, value, target, more)));
  }
  return emitter.join(outcomes);
}

Value* emitCastGiven(Emitter& emitter, Value* value, Type target, ArrayRef<Finding> findings) {
  Planner planner(emitter.specialiser, findings);
  Plan plan = planner.plan(value->type, target);
  if (planner.question) return emitBothCasts(emitter, value, target, findings, *planner.question);
  emitter.specialiser.instanceOf(emitter.function).assumesNoConformance |= planner.hasMissedConformance;
  switch (plan.method) {
    case Method::Fail: return emitter.none(emitter.types.optional(target));
    case Method::Convert: return emitConverted(emitter, value, target);
    case Method::Erase: return emitter.some(emitter.erase(emitter.copy(value), target));
    case Method::Downcast: return emitDowncast(emitter, value, target);
    case Method::Dispatch: return emitDynamicCast(emitter, value, target);
    case Method::Tuple: return emitTupleCast(emitter, value, target);
    case Method::Library:
      return emitter.call(emitter.specialiser.libraryInstance(plan.function, plan.substitutions), value);
  }
  llvm_unreachable("every method is handled");
}

}  // namespace

Value* emitCast(Emitter& emitter, Value* value, Type target) {
  return emitCastGiven(emitter, value, target, {});
}

}  // namespace apus::mono
