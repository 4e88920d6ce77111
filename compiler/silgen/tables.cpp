// Prints vtables and witness tables in their generic form. Programs use the instances that specialisation
// asks for, so the thunks here are made only to be read.
#include "sil/print.h"
#include "sil/symbol.h"
#include "silgen/lowering.h"

namespace apus {

using sil::Entry;
using sil::Ref;

namespace {

void printGenerics(const GenericSignature& generics, raw_ostream& out) {
  if (generics.params.empty()) return;
  out << '<';
  llvm::interleaveComma(generics.params, out);
  StringRef separator = " where ";
  for (const Requirement& requirement : generics.requirements)
    out << std::exchange(separator, ", ") << requirement;
  out << "> ";
}

/// A member's type as Swift has it: a function of `self`, which gives a function of the rest.
Type curried(TypeContext& types, const FunctionType& type) {
  FunctionTraits traits{.isAsync = type.traits.isAsync, .throws = type.traits.throws};
  SmallVector<ParamFlags, 4> flags(type.flags);
  for (ParamFlags& each : flags) each.isOwned = false;
  Type result = type.traits.coroutine == Coroutine::None ? type.result() : types.voidType();
  return types.function(
      type.params().back(), flags.back(),
      types.function(type.params().drop_back(), ArrayRef(flags).drop_back(), result, traits, type.thrown()));
}

void collectLazyGlobals(ArrayRef<Decl*> decls, std::vector<VarDecl*>& found) {
  for (Decl* decl : decls) {
    auto* variable = dyn_cast<VarDecl>(decl);
    if (variable && (!decl->parent || decl->isStatic()) && silgen::isLazy(*variable))
      found.push_back(variable);
    if (auto* container = dyn_cast<ContainerDecl>(decl)) collectLazyGlobals(container->members, found);
  }
}

void collectTypes(ArrayRef<Decl*> decls, std::vector<NominalDecl*>& found) {
  for (Decl* decl : decls) {
    if (auto* nominal = dyn_cast<NominalDecl>(decl); nominal && !nominal->isProtocol())
      found.push_back(nominal);
    if (auto* container = dyn_cast<ContainerDecl>(decl)) collectTypes(container->members, found);
  }
}

}  // namespace

void Lowering::printVTable(NominalDecl& classDecl, raw_ostream& out) {
  SmallVector<NominalDecl*, 4> ancestry{&classDecl};
  while (Type superclass = sema.superclassOf(*ancestry.back())) ancestry.push_back(superclass->nominal());

  auto printEntry = [&](Ref slot, Ref code, StringRef remark) {
    out << "  ";
    sil::printMember(sema, slot, out);
    out << ": ";
    if (slot.entry != Entry::Deallocator) out << curried(sema.types, *typeOf(slot)) << " : ";
    out << '@' << sil::symbolName(sema, code) << remark << "\t// " << sil::describe(sema, code) << '\n';
  };
  out << "sil_vtable " << classDecl.name << " {\n";
  for (NominalDecl* ancestor : llvm::reverse(ancestry)) {
    for (Ref slot : newSlots(*ancestor)) {
      Ref code = overrideIn(classDecl, slot);
      bool isOwn = code.decl->parent == &classDecl;
      printEntry(slot, code, ancestor == &classDecl ? "" : isOwn ? " [override]" : " [inherited]");
    }
  }
  printEntry({&classDecl, Entry::Deallocator}, {&classDecl, Entry::Deallocator}, "");
  out << "}\n\n";
}

void Lowering::printWitnessTable(Conformance& conformance, raw_ostream& out) {
  const GenericSignature& generics = sema.signatureOf(conformance.context);
  Type conforming = sema.typeOf(*conformance.nominal);
  std::string entries;
  llvm::raw_string_ostream table(entries);
  for (const Requirement& inherited : sema.requirementsOf(*conformance.protocol))
    if (inherited.protocol && isa<GenericParamType>(inherited.subject) &&
        !isMarkerProtocol(*inherited.protocol))
      table << "  base_protocol " << inherited.protocol->name << ": " << conforming << ": "
            << inherited.protocol->name << '\n';
  for (Decl* member : sema.membersOf(*conformance.protocol)) {
    if (isa<AssociatedTypeDecl>(member))
      table << "  associated_type " << member->name << ": " << sema.types.member(conforming, member->name)
            << '\n';
    for (Ref requirement : entriesOf(*member)) {
      std::string name = sil::witnessThunkSymbol(sema, conforming, requirement);
      table << "  method ";
      sil::printMember(sema, requirement, table);
      table << ": " << curried(sema.types, *typeOf(requirement)) << " : @" << name << '\n';

      // No declaration has the signature that the thunk of a generic requirement would need.
      if (genericsOf(requirement).params.size() != 1) continue;
      Witness found = sema.witnessFor(*member, conforming);
      if (!found.decl) continue;
      Ref target{found.decl, isa<EnumCaseDecl>(found.decl) ? Entry::Func : requirement.entry};
      const auto* type = cast<FunctionType>(generics.reduce(substitutedType(requirement, conforming)));
      sil::Function& thunk =
          makeThunk(requirement, type, generics, target, found.substitutions, dispatchOf(target));
      thunk.name = name;
      sil::print(sema, thunk, out);
    }
  }
  out << "sil_witness_table hidden ";
  printGenerics(generics, out);
  out << conforming << ": " << conformance.protocol->name << " module "
      << conformance.context->file->module->name << " {\n"
      << entries << "}\n\n";
}

void Lowering::printTables(ModuleDecl& module, raw_ostream& out) {
  std::vector<VarDecl*> globals;
  for (SourceFile* file : module.files) collectLazyGlobals(file->decls, globals);
  for (VarDecl* variable : globals)
    if (sema.hasStorage(*variable) && define(declare({variable, Entry::Addressor})))
      sil::print(sema, declare({variable, Entry::Addressor}), out);

  std::vector<NominalDecl*> nominals;
  for (SourceFile* file : module.files) collectTypes(file->decls, nominals);
  for (NominalDecl* nominal : nominals)
    if (nominal->isClass()) printVTable(*nominal, out);

  SetVector<NominalDecl*> conforming(nominals.begin(), nominals.end());
  for (SourceFile* file : module.files)
    for (Decl* decl : file->decls)
      if (NominalDecl* extended = sema.nominalOf(decl); extended && !extended->isProtocol())
        conforming.insert(extended);
  for (NominalDecl* nominal : conforming)
    for (Conformance* conformance : sema.conformancesOf(*nominal))
      if (conformance->context->file->module == &module &&
          conformance->protocol != sema.known(Known::Sendable) && !conformance->protocol->attribute("objc"))
        printWitnessTable(*conformance, out);
}

}  // namespace apus
