#include "mono/type_flow.h"

namespace apus::mono {

TypeFlow::Receiver& TypeFlow::receiverFor(Type type) {
  std::unique_ptr<Receiver>& receiver = receivers[type];
  if (!receiver) receiver = std::make_unique<Receiver>();
  return *receiver;
}

bool TypeFlow::add(Type receiverType, Type contents) {
  Receiver& receiver = receiverFor(receiverType);
  if (!receiver.contents.insert(contents)) return false;
  add(everyType(), contents);
  // A listener that joins meanwhile is told by `watch`.
  for (size_t index = 0, count = receiver.listeners.size(); index < count; ++index)
    receiver.listeners[index](contents);
  return true;
}

void TypeFlow::watch(Type receiverType, Listener listener) {
  Receiver& receiver = receiverFor(receiverType);
  Listener& kept = receiver.listeners.emplace_back(std::move(listener));
  for (size_t index = 0, count = receiver.contents.size(); index < count; ++index)
    kept(receiver.contents[index]);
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
    if (type->isAnyExistential()) erased[type] = receiver->contents;
  return erased;
}

}  // namespace apus::mono
