// Says why a type does not conform, in notes and fix-its.
#include "llvm/ADT/SmallVectorExtras.h"
#include "sema/decls/checks.h"
#include "sema/decls/derived.h"
#include "sema/decls/witnesses.h"
#include "sema/solver/rules.h"

namespace apus {
namespace {

/// How `candidate` falls short of `requirement`. In the text, `{0}` is its type.
StringRef shortcomingOf(Sema& sema, Decl& candidate, Decl& requirement) {
  if (candidate.kind != requirement.kind) return "candidate is another kind of member than the requirement";
  if (candidate.isStatic() != requirement.isStatic())
    return candidate.isStatic() ? "candidate is 'static', and the requirement is not"
                                : "candidate has to be 'static'";
  if (isUnavailable(candidate)) return "candidate is unavailable";
  if (effectsOf(candidate).throws && !effectsOf(requirement).throws)
    return "candidate throws, and the requirement does not";
  if (effectsOf(candidate).isAsync && !effectsOf(requirement).isAsync)
    return "candidate is 'async', and the requirement is not";
  if (auto* storage = dyn_cast<StorageDecl>(&candidate)) {
    if (sema.isSettable(cast<StorageDecl>(requirement)) && !sema.isSettable(*storage))
      return "candidate cannot be set, and the requirement says 'set'";
    if (sema.isGetterMutating(*storage) && !sema.isGetterMutating(cast<StorageDecl>(requirement)))
      return "candidate is mutating, and the requirement is not";
  } else if (sema.isMutating(cast<FuncDecl>(candidate)) && !sema.isMutating(cast<FuncDecl>(requirement))) {
    return "candidate is mutating, and the requirement is not";
  }
  return "candidate with type '{0}' does not match";
}

/// Suggests the requirement as it is written, up to its accessors or the end of its line.
void offerStub(Sema& sema, Diagnostic& error, Conformance& conformance, Decl& requirement) {
  SourceLoc end = conformance.context->closingBrace;
  if (!end) return;
  const SourceBuffer& buffer = sema.context.sources.bufferOf(requirement.start);
  StringRef written = buffer.text.drop_front(requirement.start.offset - buffer.start.offset);
  written = written.take_front(written.find_first_of("{};\r\n"));
  std::string head = written.take_front(written.find("//")).rtrim().str();
  if (llvm::count(head, '(') != llvm::count(head, ')')) return;
  NominalDecl& nominal = *conformance.nominal;
  if (nominal.isClass()) {
    if (StringRef(head).starts_with("mutating ")) head.erase(0, StringRef("mutating ").size());
    if (isInitialiser(requirement)) head.insert(0, "required ");
    // A class cannot take its `Self`.
    for (size_t at = head.find(": Self"); at != std::string::npos; at = head.find(": Self", at + 1))
      head.replace(at, StringRef(": Self").size(), message(": {0}", nominal.name));
  }
  auto* storage = dyn_cast<StorageDecl>(&requirement);
  bool isStored = isa<VarDecl>(requirement) && conformance.context == &nominal && !nominal.isEnum() &&
                  !requirement.isStatic();
  error.fixIt({end, end}, head + (isStored                               ? " "
                                  : storage && sema.isSettable(*storage) ? " { get { fatalError() } set {} } "
                                                                         : " { fatalError() } "));
}

}  // namespace

void explainMissingWitness(Sema& sema, Diagnostic& error, Conformance& conformance, Decl& requirement) {
  bool hasNamesake = false;
  for (Decl* candidate : directMembers(sema, *conformance.nominal, requirement.name)) {
    if (candidate->isImplicit || !isa<FuncDecl, StorageDecl>(candidate)) continue;
    error.note(candidate->loc, shortcomingOf(sema, *candidate, requirement), sema.typeOf(*candidate));
    hasNamesake |= haveSameLabels(*candidate, requirement);
  }
  if (hasNamesake) return;
  offerStub(sema, error, conformance, requirement);
  auto mayBeMeant = [&](Decl* own) {
    return own->kind == requirement.kind && own->name != requirement.name &&
           haveSameLabels(*own, requirement) && directMembers(sema, *conformance.protocol, own->name).empty();
  };
  if (Decl* meant = closestSpelling(requirement.name,
                                    llvm::filter_to_vector(conformance.context->members.all(), mayBeMeant)))
    error.note(meant->loc, "is '{0}' a misspelling of '{1}'?", meant->name, requirement.name);
}

void explainUnderived(Sema& sema, Diagnostic& error, Conformance& conformance) {
  NominalDecl &nominal = *conformance.nominal, &protocol = *conformance.protocol;
  auto is = [&](Known known) { return &protocol == sema.known(known); };
  bool isCoding = is(Known::Encodable) || is(Known::Decodable),
       isMemberwise = is(Known::Equatable) || is(Known::Hashable);
  if (!isCoding && !isMemberwise && !is(Known::Comparable) && !is(Known::CaseIterable)) return;
  SourceLoc loc = conformance.context->loc;
  if (conformance.context->file != nominal.file)
    error.note(loc, "'{0}' is derived only in the file that declares '{1}'", protocol.name, nominal.name);
  else if (isCoding)
    explainUnderivedCoding(sema, error, conformance);
  else if (isMemberwise ? nominal.isClass() : !nominal.isEnum())
    error.note(loc, "'{0}' is never derived for a {1}", protocol.name, kindName(nominal));
  else if (is(Known::CaseIterable) ? hasPayloads(sema, nominal)
                                   : is(Known::Comparable) && rawTypeRepr(sema, nominal))
    error.note(loc, "'{0}' is not derived for an enum with {1}", protocol.name,
               is(Known::CaseIterable) ? "payloads" : "a raw type");
  else if (VarDecl* part = nonconformingPart(sema, conformance))
    error.note(part->loc, "'{2}' cannot be derived for '{3}', since this {0}'s type, '{1}', is not '{2}'",
               nominal.isEnum() ? "associated value" : "stored property", sema.typeOf(*part), protocol.name,
               sema.typeOf(nominal));
}

}  // namespace apus
