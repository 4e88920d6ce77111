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

/// The position of the generic parameter at the root of a path.
unsigned rootOf(Type type) {
  while (isa<MemberType>(type)) type = type->children[0];
  return isa<GenericParamType>(type) ? cast<GenericParamType>(type)->index : 0;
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

SmallVector<Requirement> keyConformances(Sema& sema, Layouts& layouts, ArrayRef<Requirement> requirements) {
  SmallVector<Requirement> kept;
  for (const Requirement& each : requirements)
    if (each.kind == RequirementKind::Conformance) kept.push_back(each);
  for (size_t index = kept.size(); index-- > 0;) {
    const Requirement& candidate = kept[index];
    bool isRedundant = llvm::any_of(kept, [&](const Requirement& other) {
      return &other != &candidate && rootOf(other.subject) == rootOf(candidate.subject) &&
             implies(sema, other, pathOf(candidate.subject), *candidate.protocol);
    });
    if (isRedundant || !layouts.hasTable(*candidate.protocol)) kept.erase(&candidate);
  }
  auto rank = [](const Requirement& each) {
    const NominalDecl& required = *each.protocol;
    return std::tuple(pathOf(each.subject).size(), rootOf(each.subject), required.file->module->name.text(),
                      required.name.text());
  };
  llvm::sort(kept, [&](const Requirement& a, const Requirement& b) { return rank(a) < rank(b); });
  return kept;
}

SmallVector<TableWord> tableWordsOf(Lowering& lowering, Layouts& layouts, NominalDecl& protocol) {
  using enum TableWord::Kind;
  Sema& sema = lowering.sema;
  SmallVector<TableWord> words;
  for (const Requirement& required : keyConformances(sema, layouts, sema.requirementsOf(protocol)))
    words.push_back(
        {isa<MemberType>(required.subject) ? AssociatedConformance : Inherited, required.protocol});
  for (Decl* member : sema.membersOf(protocol))
    if (isa<AssociatedTypeDecl>(member) && inheritedNamesakes(sema, *member).empty())
      words.push_back({.kind = AssociatedType, .member = {member}});
  for (Decl* member : sema.membersOf(protocol))
    for (sil::Ref requirement : lowering.entriesOf(*member))
      if (!isRestated(lowering, requirement)) words.push_back({.kind = Member, .member = requirement});
  return words;
}

void ReadableRecords::fillWitnessTable(Type type, NominalDecl& protocol) {
  Conformance* conformance = specialiser.sema.conformanceOf(*type->nominal(), protocol);
  if (!conformance) return;
  // A subclass shares its superclass's.
  type = specialiser.types.asInstanceOf(type, *conformance->nominal);
  if (specialiser.program.witnessTables.contains({type, &protocol})) return;

  // The library's collections and numbers have hundreds of witnesses, in an order of their own.
  constexpr size_t mostLibraryWords = 8;
  SmallVector<TableWord> words = tableWordsOf(specialiser.lowering, specialiser.layouts, protocol);
  bool hasMethods = !protocol.file->module->isLibrary || words.size() <= mostLibraryWords;
  std::vector<sil::WitnessEntry> table;
  for (const TableWord& word : words) {
    sil::WitnessEntry& entry = table.emplace_back();
    if (word.kind == TableWord::Kind::Inherited) fillWitnessTable(type, *(entry.inherited = word.protocol));
    if (word.kind == TableWord::Kind::Member && hasMethods) entry.method = tableMethod(word.member, type);
    if (entry.method) specialiser.reach(*entry.method);
  }
  specialiser.program.witnessTables[{type, &protocol}] = std::move(table);
}

Function* ReadableRecords::tableMethod(sil::Ref requirement, Type type) {
  Sema& sema = specialiser.sema;
  TypeContext& types = specialiser.types;
  Lowering& lowering = specialiser.lowering;
  const FunctionType* abstract = lowering.typeOf(requirement);
  if (sema.signatureOf(requirement.decl).params.size() > 1 || abstract->traits.isAsync ||
      abstract->traits.coroutine != Coroutine::None)
    return nullptr;

  // swiftc passes a value of an abstract type by address. So the context is the address of `self`, unless
  // that is a class or is known to be a reference.
  Function& target = specialiser.witness(requirement, type, requirement.decl->loc);
  const FunctionType* concrete = target.type;
  const GenericSignature& generics = sema.signatureOf(requirement.decl);
  SmallVector<Type> params(concrete->params());
  SmallVector<ParamFlags> flags(concrete->flags);
  for (auto [written, param, flag] : llvm::zip(abstract->params(), params, flags)) {
    bool isUnusedSelf = &param == &params.back() && isa<MetatypeType>(param) && !isClassMetatype(param);
    if (!isUnusedSelf && (flag.isInOut || !written->isAbstract() || generics.isClass(written))) continue;
    param = types.rawPointer();
    flag = {};
  }

  auto emitBody = [concrete, &target](Emitter& emitter, ArrayRef<Value*> given) {
    SmallVector<Value*, 8> arguments(given), copies;
    for (auto [argument, param, flag] : llvm::zip(arguments, concrete->params(), concrete->flags)) {
      if (argument->type == param) continue;
      if (isa<MetatypeType>(param)) {
        argument = emitter.metatype(param->children[0]);
        continue;
      }
      argument = emitter.load(flag.isOwned ? Opcode::LoadTake : Opcode::LoadCopy,
                              emitter.emit(Opcode::PointerToAddress, param, argument));
      if (!flag.isOwned) copies.push_back(argument);
    }
    Exits exits = emitter.tryCall(emitter.functionRef(target), arguments);
    for (auto [edges, exit] : {std::pair(&exits.returns, Opcode::Return), {&exits.throws, Opcode::Throw}})
      if (Value* result = emitter.join(*edges)) {
        for (Value* copy : copies) emitter.destroy(copy);
        emitter.emit(exit, nullptr, result);
      }
  };
  return &specialiser.generated(
      {sil::symbolName(sema, requirement) + ".witness", {type}},
      types.function(params, flags, concrete->result(), concrete->traits, concrete->thrown()), emitBody);
}

}  // namespace apus::mono
