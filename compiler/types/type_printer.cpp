// Prints types as swiftc's messages do.
#include "types/generics.h"

namespace apus {
namespace {

bool isLibraryType(Type type, StringRef name) {
  NominalDecl* decl = type->nominal();
  return decl && decl->name == name && !decl->parent && isInLibrary(*decl);
}

bool isSpelledWithAny(Type type) {
  if (const auto* metatype = dyn_cast<ExistentialMetatypeType>(type))
    return isSpelledWithAny(metatype->inner());
  const auto* existential = dyn_cast<ExistentialType>(type);
  return existential && !existential->protocols.empty();
}

/// Prints `type` so that a suffix applies to the whole of it.
raw_ostream& printOperand(raw_ostream& out, Type type) {
  if (isa<FunctionType, OpaqueType>(type) || isPackParam(type) || isSpelledWithAny(type))
    return out << '(' << type << ')';
  return out << type;
}

void printArguments(raw_ostream& out, ArrayRef<Type> arguments) {
  if (arguments.empty()) return;
  llvm::ListSeparator comma;
  out << '<';
  for (const Type& argument : arguments)
    for (Type each : isa<PackType>(argument) ? argument->children : ArrayRef(argument)) out << comma << each;
  out << '>';
}

void printNominal(raw_ostream& out, const NominalType* type) {
  if (isLibraryType(type, "Optional")) {
    printOperand(out, type->children[0]) << '?';
  } else if (isLibraryType(type, "Array")) {
    out << '[' << type->children[0] << ']';
  } else if (isLibraryType(type, "Dictionary")) {
    out << '[' << type->children[0] << " : " << type->children[1] << ']';
  } else {
    if (type->parent) out << type->parent << '.';
    out << type->decl->name;
    printArguments(out, type->children.take_back(type->decl->genericParams.size()));
  }
}

void printTuple(raw_ostream& out, const TupleType* type) {
  llvm::ListSeparator comma;
  out << '(';
  for (auto [label, element] : llvm::zip(type->labels, type->children))
    out << comma << label << (label ? ": " : "") << element;
  out << ')';
}

void printFunction(raw_ostream& out, const FunctionType* type) {
  if (type->traits.isSendable) out << "@Sendable ";
  if (type->traits.convention == Convention::C) out << "@convention(c) ";
  if (type->traits.convention == Convention::Thin) out << "@convention(thin) ";
  llvm::ListSeparator comma;
  out << '(';
  for (auto [flags, param] : llvm::zip(type->flags, type->params())) {
    out << comma << (flags.isInOut ? "inout " : "") << (flags.isOwned || flags.isConsuming ? "__owned " : "");
    if (flags.isAutoclosure) out << "@autoclosure ";
    if (isa<FunctionType>(param) && !flags.isNonEscaping && !flags.isInOut) out << "@escaping ";
    if (flags.isVariadic && isLibraryType(param, "Array"))
      printOperand(out, param->children[0]) << "...";
    else
      out << param;
  }
  out << ')' << (type->traits.isAsync ? " async" : "") << (type->traits.throws ? " throws" : "");
  if (type->traits.throws && !isa<ExistentialType>(type->thrown())) out << '(' << type->thrown() << ')';
  out << " -> ";
  if (type->result()->isVoid())
    out << "Void";
  else
    out << type->result();
}

/// Prints an existential or its metatype, without `any`.
void printConstraint(raw_ostream& out, Type type) {
  if (const auto* metatype = dyn_cast<ExistentialMetatypeType>(type)) {
    const auto* inner = dyn_cast<ExistentialType>(metatype->inner());
    bool needsParentheses =
        inner && inner->protocols.size() + (inner->superclass() || inner->spellsAnyObject ? 1 : 0) > 1;
    out << (needsParentheses ? "(" : "");
    printConstraint(out, metatype->inner());
    out << (needsParentheses ? ")" : "") << ".Type";
    return;
  }
  const auto* existential = dyn_cast<ExistentialType>(type);
  if (!existential) {
    out << type;
    return;
  }
  if (existential->isAny()) out << "Any";
  llvm::ListSeparator ampersand(" & ");
  if (Type superclass = existential->superclass()) out << ampersand << superclass;
  for (NominalDecl* protocol : existential->protocols) {
    out << ampersand << protocol->name;
    SmallVector<Type, 2> arguments;
    for (Name primary : protocol->primaryAssociatedTypes)
      for (auto [name, argument] : llvm::zip(existential->constrained, existential->children))
        if (name == primary) arguments.push_back(argument);
    printArguments(out, arguments);
  }
  if (existential->spellsAnyObject) out << ampersand << "AnyObject";
}

raw_ostream& printBuiltin(raw_ostream& out, const BuiltinType* type) {
  switch (type->builtin) {
    case BuiltinKind::Integer:
      return type->bits == 256 ? out << "Builtin.IntLiteral" : out << "Builtin.Int" << type->bits;
    case BuiltinKind::Float: return out << "Builtin.FPIEEE" << type->bits;
    case BuiltinKind::RawPointer: return out << "Builtin.RawPointer";
    case BuiltinKind::NativeObject: return out << "Builtin.NativeObject";
    case BuiltinKind::BridgeObject: return out << "Builtin.BridgeObject";
  }
  return out;
}

}  // namespace

raw_ostream& operator<<(raw_ostream& out, Type type) {
  if (!type) return out << "<null>";
  switch (type->kind) {
    case TypeKind::Error: return out << "<<error type>>";
    case TypeKind::Placeholder: return out << '_';
    case TypeKind::Variable: return out << "$T" << cast<VariableType>(type)->id;
    case TypeKind::Builtin: return printBuiltin(out, cast<BuiltinType>(type));
    case TypeKind::Nominal: printNominal(out, cast<NominalType>(type)); break;
    case TypeKind::Tuple: printTuple(out, cast<TupleType>(type)); break;
    case TypeKind::Function: printFunction(out, cast<FunctionType>(type)); break;
    case TypeKind::Metatype:
      // Without `any`, this would be the existential metatype.
      if (type->children[0]->isAnyExistential() && !isSpelledWithAny(type->children[0]))
        return out << "(any " << type->children[0] << ").Type";
      return printOperand(out, type->children[0]) << ".Type";
    case TypeKind::Existential:
    case TypeKind::ExistentialMetatype:
      printConstraint(out << (isSpelledWithAny(type) ? "any " : ""), type);
      break;
    case TypeKind::DynamicSelf: return out << "Self";
    case TypeKind::Pack: out << "Pack{", llvm::interleaveComma(type->children, out); return out << '}';
    case TypeKind::PackExpansion: return out << "repeat " << type->children[0];
    case TypeKind::GenericParam:
      return out << (isPackParam(type) ? "each " : "") << cast<GenericParamType>(type)->decl->name;
    case TypeKind::Member: return printOperand(out, type->children[0]) << '.' << cast<MemberType>(type)->name;
    case TypeKind::Opaque: return out << "some result of '" << cast<OpaqueType>(type)->decl->name << "'";
    case TypeKind::Opened:
      if (classOfOpenedSelf(type)) return out << "Self";
      if (isa<PackExpansionType>(type->children[0]))  // The number tells one loop's element from another's.
        return out << type->children[0]->children[0] << " #" << cast<OpenedType>(type)->id;
      return out << "@opened(" << cast<OpenedType>(type)->id << ", " << type->children[0] << ')';
    case TypeKind::Box: return out << "{ var " << type->children[0] << " }";
    case TypeKind::ReferenceStorage: {
      constexpr const char* spellings[] = {"@sil_weak ", "@sil_unowned ", "@sil_unmanaged "};
      return out << spellings[static_cast<int>(cast<ReferenceStorageType>(type)->strength)]
                 << type->children[0];
    }
  }
  return out;
}

raw_ostream& operator<<(raw_ostream& out, const Requirement& requirement) {
  out << requirement.subject;
  switch (requirement.kind) {
    case RequirementKind::Conformance: return out << " : " << requirement.protocol->name;
    case RequirementKind::Superclass: return out << " : " << requirement.other;
    case RequirementKind::SameType: return out << " == " << requirement.other;
    case RequirementKind::AnyObject: return out << " : AnyObject";
    case RequirementKind::SameShape: return out << ".shape == " << requirement.other << ".shape";
  }
  return out;
}

}  // namespace apus
