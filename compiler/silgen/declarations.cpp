// Prints what a module declares, as its SIL sees it: with the members that nobody wrote, and which have
// memory.
#include "sil/print.h"
#include "sil/spellings.h"
#include "sil/symbol.h"
#include "silgen/lowering.h"

namespace apus {
namespace {

constexpr std::pair<Modifier, StringRef> shownModifiers[] = {{Modifier::Override, "override"},
                                                             {Modifier::Required, "required"},
                                                             {Modifier::Convenience, "convenience"},
                                                             {Modifier::Dynamic, "dynamic"},
                                                             {Modifier::Lazy, "lazy"},
                                                             {Modifier::Weak, "weak"},
                                                             {Modifier::Unowned, "unowned"},
                                                             {Modifier::Mutating, "mutating"},
                                                             {Modifier::Static, "static"},
                                                             {Modifier::Class, "class"}};

class DeclarationPrinter {
 public:
  DeclarationPrinter(Lowering& lowering, raw_ostream& out)
      : lowering(lowering), sema(lowering.sema), out(out) {}

  std::vector<VarDecl*> globals;

  void print(Decl& decl, unsigned depth) {
    if (!isa<ContainerDecl, StorageDecl, FuncDecl, EnumCaseDecl, AssociatedTypeDecl>(decl)) return;
    out.indent(2 * depth);
    printModifiers(decl);
    if (auto* container = dyn_cast<ContainerDecl>(&decl)) return printContainer(*container, depth);
    auto* function = dyn_cast<FuncDecl>(&decl);
    if (auto* storage = dyn_cast<StorageDecl>(&decl)) {
      printStorage(*storage);
    } else if (isa<AssociatedTypeDecl>(decl)) {
      out << "associatedtype " << decl.name;
    } else if (!function) {
      out << "case " << decl.name;
      if (!paramsOf(decl).empty()) printParams(decl);
    } else if (function->funcKind == FuncKind::Deinit) {
      out << "deinit";
    } else {
      printFunction(*function);
    }
    out << '\n';
  }

 private:
  void printModifiers(Decl& decl) {
    if (auto* variable = dyn_cast<VarDecl>(&decl); variable && sema.hasStorage(*variable)) {
      out << "@_hasStorage "
          << (variable->binding && variable->binding->initialValue ? "@_hasInitialValue " : "");
      if (!decl.parent || decl.isStatic()) globals.push_back(variable);
    }
    if (!isa<ContainerDecl>(decl) && objc::isObjC(sema, decl)) out << "@objc ";
    if (decl.access == Access::Private) out << "private ";
    NominalDecl* owner = decl.isMember() ? sema.nominalOf(decl.parent) : nullptr;
    bool isInClass = owner && owner->isClass() && !decl.has(Modifier::Static) && !isa<ContainerDecl>(decl);
    bool isConstant = isa<VarDecl>(decl) && cast<VarDecl>(decl).isLet;
    if (decl.has(Modifier::Final) ||
        (isInClass && decl.name != "init" && decl.name != "deinit" && (isConstant || sema.isFinal(decl))))
      out << "final ";
    for (auto [modifier, word] : shownModifiers)
      if (decl.has(modifier)) out << word << ' ';
  }

  void printGenericParams(const GenericDecl& decl) {
    if (decl.genericParams.empty()) return;
    out << '<';
    llvm::interleaveComma(decl.genericParams, out, [&](GenericParamDecl* param) {
      out << (param->isPack ? "each " : "") << param->name;
    });
    out << '>';
  }

  void printContainer(ContainerDecl& container, unsigned depth) {
    NominalDecl& nominal = *sema.nominalOf(&container);
    out << (isa<ExtensionDecl>(container) ? "extension"
            : nominal.isActor             ? "actor"
            : nominal.isClass()           ? "class"
            : nominal.isStruct()          ? "struct"
            : nominal.isEnum()            ? "enum"
                                          : "protocol")
        << ' ' << nominal.name;
    printGenericParams(container);
    StringRef separator = " : ";
    if (Type superclass = &container == &nominal ? sema.superclassOf(nominal) : nullptr)
      out << std::exchange(separator, ", ") << superclass;
    if (!nominal.isProtocol())
      for (Conformance* conformance : sema.conformancesOf(nominal))
        if (conformance->context == &container && !isMarkerProtocol(*conformance->protocol))
          out << std::exchange(separator, ", ") << conformance->protocol->name;
    out << " {\n";
    SetVector<Decl*> members(llvm::from_range, sema.membersOf(container));
    if (&container == &nominal && (nominal.isClass() || nominal.isStruct()))
      members.insert_range(sema.storedProperties(nominal));
    for (Decl* member : members) print(*member, depth + 1);
    if (container.kind == DeclKind::Class && !lowering.sourceOf({&nominal, sil::Entry::Destroyer}))
      out.indent(2 * depth + 2) << "deinit\n";
    out.indent(2 * depth) << "}\n\n";
  }

  const FunctionType& printParams(Decl& decl) {
    const auto& type = *cast<FunctionType>(sema.typeOf(decl));
    out << '(';
    llvm::ListSeparator comma;
    for (auto [param, paramType, flags] : llvm::zip(paramsOf(decl), type.params(), type.flags)) {
      out << comma << (param->label ? param->label.text() : "_");
      if (param->name && param->name != param->label) out << ' ' << param->name;
      out << ": " << (flags.isInOut ? "inout " : "")
          << (flags.isVariadic ? paramType->children[0] : paramType) << (flags.isVariadic ? "..." : "");
    }
    out << ')';
    return type;
  }

  void printFunction(FuncDecl& function) {
    bool isInitialiser = function.funcKind == FuncKind::Init;
    out << (isInitialiser ? "" : "func ") << function.name << (function.isFailable ? "?" : "");
    printGenericParams(function);
    const FunctionType& type = printParams(function);
    out << (type.traits.isAsync ? " async" : "") << (type.traits.throws ? " throws" : "");
    if (!isInitialiser && !type.result()->isVoid()) out << " -> " << type.result();
  }

  void printStorage(StorageDecl& storage) {
    if (auto* variable = dyn_cast<VarDecl>(&storage)) {
      out << (variable->isLet ? "let " : "var ") << storage.name << ": " << sema.typeOf(storage);
    } else {
      out << "subscript";
      printGenericParams(storage);
      Type result = printParams(storage).result();
      out << " -> " << result;
    }
    out << (sema.isSettable(storage) ? " { get set }" : " { get }");
  }

  Lowering& lowering;
  Sema& sema;
  raw_ostream& out;
};

}  // namespace

void Lowering::printDeclarations(ModuleDecl& module, raw_ostream& out) {
  DeclarationPrinter printer(*this, out);
  for (SourceFile* file : module.files)
    for (Decl* decl : file->decls) printer.print(*decl, 0);
  out << '\n';
  for (VarDecl* variable : printer.globals) {
    if (silgen::isLazy(*variable) && variable == variable->binding->variables.front())
      out << "sil_global private @" << sil::onceTokenSymbol(sema, *variable->binding) << " : $Builtin.Word\n";
    StringRef linkage = sil::linkageOf(*variable);
    out << "// " << sil::describe(sema, sil::Ref{variable}) << "\nsil_global " << linkage
        << (linkage.empty() ? "" : " ") << (variable->isLet ? "[let] @" : "@")
        << sil::globalSymbol(sema, *variable) << " : $" << storedType(*variable) << "\n\n";
  }
}

}  // namespace apus
