// Fills the witness tables of a program that can read them, in swiftc's order. Nothing else uses them.
#include "mono/emitter.h"
#include "mono/specialiser.h"
#include "sil/symbol.h"

namespace apus::mono {
namespace {

/// The names after `Self` in `Self.A.B`.
using Path = SmallVector<Name, 2>;

Path pathOf(Type type) {
  Path path;
  for (; isa<MemberType>(type); type = type->children[0])
    path.insert(path.begin(), cast<MemberType>(type)->name);
  return path;
}

bool hasTable(Specialiser& specialiser, NominalDecl& protocol) {
  return !specialiser.layouts.tablesOf(specialiser.types.existential({&protocol})).empty();
}

/// Whether `given` makes the type at `path` conform to `protocol`.
bool implies(Sema& sema, const Requirement& given, ArrayRef<Name> path, NominalDecl& protocol) {
  if (given.kind != RequirementKind::Conformance) return false;
  Path subject = pathOf(given.subject);
  if (path.take_front(subject.size()) != ArrayRef(subject)) return false;
  path = path.drop_front(subject.size());
  if (path.empty())
    return given.protocol == &protocol ||
           llvm::is_contained(sema.inheritedProtocols(*given.protocol), &protocol);
  return llvm::any_of(sema.requirementsOf(*given.protocol),
                      [&](const Requirement& next) { return implies(sema, next, path, protocol); });
}

/// The conformances that `protocol` asks of `Self`, and then of its associated types, less those that follow
/// from others.
SmallVector<Requirement> requiredConformances(Specialiser& specialiser, NominalDecl& protocol) {
  SmallVector<Requirement> kept;
  for (const Requirement& each : specialiser.sema.requirementsOf(protocol))
    if (each.kind == RequirementKind::Conformance) kept.push_back(each);
  for (size_t index = kept.size(); index-- > 0;) {
    const Requirement& candidate = kept[index];
    bool isRedundant = llvm::any_of(kept, [&](const Requirement& other) {
      return &other != &candidate &&
             implies(specialiser.sema, other, pathOf(candidate.subject), *candidate.protocol);
    });
    if (isRedundant || !hasTable(specialiser, *candidate.protocol)) kept.erase(&candidate);
  }
  auto rank = [](const Requirement& each) {
    const NominalDecl& required = *each.protocol;
    return std::tuple(pathOf(each.subject).size(), required.file->module->name.text(), required.name.text());
  };
  llvm::sort(kept, [&](const Requirement& a, const Requirement& b) { return rank(a) < rank(b); });
  return kept;
}

/// Whether two protocols' types are the same, taking generic parameters by position.
bool isSameShape(Type a, Type b) {
  auto* first = dyn_cast<GenericParamType>(a);
  auto* second = dyn_cast<GenericParamType>(b);
  if (first && second) return first->index == second->index;
  if (a->children.empty()) return a == b;
  if (a->kind != b->kind || a->nominal() != b->nominal() || pathOf(a) != pathOf(b)) return false;
  return llvm::equal(a->children, b->children, isSameShape);
}

/// The members of the protocols that `member`'s inherits which have its name, labels and kind.
SmallVector<Decl*> inheritedNamesakes(Sema& sema, Decl& member) {
  SmallVector<Decl*> found;
  for (NominalDecl* base : sema.inheritedProtocols(*cast<NominalDecl>(member.parent)))
    for (Decl* other : sema.membersOf(*base))
      if (other->kind == member.kind && fullNameOf(*other) == fullNameOf(member)) found.push_back(other);
  return found;
}

/// Whether an inherited protocol has the same requirement, and so has the word for it.
bool isRestated(Lowering& lowering, sil::Ref requirement) {
  Sema& sema = lowering.sema;
  return llvm::any_of(inheritedNamesakes(sema, *requirement.decl), [&](Decl* other) {
    sil::Ref base{other, requirement.entry};
    return llvm::is_contained(lowering.entriesOf(*other), base) &&
           isSameShape(lowering.typeOf(base), lowering.typeOf(requirement));
  });
}

}  // namespace

void Specialiser::noteConformances(Type contents, Type existential) {
  if (isa<ExistentialMetatypeType>(existential)) contents = contents->children[0];
  if (!contents->nominal()) return;
  // A witness of a generic type may erase a bigger instance of it, whose witness would do the same.
  if (isFillingTables && !contents->children.empty()) return;
  for (NominalDecl* protocol : layouts.tablesOf(existential))
    if (!protocol->file->module->isLibrary) erasedConformances.insert({contents, protocol});
}

void Specialiser::fillWitnessTables() {
  isFillingTables = true;
  for (size_t next = 0; next < erasedConformances.size() && !hasDiverged; ++next) {
    auto [type, protocol] = erasedConformances[next];
    cause = {};
    fillWitnessTable(type, *protocol);
    runTasks();
  }
}

void Specialiser::fillWitnessTable(Type type, NominalDecl& protocol) {
  Conformance* conformance = sema.conformanceOf(*type->nominal(), protocol);
  if (!conformance || protocol.file->module->isLibrary) return;
  // A subclass shares its superclass's.
  type = types.asInstanceOf(type, *conformance->nominal);
  if (program.witnessTables.contains({type, &protocol})) return;

  std::vector<sil::WitnessEntry> table;
  for (const Requirement& required : requiredConformances(*this, protocol)) {
    bool isInherited = !isa<MemberType>(required.subject);
    table.push_back({.inherited = isInherited ? required.protocol : nullptr});
    if (isInherited) fillWitnessTable(type, *required.protocol);
  }
  for (Decl* member : sema.membersOf(protocol))
    if (isa<AssociatedTypeDecl>(member) && inheritedNamesakes(sema, *member).empty()) table.emplace_back();
  for (Decl* member : sema.membersOf(protocol))
    for (sil::Ref requirement : lowering.entriesOf(*member))
      if (!isRestated(lowering, requirement)) table.push_back({.method = tableMethod(requirement, type)});
  for (sil::WitnessEntry entry : table)
    if (entry.method) reach(*entry.method);
  program.witnessTables[{type, &protocol}] = std::move(table);
}

Function* Specialiser::tableMethod(sil::Ref requirement, Type type) {
  const FunctionType* abstract = lowering.typeOf(requirement);
  if (sema.signatureOf(requirement.decl).params.size() > 1 || abstract->traits.coroutine != Coroutine::None)
    return nullptr;
  // swiftc passes these by address, where a closure would pass the value.
  auto isAbstract = [](Type part) { return part->contains(TypeKind::GenericParam); };
  if (llvm::any_of(abstract->params().drop_back(), isAbstract)) return nullptr;

  // The context is the address of `self`, unless that is a class or is known to be a reference.
  Function& target = witness(requirement, type, requirement.decl->loc);
  const FunctionType* concrete = target.type;
  Type self = concrete->params().back();
  ParamFlags selfFlags = concrete->flags.back();
  bool isDirect = selfFlags.isInOut || isClassMetatype(self) ||
                  sema.requiresClass(*cast<NominalDecl>(requirement.decl->parent));
  SmallVector<Type> params(concrete->params());
  SmallVector<ParamFlags> flags(concrete->flags);
  if (!isDirect) {
    params.back() = types.rawPointer();
    flags.back() = {};
  }

  auto emitBody = [=, &target](Emitter& emitter, ArrayRef<Value*> given) {
    SmallVector<Value*, 8> arguments(given);
    Value*& context = arguments.back();
    Value* copy = nullptr;
    if (!isDirect && isa<MetatypeType>(self)) {
      context = emitter.metatype(self->children[0]);
    } else if (!isDirect) {
      context = emitter.load(selfFlags.isOwned ? Opcode::LoadTake : Opcode::LoadCopy,
                             emitter.emit(Opcode::PointerToAddress, self, context));
      if (!selfFlags.isOwned) copy = context;
    }
    Exits exits = emitter.tryCall(emitter.functionRef(target), arguments);
    for (auto [edges, exit] : {std::pair(&exits.returns, Opcode::Return), {&exits.throws, Opcode::Throw}})
      if (Value* result = emitter.join(*edges)) {
        if (copy) emitter.destroy(copy);
        emitter.emit(exit, nullptr, result);
      }
  };
  return &generated({sil::symbolName(sema, requirement) + ".witness", {type}},
                    types.function(params, flags, concrete->result(), concrete->traits, concrete->thrown()),
                    emitBody);
}

}  // namespace apus::mono
