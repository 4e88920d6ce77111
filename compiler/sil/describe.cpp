// Functions and members as people name them.
#include "sil/print.h"

namespace apus::sil {
namespace {

void printPath(Sema& sema, const Decl& decl, bool hasLabels, raw_ostream& out);

void printLabels(ArrayRef<ParamDecl*> params, raw_ostream& out) {
  out << '(';
  for (const ParamDecl* param : params) out << (param->label ? param->label.text() : "_") << ':';
  out << ')';
}

StringRef accessorName(FuncKind kind) {
  switch (kind) {
    case FuncKind::Getter: return "getter";
    case FuncKind::Setter: return "setter";
    case FuncKind::Read: return "read";
    case FuncKind::Modify: return "modify";
    case FuncKind::WillSet: return "willset";
    default: return "didset";
  }
}

StringRef entryName(Entry entry) {
  switch (entry) {
    case Entry::Allocator: return "allocator";
    case Entry::Initializer: return "initializer";
    case Entry::Getter: return "getter";
    case Entry::Setter: return "setter";
    case Entry::Read: return "read";
    case Entry::Modify: return "modify";
    case Entry::Destroyer: return "destroyer";
    case Entry::Deallocator: return "deallocator";
    default: return "";
  }
}

void printOwnName(const Decl& decl, bool hasLabels, raw_ostream& out) {
  const auto* function = dyn_cast<FuncDecl>(&decl);
  if (function && function->funcKind == FuncKind::TopLevel)
    out << "main";
  else if (function && function->funcKind == FuncKind::Closure)
    out << (decl.isImplicit ? "implicit closure" : "closure");
  else if (function && (function->isOperator || decl.name.text().contains(' ')) && !hasLabels)
    out << '"' << decl.name << '"';
  else
    out << decl.name;
  if (!hasLabels) return;
  if (function && (function->funcKind == FuncKind::Func || function->funcKind == FuncKind::Init))
    printLabels(function->params, out);
  if (const auto* subscript = dyn_cast<SubscriptDecl>(&decl)) printLabels(subscript->params, out);
}

void printPath(Sema& sema, const Decl& decl, bool hasLabels, raw_ostream& out) {
  if (const auto* function = dyn_cast<FuncDecl>(&decl); function && function->isAccessor()) {
    printPath(sema, *decl.parent, hasLabels, out);
    out << '.' << accessorName(function->funcKind);
    return;
  }
  if (const auto* binding = dyn_cast<PatternBindingDecl>(&decl); binding && !binding->variables.empty())
    return printPath(sema, *binding->variables.front(), hasLabels, out);
  if (const NominalDecl* owner = decl.isMember() ? sema.nominalOf(decl.parent) : nullptr) {
    if (owner->isMember())
      printPath(sema, *owner, hasLabels, out);
    else
      out << owner->name;
    out << '.';
  }
  printOwnName(decl, hasLabels, out);
  if (!hasLabels || !decl.isLocal()) return;
  out << " in ";
  printPath(sema, *decl.parent, hasLabels, out);
}

}  // namespace

SmallVector<Decl*, 4> overloadsOf(Sema& sema, NominalDecl& owner, Name name) {
  llvm::SmallSetVector<Decl*, 4> found;
  if (!owner.isProtocol() && !owner.isEnum())
    for (Decl* field : sema.storedProperties(owner))
      if (field->name == name) found.insert(field);
  for (Decl* member : sema.membersOf(owner))
    if (member->name == name) found.insert(member);
  found.insert_range(sema.lookupMember(owner, name));
  return found.takeVector();
}

void printMember(Sema& sema, Ref member, raw_ostream& out) {
  out << '#';
  printPath(sema, *member.decl, false, out);
  if (isa<NominalDecl>(member.decl)) out << ".deinit";
  if (StringRef entry = entryName(member.entry); !entry.empty()) out << '!' << entry;
}

std::string describe(Sema& sema, Ref ref) {
  std::string text;
  llvm::raw_string_ostream out(text);
  if (ref.entry == Entry::DefaultArgument) out << "default argument ";
  if (ref.entry == Entry::InitialValue) out << "initial value of ";
  if (ref.entry == Entry::GlobalInit) out << "one-time initialisation of ";
  if (ref.decl->isStatic()) out << "static ";
  printPath(sema, *ref.decl, true, out);
  if (ref.entry >= Entry::Getter && ref.entry <= Entry::Modify) out << '.' << entryName(ref.entry);
  if (ref.entry == Entry::Addressor) out << ".unsafeMutableAddressor";
  if (ref.entry == Entry::Destroyer) out << ".deinit";
  if (ref.entry == Entry::Deallocator) out << ".__deallocating_deinit";
  return text;
}

std::string describe(Sema& sema, const Function& function) {
  if (!function.ref) return function.title.empty() ? function.name : function.title.str();
  std::string text = (function.isThunk ? "thunk for " : "") + describe(sema, function.ref);
  if (function.signature && function.ref.entry == Entry::Allocator &&
      sema.nominalOf(function.ref.decl->parent)->isClass())
    text.insert(StringRef(text).rfind(".init(") + 1, "__allocating_");
  if (function.specialisedFor.empty()) return text;
  llvm::raw_string_ostream stream(text);
  raw_ostream& out = stream;
  out << " <";
  llvm::interleaveComma(function.specialisedFor, out, [&](Type type) { out << type; });
  out << '>';
  return text;
}

}  // namespace apus::sil
