// The tree that a mangled symbol describes.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Allocator.h>

#include <optional>
#include <string>

#include "tools/demangle/demangle.h"

namespace apus::demangling {

/// Where a kind says nothing else, `text` is a format in which `{#}` stands for `number`, `{{` for a
/// brace and `{N}` for child N: `{N?}` may be absent, `{N_}` too and is followed by a space, and `{N(}` is in
/// parentheses unless it is a simple type. A format's simplified form follows a `|`.
enum class Kind : uint8_t {
  // Printed as `text` stands.
  Identifier,
  Operator,
  Module,

  LocalName,
  PrivateName,
  Extension,  ///< Module, extended type, signature.
  Entity,     ///< See `EntityChild`; `text` is the role, such as "getter" or "closure #1".
  Static,

  // Types.
  Nominal,  ///< Context, name; `number` is the letter that says class, enum, protocol and so on.
  Bound,    ///< Nominal, list of arguments.
  Tuple,
  Function,  ///< Attributes, parameters, effects, result.
  Generic,   ///< Signature, type.
  GenericParam,
  Existential,  ///< `number` is the count of its parts.
  SimpleType,   ///< Needs no parentheses before a `?` or a `.`.
  CompoundType,

  TupleElement,  ///< Label, type; `number` is set if it is variadic.
  Signature,     ///< List of parameter lists, list of requirements.
  Requirement,
  PackMarker,
  List,  ///< `text` is the separator.
  Phrase,
  Global,

  // Marks that wait on the stack for the operator that uses them.
  EmptyList,
  FirstElement,
  Variadic,
  FunctionAttribute,
  FunctionEffect,
  SendingResult,
  Conformance,
};

enum EntityChild { entityContext, entityName, entityType, entityLabels };

/// How an entity shows its type.
enum class TypeStyle : uint8_t { None, AfterColon, AsFunction };

struct Node {
  Kind kind;
  TypeStyle typeStyle = TypeStyle::None;
  uint64_t number = 0;
  llvm::StringRef text;
  llvm::ArrayRef<const Node*> children;

  const Node* child(size_t index) const { return index < children.size() ? children[index] : nullptr; }
  bool isType() const { return kind >= Kind::Nominal && kind <= Kind::CompoundType; }
  bool isProtocol() const { return kind == Kind::Nominal && number == 'P'; }
  /// Returns this type without its generic signature.
  const Node* underlying() const { return kind == Kind::Generic ? children[1] : this; }
};

/// Reads the part of a symbol after its `$s`. Returns null if it is malformed.
const Node* readSymbol(llvm::StringRef text, llvm::BumpPtrAllocator& arena);

/// Returns nothing if the text would be absurdly deep or long, as a hostile symbol can make it.
std::optional<std::string> printSymbol(const Node* root, DemangleStyle style);

}  // namespace apus::demangling
