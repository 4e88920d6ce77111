#include "mono/deep/generalise.h"

#include "check/check.h"
#include "mono/packs.h"
#include "sil/symbol.h"

namespace apus::mono {

constexpr size_t mostFamilies = 500;

Generaliser::Generaliser(Specialiser& specialiser)
    : specialiser(specialiser), types(specialiser.types), deep(*specialiser.deep) {}

// MARK: What an instance must know

const Survey& Generaliser::surveyOf(Function& origin) {
  if (auto known = surveys.find(&origin); known != surveys.end()) return *known->second;
  canonicalise(specialiser.lowering, origin);
  auto survey = std::make_unique<Survey>(specialiser.sema, specialiser.lowering, origin);
  // A thunk for concrete types is lowered afresh for each attempt.
  for (Type type : origin.isThunk ? ArrayRef<Type>() : survey->used.getArrayRef())
    if (anyWithin(type, [&](Type part) { return deep.isDeep(part) || deep.holdsBox(part); }))
      specialiser.keepShallow(type);
  return *(surveys[&origin] = std::move(survey));
}

Type Generaliser::bareVariable(Type type) {
  if (isa<MetatypeType>(type)) type = type->children[0];
  return deep.isVariable(type) ? type : nullptr;
}

Type Generaliser::blockerInParts(Type type) {
  if (!deep.isDeep(type)) return nullptr;
  for (Type part : deep.partsOf(type))
    if (hasUnknown(part)) return deep.blockerOf(part);
  return nullptr;
}

/// What the `written` types of `origin` are in an instance: in each turn, for those of a loop over a pack.
static SmallVector<Type> substituteAll(TypeContext& types, Function& origin, ArrayRef<Type> written,
                                       Substitutions arguments) {
  SmallVector<Type> all;
  for (Type type : written) appendEachTurn(types, sil::substituteIn(types, origin, type, arguments), all);
  for (Type& type : all) type = types.reveal(type);
  return all;
}

Type Generaliser::blockerInBody(Function& origin, Substitutions arguments) {
  std::pair key(&origin, types.intern(arguments).data());
  if (auto known = blockers.find(key); known != blockers.end()) return known->second;
  const Survey& survey = surveyOf(origin);
  auto find = [&]() -> Type {
    for (Type type : substituteAll(types, origin, survey.used.getArrayRef(), arguments))
      if (hasUnknown(type)) return deep.blockerOf(type);
    for (Type type : substituteAll(types, origin, survey.inspected.getArrayRef(), arguments))
      if (Type variable = bareVariable(type)) return variable;
    for (Type type : substituteAll(types, origin, survey.takenApart.getArrayRef(), arguments))
      if (Type variable = blockerInParts(type)) return variable;
    return nullptr;
  };
  Type blocker = find();
  return blockers[key] = blocker;
}

/// The conditions on which `type` conforms to the protocol of `existential`.
static SmallVector<Requirement, 2> conditionsFor(Sema& sema, Type type, Type existential) {
  Conformance& conformance =
      *sema.conformanceOf(*type->nominal(), *cast<ExistentialType>(existential)->protocols[0]);
  Substitutions arguments = sema.types.asInstanceOf(type, *conformance.nominal)->children;
  SmallVector<Requirement, 2> conditions;
  for (const Requirement& condition : sema.conditionsOf(conformance))
    sema.types.splitPacks(sema.types.substitute(condition, arguments), conditions);
  return conditions;
}

Type Generaliser::blockerInConditions(Type type, Type existential) {
  for (const Requirement& condition : conditionsFor(specialiser.sema, type, existential))
    for (Type side : {condition.subject, condition.other}) {
      if (side && hasUnknown(side)) return deep.blockerOf(side);
      if (side && condition.kind == RequirementKind::Superclass && deep.isVariable(side)) return side;
    }
  return nullptr;
}

Type Generaliser::blockerOf(const Instance& instance, Substitutions arguments) {
  Needs needs = instance.recipe.needs;
  size_t shown = needs == Needs::Signature ? 0 : needs == Needs::Self ? 1 : arguments.size();
  for (Type argument : arguments.take_front(shown))
    if (Type variable = bareVariable(argument)) return variable;
  if (instance.origin && !instance.origin->isExternal) return blockerInBody(*instance.origin, arguments);
  if (Type type = instance.recipe.make(arguments).type; hasUnknown(type)) return deep.blockerOf(type);
  if (needs == Needs::Conditions) return blockerInConditions(arguments[0], arguments[1]);
  if (needs == Needs::Parts) return blockerInParts(arguments[0]);
  return nullptr;
}

void Generaliser::checkBody(Instance& instance) {
  Function& origin = *instance.origin;
  Substitutions arguments = instance.function->specialisedFor;
  bool isExact = !blockerInBody(origin, arguments);
  for (Type type : surveyOf(origin).used) {
    if (!isExact || !type->contains(TypeKind::GenericParam) || !sil::isTrivial(types, type)) continue;
    Type concrete = types.reveal(sil::substituteIn(types, origin, type, arguments));
    if (!deep.holdsBox(concrete)) continue;
    SetVector<Type> variables;
    deep.collectVariables(concrete, variables);
    isExact = variables.empty();
    if (isExact) specialiser.keepShallow(concrete);
  }
  if (isExact) return;
  specialiser.reportDeep("generic code whose types grow without end in this way");
  instance.generate = [](Emitter& emitter, ArrayRef<Value*>) { emitter.emit(Opcode::Unreachable, nullptr); };
}

// MARK: Generalising and refining

Generaliser::General Generaliser::generalise(const Instance& instance) {
  DenseSet<Type> shown;
  for (;;) {
    General general;
    auto hide = [&](Type part) -> Type {
      if (!deep.isDeep(part) || shown.contains(part)) return nullptr;
      size_t index = llvm::find(general.bindings, part) - general.bindings.begin();
      if (index == general.bindings.size()) general.bindings.push_back(part);
      return deep.variable(part, index + 1);
    };
    for (Type argument : instance.recipe.arguments)
      general.arguments.push_back(deep.transform(argument, hide));
    general.toRefine = blockerOf(instance, general.arguments);
    if (!general.toRefine) return general;
    general.toRefine = deep.rootOf(general.toRefine);
    Type known = general.bindings[deep.numberOf(general.toRefine) - 1];
    if (deep.isVariable(known)) return general;
    shown.insert(known);
  }
}

void Generaliser::prepare(Instance& instance) {
  Function& function = *instance.function;
  if (std::exchange(instance.isPrepared, true) || function.isExternal) return;
  if (deep.familyCount() > mostFamilies)
    specialiser.reportDeep("generic code whose types grow in so many ways");
  const Recipe& recipe = instance.recipe;
  bool isGeneral = llvm::none_of(recipe.arguments, [&](Type type) { return deep.mentionsDeep(type); });
  // What is to be inlined keeps its caller's types.
  if (!isGeneral &&
      (function.inlining != sil::Inlining::Transparent || blockerOf(instance, recipe.arguments))) {
    General general = generalise(instance);
    if (recipe.arguments != ArrayRef(general.arguments)) {
      function.inlining = sil::Inlining::Transparent;
      instance.generate = [&target = recipe.make(general.arguments),
                           bindings = types.intern(general.bindings)](Emitter& emitter,
                                                                      ArrayRef<Value*> arguments) {
        Value* callee = emitter.emit(Opcode::FunctionRef, emitter.function.type, {},
                                     {.function = &target, .substitutions = bindings});
        emitter.forward(callee, arguments);
      };
    } else if (general.toRefine) {
      refine(instance, general.toRefine);
    }
  }
  if (!instance.generate) checkBody(instance);
}

SmallVector<Type, 4> Generaliser::replaced(Substitutions arguments, Type variable, Type replacement) {
  return llvm::map_to_vector<4>(arguments, [&](Type argument) {
    return deep.transform(argument, [&](Type part) { return part == variable ? replacement : nullptr; });
  });
}

void Generaliser::refine(Instance& instance, Type variable) {
  auto argumentsFor = [this, &instance, variable](Type shape) {
    return replaced(instance.recipe.arguments, variable, withVariables(instance, shape));
  };
  Operation operation{.variable = variable};
  // A family may have shapes that could never be passed here, and for which the body has no meaning.
  operation.accepts = [this, &instance, argumentsFor](Type shape) {
    SmallVector<Type, 4> arguments = argumentsFor(shape);
    const GenericSignature* signature = instance.recipe.signature;
    return !signature || llvm::all_of(signature->requirements, [&](const Requirement& requirement) {
      return deep.decide(types.substitute(requirement, arguments)) != false;
    });
  };
  operation.emitCase = [this, &instance, variable](Emitter& emitter, ArrayRef<Value*> arguments) {
    Type opened = arguments.back()->type->children[0];
    emitter.forward(instance.recipe.make(replaced(instance.recipe.arguments, variable, opened)),
                    arguments.drop_back());
  };
  instance.function->inlining = sil::Inlining::Default;
  instance.generate = [this, operation](Emitter& emitter, ArrayRef<Value*>) {
    specialiser.openDispatcher(emitter.function, operation);
  };
}

// MARK: Variables

SmallVector<Type, 2> Generaliser::variablesOf(const Instance& instance) {
  if (instance.function->isExternal) return {};
  SetVector<Type> found;
  for (Type type : instance.recipe.make ? instance.recipe.arguments : instance.nameTypes)
    deep.collectVariables(type, found);
  deep.collectVariables(instance.function->type, found);
  // A thunk is lowered for its types, and those of an override's class may be in neither its name nor its
  // type.
  if (instance.origin && instance.origin->isThunk)
    for (Type type : surveyOf(*instance.origin).used) deep.collectVariables(type, found);
  return {found.begin(), found.end()};
}

Type Generaliser::withVariables(const Instance& instance, Type shape) {
  unsigned number = 0;
  for (Type variable : variablesOf(instance)) number = std::max(number, deep.numberOf(deep.rootOf(variable)));
  return deep.transform(
      shape, [&](Type part) { return deep.isVariable(part) ? deep.variable(part, ++number) : nullptr; });
}

Type Generaliser::open(Emitter& emitter, Value* receiver, Type shape) {
  Type opened = withVariables(specialiser.instanceOf(emitter.function), shape);
  if (opened != shape) emitter.emit(Opcode::OpenExistential, nullptr, receiver, {.typeOperand = opened});
  return opened;
}

/// The metadata of `type` is made, and so that of each deep type within it.
void Generaliser::noteShapes(Type type) {
  if (deep.isVariable(type) || !deep.mentionsDeep(type)) return;
  for (Type child : type->children) {
    if (deep.isDeep(child) && !deep.isVariable(child))
      specialiser.flow.noteShape(deep.variable(child, 0), child);
    noteShapes(child);
  }
}

void Generaliser::scan(const Inst& inst) {
  switch (inst.opcode) {
    case Opcode::FunctionRef: return noteShapes(types.pack(inst.substitutions));
    case Opcode::InitExistential: return noteShapes(inst.operand(0)->type);
    case Opcode::AllocRef: return noteShapes(inst.type);
    case Opcode::Metatype:
      if (isClassMetatype(inst.type)) noteShapes(inst.type->children[0]);
      return;
    case Opcode::Builtin:
      if (inst.builtin == sil::BuiltinId::AllocWithTail) noteShapes(inst.type);
      if (inst.builtin == sil::BuiltinId::Reinterpret && isa<MetatypeType>(inst.operand(0)->type))
        noteShapes(inst.operand(0)->type);
      return;
    default: return;
  }
}

// MARK: Dynamic calls

Function& Generaliser::deriver(const DeepTypes::Derivation& derivation) {
  auto [base, name, index] = derivation;
  Recipe recipe{
      base,
      [this, name, index](Substitutions other) -> Function& { return deriver({other[0], name, index}); },
      Needs::Self};
  return specialiser.generated(
      {message("apus.{0}{1}.", name, index), {base}, recipe}, specialiser.thinType({}, types.rawPointer()),
      [this, derivation](Emitter& emitter, ArrayRef<Value*>) {
        SmallVector<Type, 2> parts;
        deep.forEachDeep(types.reveal(types.member(derivation.base, derivation.name)),
                         [&](Type part) { parts.push_back(part); });
        Value* type = emitter.metatype(parts[derivation.index]);
        emitter.ret(emitter.builtin(sil::BuiltinId::Reinterpret, types.rawPointer(), type,
                                    {type->type, types.rawPointer()}));
      });
}

Function& Generaliser::witness(sil::Ref requirement, Substitutions substitutions, SourceLoc loc) {
  Sema& sema = specialiser.sema;
  Recipe recipe{substitutions,
                [this, requirement, loc](Substitutions other) -> Function& {
                  return specialiser.witness(requirement, other, loc);
                },
                Needs::Self, &sema.signatureOf(requirement.decl)};
  // It is always refined, so it needs no body.
  return specialiser.generated(
      {sil::symbolName(sema, requirement) + ".deep", SmallVector<Type, 4>(substitutions), recipe},
      specialiser.concreteType(requirement, substitutions), nullptr);
}

Function& Generaliser::virtualCall(sil::Ref member, Substitutions substitutions) {
  substitutions = types.intern(substitutions);
  const FunctionType* type = specialiser.concreteType(member, substitutions);
  auto emitCase = [this, member, substitutions](Emitter& emitter, ArrayRef<Value*> arguments) {
    Type self = arguments.back()->type;
    Type classType = isClass(self) ? self : self->children[0];
    // The signature may need what the caller knows of the arguments that the subclass passes on.
    NominalDecl& owner = *specialiser.sema.nominalOf(member.decl->parent);
    for (auto [opened, known] : llvm::zip(types.asInstanceOf(classType, owner)->children, substitutions))
      if (deep.isVariable(opened)) classType = replaced(classType, opened, known)[0];
    emitter.forward(
        specialiser.instance(specialiser.lowering.implementation(member, substitutions, classType)),
        arguments);
  };
  Recipe recipe{substitutions,
                [this, member](Substitutions other) -> Function& { return virtualCall(member, other); }};
  return specialiser.dispatcher(
      {sil::symbolName(specialiser.sema, member) + ".dispatch", SmallVector<Type, 4>(substitutions), recipe},
      type, {static_cast<unsigned>(type->params().size() - 1), emitCase});
}

Function& Generaliser::fromSelf(const Purpose& purpose, const FunctionType* type, Type shape,
                                std::function<Function&(Type)> target) {
  return specialiser.generated(
      purpose, type, [this, shape, target = std::move(target)](Emitter& emitter, ArrayRef<Value*> arguments) {
        emitter.forward(target(open(emitter, arguments.back(), shape)), arguments);
      });
}

// MARK: Tests at run time

Value* emitHolds(Emitter& emitter, const Requirement& requirement) {
  TypeContext& types = emitter.types;
  Type truth = types.builtinInteger(1);
  if (std::optional<bool> verdict = emitter.specialiser.deep->decide(requirement))
    return emitter.integer(truth, *verdict);
  Type subject = types.reveal(requirement.subject);
  if (requirement.kind == RequirementKind::Conformance) {
    Type existential = types.existential(requirement.protocol);
    return emitter.call(emitter.specialiser.libraryInstance("_conforms", {subject, existential}),
                        {emitter.metatype(subject), emitter.metatype(existential)});
  }
  Type other = types.reveal(requirement.other);
  if (requirement.kind == RequirementKind::Superclass)
    subject = types.asInstanceOf(subject, *other->nominal());
  return emitter.builtin(sil::BuiltinId::IsSameType, truth, {}, {subject, other});
}

void emitConforms(Emitter& emitter, ArrayRef<Value*> arguments) {
  Type truth = emitter.function.type->result();
  Value* all = emitter.integer(truth, 1);
  for (const Requirement& condition : conditionsFor(emitter.specialiser.sema, arguments[0]->type->children[0],
                                                    arguments[1]->type->children[0]))
    all = emitter.builtin(sil::BuiltinId::And, truth, {all, emitHolds(emitter, condition)}, truth);
  emitter.ret(all);
}

void emitOptionalDepth(Emitter& emitter, ArrayRef<Value*> arguments) {
  Type wrapped = emitter.types.optionalWrapped(arguments[0]->type->children[0]);
  if (!wrapped) return emitter.ret(emitter.integer(emitter.function.type->result(), 0));
  emitter.forward(emitter.specialiser.libraryInstance("_depthOfOptional", wrapped),
                  emitter.metatype(wrapped));
}

}  // namespace apus::mono
