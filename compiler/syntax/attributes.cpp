#include "syntax/attributes.h"

namespace apus {
namespace {

constexpr unsigned onCode = onFunction | onInitialiser | onAccessor;
constexpr unsigned onMember = onCode | onDeinitialiser | onVariable | onSubscript;
constexpr unsigned onConcreteType = onStruct | onEnum | onClass;
constexpr unsigned onNominal = onConcreteType | onProtocol;
constexpr unsigned onAnyDecl = onMember | onNominal | onExtension | onImport | onOtherDecl;

using enum AttributeArguments;

constexpr AttributeInfo attributes[] = {
    {"inline", onMember, Required},
    {"escaping", onTypeRepr},
    {"discardableResult", onCode},
    {"autoclosure", onTypeRepr},
    {"inlinable", onMember},
    {"usableFromInline", onMember | onNominal | onOtherDecl},
    {"frozen", onStruct | onEnum},
    {"available", onAnyDecl & ~onImport, Required, true},
    {"Sendable", onCode | onTypeRepr},
    {"unchecked", onTypeRepr},
    {"convention", onTypeRepr, Required},
    {"main", onConcreteType | onExtension},
    {"objc", onAnyDecl, Optional},
    {"objcMembers", onClass},
    {"nonobjc", onMember | onExtension},
    {"propertyWrapper", onConcreteType},
    {"resultBuilder", onNominal},
    {"dynamicMemberLookup", onNominal},
    {"dynamicCallable", onNominal},
    {"preconcurrency", onAnyDecl | onTypeRepr},
    {"retroactive", onTypeRepr},
    {"globalActor", onConcreteType},
    {"testable", onImport},
    {"backDeployed", onMember, Required, true},
    {"warn_unqualified_access", onFunction},
    {"requires_stored_property_inits", onClass},
    {"exclusivity", onVariable, Required},
    {"isolated", onTypeRepr, Required},
    {"rethrows", onProtocol},
    {"attached", 0, Required, true},
    {"freestanding", 0, Required},
    {"storageRestrictions", 0, Required},
    {"specialize", onCode, Required, true},
    {"concurrent", onMember | onTypeRepr},
    {"safe", onAnyDecl},
    {"unsafe", onAnyDecl | onTypeRepr},
    {"NSCopying", onVariable},
    {"NSManaged", onMember},
    {"_transparent", onMember},
    {"_disfavoredOverload", onMember | onOtherDecl},
    {"_circular", onMember},
    {"_silgen_name", onMember, Required},
    {"_cdecl", onMember, Required},
};

constexpr AttributeInfo underscored{"_", onAnyDecl | onParam | onTypeRepr, Optional, true};

}  // namespace

const AttributeInfo* attributeNamed(StringRef name) {
  const auto* found = std::ranges::find(attributes, name, &AttributeInfo::name);
  if (found != std::end(attributes)) return found;
  return name.size() > 1 && name[0] == '_' && !llvm::isUpper(name[1]) ? &underscored : nullptr;
}

}  // namespace apus
