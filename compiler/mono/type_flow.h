#pragma once

#include "types/type_context.h"

namespace apus::mono {

inline bool isClass(Type type) { return type->nominal() && type->nominal()->isClass(); }
inline bool isClassMetatype(Type type) { return isa<MetatypeType>(type) && isClass(type->children[0]); }
inline bool isClassExistential(Type type) {
  return isa<ExistentialType>(type) && cast<ExistentialType>(type)->isClassBound;
}
inline bool isAnyObject(Type type) {
  return isClassExistential(type) && cast<ExistentialType>(type)->protocols.empty() && type->children.empty();
}

/// Finds the types that `type_id` can give for each receiver: a class, a class's metatype, an existential or
/// an existential metatype. All values of one receiver type are taken to be alike.
class TypeFlow {
 public:
  using Listener = std::function<void(Type)>;

  explicit TypeFlow(TypeContext& types) : types(types) {}

  /// The program allocates a `classType`. Returns whether that is news.
  bool noteInstance(Type classType);
  /// The program has `classType.self` as a value.
  void noteClassValue(Type classType);
  /// The program wraps a `contents` in an `existential`.
  void noteErasure(Type contents, Type existential);
  /// The program makes a `result` from raw bits.
  void noteForgery(Type result);
  /// Whatever is in `source` may also be in `target`.
  void connect(Type source, Type target);

  /// Calls `listener` once for each type that is in `receiver`, now or later.
  void watch(Type receiver, Listener listener);

  /// The receiver that has each of `dynamicTypes`.
  Type everyType() { return types.rawPointer(); }

  /// The classes that are values, and the types that existentials hold.
  const SetVector<Type>& dynamicTypes() { return receiverFor(everyType()).contents; }
  MapVector<Type, SetVector<Type>> erasedTypes() const;

 private:
  struct Receiver {
    SetVector<Type> contents;
    std::deque<Listener> listeners;
  };

  Type everyObject() { return types.builtin(BuiltinKind::NativeObject); }
  Receiver& receiverFor(Type type);
  bool add(Type receiver, Type contents);

  TypeContext& types;
  MapVector<Type, std::unique_ptr<Receiver>> receivers;
  DenseSet<std::pair<Type, Type>> connections;
};

}  // namespace apus::mono
