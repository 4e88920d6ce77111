#pragma once

#include <list>

#include "mono/deep/types.h"

namespace apus::mono {

inline bool isClass(Type type) { return type->nominal() && type->nominal()->isClass(); }
inline bool isClassMetatype(Type type) { return isa<MetatypeType>(type) && isClass(type->children[0]); }
inline bool isClassExistential(Type type) {
  return isa<ExistentialType>(type) && cast<ExistentialType>(type)->isClassBound;
}
inline bool isAnyObject(Type type) {
  return isClassExistential(type) && cast<ExistentialType>(type)->protocols.empty() && type->children.empty();
}

/// Whether it is the library's class for a value that has to pass for an object.
inline bool isBoxedValue(Type type) {
  return isClass(type) && type->nominal()->name == "__SwiftValue" && type->nominal()->file->module->isLibrary;
}

/// Whether it is a class with casts of its own to values, or from them, as Foundation's `NSNumber` has.
bool castsToValues(Sema& sema, Type type);
bool castsFromValues(Sema& sema, Type type);

/// Finds the types that `type_id` can give for each receiver: a class, a class's metatype, an existential or
/// an existential metatype. All values of one receiver type are taken to be alike. It keeps only the shape
/// of a type that mentions deep ones, and a deep variable is a receiver too.
class TypeFlow {
 public:
  using Listener = std::function<void(Type)>;

  TypeFlow(Sema& sema, DeepTypes* deep) : sema(sema), types(sema.types), deep(deep) {}

  /// The program allocates a `classType`. Returns whether that is news.
  bool noteInstance(Type classType);
  /// The program has `classType.self` as a value.
  void noteClassValue(Type classType);
  /// The program wraps a `contents` in an `existential`.
  void noteErasure(Type contents, Type existential);
  /// The program allocates a `box`. As a receiver, a box has the type of its contents from then on.
  void noteBox(Type box) { receiverFor(box).add(shapeOf(box)->children[0]); }
  /// A deep `variable`, or another of its family, can be `type`.
  void noteShape(Type variable, Type type);
  /// The program makes a `result` from raw bits.
  void noteForgery(Type result);
  /// Whatever is in `source` may also be in `target`.
  void connect(Type source, Type target);

  /// Calls `listener` once for each type that is in `receiver`, now or later.
  void watch(Type receiver, Listener listener);
  /// The same, but may skip what cannot be cast to an instance of `target`. Without this, a program's many
  /// casts would each have to consider its many types.
  void watchRelatives(Type receiver, NominalDecl& target, const Listener& listener);

  /// The receiver that has each of `dynamicTypes`.
  Type everyType() { return types.rawPointer(); }

  /// The classes that are values, and the types that existentials hold.
  ArrayRef<Type> dynamicTypes() { return receiverFor(everyType()).contents.getArrayRef(); }
  MapVector<Type, SetVector<Type>> erasedTypes() const;

 private:
  /// A growing set of types.
  struct Group {
    llvm::SmallSetVector<Type, 2> contents;
    std::list<Listener> listeners;

    bool add(Type type);
    void watch(Listener listener);
  };

  struct Receiver : Group {
    bool isSorted = false;
    /// Once sorted: the contents by declaration, without or with subclasses, and those that may wrap
    /// anything.
    std::map<NominalDecl*, Group> exactly, below;
    Group others;
  };

  Type everyObject() { return types.builtin(BuiltinKind::NativeObject); }
  Type shapeOf(Type type) { return deep ? deep->shape(type) : type; }
  Receiver& receiverFor(Type type);
  bool add(Type receiver, Type contents);
  void sort(Receiver& receiver, Type contents);

  Sema& sema;
  TypeContext& types;
  DeepTypes* deep;
  MapVector<Type, std::unique_ptr<Receiver>> receivers;
  DenseSet<std::pair<Type, Type>> connections;
};

}  // namespace apus::mono
