#pragma once

#include "sema/decls/state.h"

namespace apus {

/// The protocol that a raw type needs in order to take `literal`.
std::optional<Known> literalProtocol(const Expr& literal);
/// The raw value of each case, as a Swift literal; empty where a case has no valid one.
std::vector<std::string> rawValueLiterals(Sema& sema, NominalDecl& enumeration);
/// Whether one of those literals is in range, if the raw type is one of the library's integers.
bool fitsRawType(Sema& sema, NominalDecl& enumeration, StringRef literal);
/// A stored property or payload that keeps `conformance` from being derived, by not conforming; or null.
VarDecl* nonconformingPart(Sema& sema, Conformance& conformance);
/// `.name(let a0, let a1)`, with `prefix` for `a`.
std::string casePattern(const EnumCaseDecl& enumCase, StringRef prefix);
void addSynthesisedMembers(Sema& sema, ContainerDecl& container, StringRef text);

// MARK: Coding. Each `derive` function returns the source of one member.

/// Declares `CodingKeys` in a type that is `Encodable` or `Decodable` and has none.
void addCodingKeys(Sema& sema, NominalDecl& nominal);
bool canDeriveCoding(Sema& sema, Conformance& conformance);
/// Adds to `error` a note for each key, property or payload that is in the way.
void explainUnderivedCoding(Sema& sema, Diagnostic& error, Conformance& conformance);
std::string deriveEncoding(Sema& sema, NominalDecl& nominal);
std::string deriveDecoding(Sema& sema, NominalDecl& nominal);
std::string deriveKeyString(Sema& sema, NominalDecl& nominal);
std::string deriveKeyFromString(Sema& sema, NominalDecl& nominal);
std::string deriveKeyInteger(Sema& sema, NominalDecl& nominal);
std::string deriveKeyFromInteger(Sema& sema, NominalDecl& nominal);

}  // namespace apus
