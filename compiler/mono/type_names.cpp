// Spells types as a running Swift program does, which is not how diagnostics do: there is no sugar.
#include "mono/reflection.h"
#include "sema/noncopyable/noncopyable.h"

namespace apus::mono {
namespace {

class NamePrinter {
 public:
  NamePrinter(Specialiser& specialiser, bool isQualified, RuntimeName& name)
      : specialiser(specialiser),
        sema(specialiser.sema),
        isQualified(isQualified),
        name(name),
        out(name.text) {}

  void print(Type type) {
    if (specialiser.isVariable(type)) {
      name.variables.push_back(type);
      out << '\0';
      return;
    }
    switch (type->kind) {
      case TypeKind::Nominal:
        if (type->nominal()->name == "_LabelledPayload" && type->nominal()->file->module->isLibrary) {
          out << '(' << cast<TupleType>(type->children[1])->labels[0] << ": ";
          print(type->children[0]);
          out << ')';
          return;
        }
        return printDecl(*type->nominal(), type->children);
      case TypeKind::Tuple: return printTuple(cast<TupleType>(type));
      case TypeKind::Function: return printFunction(cast<FunctionType>(type));
      case TypeKind::Existential: return printExistential(cast<ExistentialType>(type));
      case TypeKind::Metatype:
      case TypeKind::ExistentialMetatype: return printMetatype(type);
      case TypeKind::Pack:
        out << "Pack{";
        printList(type->children);
        out << '}';
        return;
      default: out << type;
    }
  }

 private:
  void printList(ArrayRef<Type> list) {
    llvm::ListSeparator comma;
    for (Type type : list) {
      out << comma;
      print(type);
    }
  }

  /// `substitutions` starts with those of `decl`'s contexts.
  void printDecl(NominalDecl& decl, Substitutions substitutions) {
    if (isQualified) printContext(decl, substitutions);
    out << decl.name;
    if (decl.isProtocol() || decl.genericParams.empty()) return;
    out << '<';
    printList(
        substitutions.take_front(sema.signatureOf(&decl).params.size()).take_back(decl.genericParams.size()));
    out << '>';
  }

  void printContext(NominalDecl& decl, Substitutions substitutions) {
    if (NominalDecl* outer = decl.isMember() ? sema.nominalOf(decl.parent) : nullptr) {
      const auto* extension = dyn_cast<ExtensionDecl>(decl.parent);
      if (extension && (!extension->whereClause.empty() || extension->file->module != outer->file->module))
        out << "(extension in " << extension->file->module->name << "):";
      printDecl(*outer, substitutions);
    } else {
      out << decl.file->module->name;
    }
    // swiftc adds an address here, which differs from run to run.
    bool isPrivate = decl.access == Access::Private || decl.access == Access::FilePrivate;
    out << (decl.isLocal() || isPrivate ? ".(unknown context)." : ".");
  }

  void printTuple(const TupleType* type) {
    llvm::ListSeparator comma;
    out << '(';
    for (auto [label, element] : llvm::zip(type->labels, type->children)) {
      out << comma << label << (label ? ": " : "");
      print(element);
    }
    out << ')';
  }

  void printFunction(const FunctionType* type) {
    llvm::ListSeparator comma;
    if (type->traits.isSendable) out << "@Sendable ";
    out << (type->traits.convention == Convention::C ? "@convention(c) (" : "(");
    for (auto [flags, param] : llvm::zip(type->flags, type->params())) {
      // An initialiser's value consumes its arguments too, but only what cannot be copied says so.
      bool isOwned = flags.isConsuming && isNoncopyable(sema, param, nullptr);
      out << comma << (flags.isInOut ? "inout " : isOwned ? "__owned " : "");
      print(flags.isVariadic ? param->children[0] : param);
      if (flags.isVariadic) out << "...";
    }
    out << ')' << (type->traits.isAsync ? " async" : "") << (type->traits.throws ? " throws" : "");
    if (type->traits.throws && !isa<ExistentialType>(type->thrown())) {
      out << '(';
      print(type->thrown());
      out << ')';
    }
    out << " -> ";
    print(type->result());
  }

  void printExistential(const ExistentialType* type) {
    llvm::ListSeparator ampersand(" & ");
    bool isNoncopyable = apus::isNoncopyable(sema, type, nullptr);
    if (!type->constrained.empty() || isNoncopyable) out << "any ";
    if (type->superclass()) {
      out << ampersand;
      print(type->superclass());
    }
    SmallVector<NominalDecl*, 2> protocols;
    llvm::copy_if(type->protocols, std::back_inserter(protocols),
                  [](NominalDecl* protocol) { return !protocol->attribute("_marker"); });
    for (NominalDecl* protocol : protocols) {
      out << ampersand;
      printDecl(*protocol, {});
    }
    bool impliesClass = type->superclass() ||
                        llvm::any_of(protocols, [&](NominalDecl* each) { return sema.requiresClass(*each); });
    if (type->isClassBound && !impliesClass)
      out << ampersand << (isQualified ? "Swift.AnyObject" : "AnyObject");
    if (!type->isClassBound && protocols.empty()) out << "Any";
    if (!type->constrained.empty())
      printConstraints(type);
    else if (isNoncopyable)
      out << "<Self: ~Swift.Copyable>";
  }

  void printConstraints(const ExistentialType* type) {
    llvm::ListSeparator comma;
    out << '<';
    for (auto [associated, argument] : llvm::zip(type->constrained, type->children)) {
      out << comma << "Self.";
      auto* const* owner = llvm::find_if(type->protocols, [&](NominalDecl* protocol) {
        return llvm::is_contained(protocol->primaryAssociatedTypes, associated);
      });
      printDecl(owner == type->protocols.end() ? *type->protocols[0] : **owner, {});
      out << '.' << associated << " == ";
      print(argument);
    }
    out << '>';
  }

  void printMetatype(Type type) {
    Type inner = specialiser.deep ? specialiser.deep->outermost(type->children[0]) : type->children[0];
    const auto* existential = dyn_cast<ExistentialType>(inner);
    bool isComposition =
        existential &&
        existential->protocols.size() + (existential->superclass() || existential->spellsAnyObject ? 1 : 0) >
            1;
    bool needsParentheses = isa<FunctionType>(inner) || (isComposition && isa<MetatypeType>(type));
    if (needsParentheses) out << '(';
    print(type->children[0]);
    if (needsParentheses) out << ')';
    out << (isa<MetatypeType>(type) && inner->isAnyExistential() ? ".Protocol" : ".Type");
  }

  Specialiser& specialiser;
  Sema& sema;
  bool isQualified;
  RuntimeName& name;
  llvm::raw_string_ostream out;
};

}  // namespace

RuntimeName runtimeName(Specialiser& specialiser, Type type, bool isQualified) {
  RuntimeName name;
  NamePrinter(specialiser, isQualified, name).print(type);
  return name;
}

}  // namespace apus::mono
