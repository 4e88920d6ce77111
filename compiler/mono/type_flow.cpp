#include "mono/type_flow.h"

namespace apus::mono {

static bool isClassWith(Sema& sema, Type type, StringRef protocol) {
  return isClass(type) && sema.conformanceOf(*type->nominal(), cast<NominalDecl>(sema.libraryDecl(protocol)));
}

bool castsToValues(Sema& sema, Type type) { return isClassWith(sema, type, "_CastsToValues"); }
bool castsFromValues(Sema& sema, Type type) { return isClassWith(sema, type, "_CastsFromValues"); }

/// Whether an object of this class may be of a subclass that casts to values, as an `NSObject` may be.
static bool mayHideValueClass(const NominalDecl& nominal) {
  return nominal.file->module->isLibrary && nominal.access == Access::Open;
}

TypeFlow::Receiver& TypeFlow::receiverFor(Type type) {
  if (deep) type = isClassMetatype(type) ? types.metatype(shapeOf(type->children[0])) : shapeOf(type);
  std::unique_ptr<Receiver>& receiver = receivers[type];
  if (!receiver) receiver = std::make_unique<Receiver>();
  return *receiver;
}

bool TypeFlow::Group::add(Type type) {
  if (!contents.insert(type)) return false;
  // A listener that joins meanwhile is told by `watch`.
  auto listener = listeners.begin();
  for (size_t count = listeners.size(); count > 0; --count) (*listener++)(type);
  return true;
}

void TypeFlow::Group::watch(Listener listener) {
  Listener& kept = listeners.emplace_back(std::move(listener));
  for (size_t index = 0, count = contents.size(); index < count; ++index) kept(contents[index]);
}

bool TypeFlow::add(Type receiver, Type contents) {
  contents = shapeOf(contents);
  receiverFor(everyType()).add(contents);
  return receiverFor(receiver).add(contents);
}

void TypeFlow::watch(Type receiver, Listener listener) { receiverFor(receiver).watch(std::move(listener)); }

void TypeFlow::sort(Receiver& receiver, Type contents) {
  Type core = contents;
  while (Type wrapped = types.optionalWrapped(core)) core = wrapped;
  if (!core->nominal() || (deep && deep->isVariable(core)) || types.is(core, Known::AnyHashable) ||
      isBoxedValue(core) || castsToValues(sema, core) || mayHideValueClass(*core->nominal())) {
    receiver.others.add(contents);
    return;
  }
  receiver.exactly[core->nominal()].add(contents);
  for (; core; core = types.superclassOf(core)) receiver.below[core->nominal()].add(contents);
}

void TypeFlow::watchRelatives(Type receiverType, NominalDecl& target, const Listener& listener) {
  Receiver& receiver = receiverFor(receiverType);
  if (!std::exchange(receiver.isSorted, true))
    receiver.watch([this, &receiver](Type contents) { sort(receiver, contents); });
  receiver.others.watch(listener);
  receiver.below[&target].watch(listener);
  for (Type base = types.queries.superclassOf(target); base; base = types.superclassOf(base))
    receiver.exactly[base->nominal()].watch(listener);
}

void TypeFlow::connect(Type source, Type target) {
  if (connections.insert({source, target}).second)
    watch(source, [this, target](Type contents) { add(target, contents); });
}

bool TypeFlow::noteInstance(Type classType) {
  if (!add(everyObject(), classType)) return false;
  for (Type base = classType; base; base = types.superclassOf(base)) add(base, classType);
  noteClassValue(classType);
  return true;
}

void TypeFlow::noteClassValue(Type classType) {
  Type base = classType;
  while (base && add(types.metatype(base), classType)) base = types.superclassOf(base);
}

void TypeFlow::noteShape(Type variable, Type type) {
  if (add(variable, type) && isClass(type)) noteClassValue(type);
}

void TypeFlow::noteErasure(Type contents, Type existential) {
  bool isMetatype = isa<ExistentialMetatypeType>(existential);
  // These two forms hold a bare reference or class, so they show the subclass.
  if (isMetatype ? isClassMetatype(contents) : isClassExistential(existential)) {
    add(everyType(), isMetatype ? contents->children[0] : contents);
    connect(contents, existential);
  } else {
    add(existential, isMetatype ? contents->children[0] : contents);
  }
}

void TypeFlow::noteForgery(Type result) {
  if (Type wrapped = types.optionalWrapped(result)) result = wrapped;
  if (isAnyObject(result)) connect(everyObject(), result);
  if (result == types.existentialMetatype(types.any())) connect(everyType(), result);
}

MapVector<Type, SetVector<Type>> TypeFlow::erasedTypes() const {
  MapVector<Type, SetVector<Type>> erased;
  for (const auto& [type, receiver] : receivers)
    if (type->isAnyExistential()) erased[type].insert_range(receiver->contents);
  return erased;
}

}  // namespace apus::mono
