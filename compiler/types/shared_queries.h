#pragma once

#include <mutex>
#include <thread>

#include "types/queries.h"

namespace apus {

/// Passes queries on, one thread at a time. Almost any of them may fill a cache, so one lock covers them all.
class SharedQueries final : public Queries {
 public:
  using Lock = std::unique_lock<std::recursive_mutex>;

  explicit SharedQueries(Queries& inner) : inner(inner) {}

  /// Whether other threads are at work. Until then `lock` does nothing.
  bool isShared = false;

  [[nodiscard]] Lock lock() {
    if (!isShared) return {};
    // It is held for far less time than it takes to wake a thread.
    while (!mutex.try_lock()) std::this_thread::yield();
    return {mutex, std::adopt_lock};
  }

  NominalDecl* known(Known name) override { return lend()->known(name); }
  const GenericSignature& signatureOf(const Decl* decl) override { return lend()->signatureOf(decl); }
  ArrayRef<Requirement> requirementsOf(NominalDecl& protocol) override {
    return lend()->requirementsOf(protocol);
  }
  ArrayRef<NominalDecl*> inheritedProtocols(NominalDecl& protocol) override {
    return lend()->inheritedProtocols(protocol);
  }
  bool requiresClass(NominalDecl& protocol) override { return lend()->requiresClass(protocol); }
  NominalDecl* nominalOf(const Decl* container) override { return lend()->nominalOf(container); }
  Type superclassOf(NominalDecl& nominal) override { return lend()->superclassOf(nominal); }
  Type typeOf(Decl& decl) override { return lend()->typeOf(decl); }
  Type storageTypeOf(VarDecl& variable) override { return lend()->storageTypeOf(variable); }
  ArrayRef<VarDecl*> storedProperties(NominalDecl& nominal) override {
    return lend()->storedProperties(nominal);
  }
  ArrayRef<EnumCaseDecl*> casesOf(NominalDecl& nominal) override { return lend()->casesOf(nominal); }
  Type payloadType(EnumCaseDecl& enumCase) override { return lend()->payloadType(enumCase); }
  Conformance* conformanceOf(NominalDecl& nominal, NominalDecl& protocol) override {
    return lend()->conformanceOf(nominal, protocol);
  }
  ArrayRef<Requirement> conditionsOf(Conformance& conformance) override {
    return lend()->conditionsOf(conformance);
  }
  bool allowsCopyability(Conformance& conformance, Substitutions arguments) override {
    return lend()->allowsCopyability(conformance, arguments);
  }
  Type typeWitness(NominalDecl& nominal, Name name) override { return lend()->typeWitness(nominal, name); }
  ArrayRef<Requirement> requirementsOf(const OpaqueType& opaque) override {
    return lend()->requirementsOf(opaque);
  }
  Type underlyingType(const OpaqueType& opaque) override { return lend()->underlyingType(opaque); }

 private:
  /// Holds the lock until the end of the expression.
  struct Loan {
    Lock lock;
    Queries* queries;
    Queries* operator->() const { return queries; }
  };
  Loan lend() { return {lock(), &inner}; }

  Queries& inner;
  std::recursive_mutex mutex;
};

}  // namespace apus
