// The accessors that nobody wrote.
#include "silgen/emitter.h"

namespace apus::silgen {

Path Emitter::ownPath(StorageDecl& storage, bool isUnderlying) {
  Path path;
  ArrayRef<Managed> indices = parameters;
  if (function.ref.entry == Entry::Setter) indices = indices.drop_front();
  if (storage.isMember()) {
    Managed receiver = parameters.back();
    indices = indices.drop_back();
    if (!(isUnderlying && storage.isStatic() && sema.hasStorage(storage)))
      path.push_back({.kind = Step::Root, .type = receiver.type(), .root = receiver});
  }
  if (isUnderlying) {
    addUnderlying(path, storage, ownSubstitutions());
  } else {
    addAccessor(path, storage, ownSubstitutions(), Dispatch::Direct);
    path.back().indices.assign(indices.begin(), indices.end());
  }
  return path;
}

void Emitter::emitAccessor(StorageDecl& storage, Entry entry) {
  Path path = ownPath(storage, !storage.isComputed());
  if (entry == Entry::Getter) return emitReturn(readStable(path));
  {
    Scope scope(*this);
    if (entry == Entry::Read) {
      emitYield(readStable(path).value);
    } else if (entry == Entry::Modify) {
      emitModify(storage);
    } else if (storage.isObserved()) {
      emitObservedSetter(storage, path);
    } else if (storage.isComputed()) {
      Value* address = modify(path);
      store(take(parameters[0]), address);
    } else {
      assign(path, parameters[0]);
    }
  }
  emitReturn(voidValue());
}

void Emitter::emitObservedSetter(StorageDecl& storage, ArrayRef<Step> underlying) {
  Managed oldValue;
  if (storage.didSet && lowering.takesOldValue(*storage.didSet)) {
    Scope scope(*this);
    oldValue = scope.finish(own(take(load(read(underlying)))));
  }
  if (storage.willSet) callObserver(*storage.willSet, {parameters[0].value});
  assign(underlying, parameters[0]);
  if (storage.didSet) callObserver(*storage.didSet, oldValue);
}

void Emitter::emitModify(StorageDecl& storage) {
  bool needsCopy =
      storage.isComputed() || storage.willSet || (storage.didSet && lowering.takesOldValue(*storage.didSet));
  bool isMessage = objc::isMessage(sema, storage);
  if (needsCopy || isMessage) {
    Path path = ownPath(storage, false);
    if (isMessage) path.back().dispatch = Dispatch::Message;
    return emitYield(modifyCopy(path));
  }
  auto observe = [this, &storage] {
    if (storage.didSet) callObserver(*storage.didSet, {});
  };
  {
    Scope scope(*this);
    // As with swiftc, a member's observer misses a change that ends in an error.
    if (!storage.isMember()) pushCleanup(observe);
    emitYield(modify(ownPath(storage, true)));
  }
  if (storage.isMember()) observe();
}

void Emitter::callObserver(FuncDecl& observer, Managed value) {
  Scope scope(*this);
  SmallVector<Managed, 2> arguments;
  if (value.value) arguments.push_back(value);
  if (observer.parent->isMember()) {
    bool mutates = lowering.typeOf({&observer})->flags.back().isInOut;
    arguments.push_back(mutates ? parameters.back() : borrow({parameters.back()}));
  }
  call({{&observer}, ownSubstitutions()}, arguments);
}

}  // namespace apus::silgen
