// Makes and interns types.
#include "types/type_context.h"

#include <atomic>

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/thread.h"

namespace apus {
namespace {

/// What tells a type from others of its kind, besides its children and lists.
std::pair<const void*, unsigned> identityOf(Type type) {
  switch (type->kind) {
    case TypeKind::Placeholder: return {cast<PlaceholderType>(type)->opaque, cast<PlaceholderType>(type)->id};
    case TypeKind::Variable: return {nullptr, cast<VariableType>(type)->id};
    case TypeKind::Builtin: {
      const auto* builtin = cast<BuiltinType>(type);
      return {nullptr, builtin->bits << 8 | static_cast<unsigned>(builtin->builtin)};
    }
    case TypeKind::Nominal: return {cast<NominalType>(type)->decl, 0};
    case TypeKind::Existential: {
      const auto* existential = cast<ExistentialType>(type);
      return {existential->protocols.empty() ? nullptr : existential->protocols[0],
              existential->isClassBound};
    }
    case TypeKind::GenericParam:
      return {cast<GenericParamType>(type)->decl, cast<GenericParamType>(type)->index};
    case TypeKind::Member: return {cast<MemberType>(type)->name.identity(), 0};
    case TypeKind::Opaque: return {cast<OpaqueType>(type)->decl, cast<OpaqueType>(type)->ordinal};
    case TypeKind::Opened: return {nullptr, cast<OpenedType>(type)->id};
    case TypeKind::ReferenceStorage:
      return {nullptr, static_cast<unsigned>(cast<ReferenceStorageType>(type)->strength)};
    default: return {nullptr, 0};
  }
}

bool haveSameLists(Type a, Type b) {
  if (const auto* tuple = dyn_cast<TupleType>(a)) return tuple->labels == cast<TupleType>(b)->labels;
  if (const auto* function = dyn_cast<FunctionType>(a))
    return function->flags == cast<FunctionType>(b)->flags &&
           function->traits == cast<FunctionType>(b)->traits;
  if (const auto* existential = dyn_cast<ExistentialType>(a))
    return existential->protocols == cast<ExistentialType>(b)->protocols &&
           existential->constrained == cast<ExistentialType>(b)->constrained;
  return true;
}

struct StructuralInfo : llvm::DenseMapInfo<Type> {
  static unsigned getHashValue(Type type) {
    auto [pointer, number] = identityOf(type);
    uint64_t hash = reinterpret_cast<uintptr_t>(pointer) + number * 32ULL + static_cast<unsigned>(type->kind);
    constexpr uint64_t multiplier = 0x9E3779B97F4A7C15;
    for (Type child : type->children) hash = (hash * multiplier >> 7) + reinterpret_cast<uintptr_t>(child);
    return hash * multiplier >> 32;
  }

  static bool isEqual(Type a, Type b) {
    if (a == b) return true;
    auto isMarker = [](Type type) { return type == getEmptyKey() || type == getTombstoneKey(); };
    return !isMarker(a) && !isMarker(b) && a->kind == b->kind && identityOf(a) == identityOf(b) &&
           a->children == b->children && haveSameLists(a, b);
  }
};

/// A list with each pack in it replaced by its elements, which share the pack's label or flags.
template <class Extra>
struct Spliced {
  Spliced(ArrayRef<Type> list, ArrayRef<Extra> given) {
    for (auto [index, each] : llvm::enumerate(list)) {
      llvm::append_range(types, isa<PackType>(each) ? each->children : ArrayRef(each));
      extras.resize(types.size(), given.empty() ? Extra() : given[index]);
    }
  }

  SmallVector<Type, 8> types;
  SmallVector<Extra, 8> extras;
};

/// Orders protocols as swiftc does: by module, then by name.
bool protocolPrecedes(const NominalDecl* a, const NominalDecl* b) {
  return std::tuple(a->file->module->name.text(), a->name.text(), a->loc) <
         std::tuple(b->file->module->name.text(), b->name.text(), b->loc);
}

}  // namespace

struct TypeContext::Tables {
  DenseSet<Type, StructuralInfo> types{1024};
  DenseSet<ArrayRef<Type>> lists;
  std::deque<GenericSignature> signatures;
  unsigned openedCount = 0;
};

TypeContext::TypeContext(Context& context, Queries& queries)
    : context(context), queries(queries), tables(std::make_unique<Tables>()) {}

TypeContext::~TypeContext() = default;

void TypeContext::inParallel(size_t count, function_ref<void(size_t)> work) {
  // What stays serial leaves little for more threads to gain, and each reserves address space.
  constexpr size_t mostThreads = 4;
  constexpr std::optional<unsigned> stackSize = 128 << 20;
  size_t cores = overrides ? 1 : llvm::hardware_concurrency().compute_thread_count();
  size_t threads = std::min({count, cores, mostThreads});
  SaveAndRestore sharing(queries.isShared, threads > 1);
  std::atomic<size_t> next = 0;
  auto drain = [&] {
    for (size_t index = next++; index < count; index = next++) work(index);
  };
  SmallVector<llvm::thread, mostThreads> helpers;
  while (helpers.size() + 1 < threads) helpers.emplace_back(stackSize, drain);
  drain();
  for (llvm::thread& helper : helpers) helper.join();
}

/// Returns the one lasting type that is like `probe`, whose lists may be temporary.
template <class T>
const T* TypeContext::unique(T& probe, ArrayRef<Type> children) {
  probe.children = children;
  auto guard = lock();
  if (auto found = tables->types.find(&probe); found != tables->types.end()) return cast<T>(*found);

  Arena& arena = context.arena;
  T* type = arena.make<T>(probe);
  type->children = arena.copy(children);
  type->triviality = Triviality::Unknown;
  type->kindsWithin = 1U << static_cast<unsigned>(type->kind);
  for (Type child : children) type->kindsWithin |= child->kindsWithin;
  if constexpr (std::is_same_v<T, TupleType>) type->labels = arena.copy(probe.labels);
  if constexpr (std::is_same_v<T, FunctionType>) type->flags = arena.copy(probe.flags);
  if constexpr (std::is_same_v<T, ExistentialType>) {
    type->protocols = arena.copy(probe.protocols);
    type->constrained = arena.copy(probe.constrained);
  }
  tables->types.insert(type);
  if constexpr (std::is_same_v<T, NominalType>) {
    NominalDecl* outer = queries.nominalOf(type->decl->parent);
    size_t ownCount = type->decl->genericParams.size();
    if (outer && !outer->isProtocol() && children.size() >= ownCount)
      type->parent = nominal(*outer, children.drop_back(ownCount));
  }
  return type;
}

Type TypeContext::error() {
  ErrorType probe;
  return unique(probe, {});
}

Type TypeContext::placeholder(unsigned id, Type opaque) {
  PlaceholderType probe;
  probe.id = id;
  probe.opaque = opaque;
  return unique(probe, {});
}

Type TypeContext::variable(unsigned id) {
  VariableType probe;
  probe.id = id;
  return unique(probe, {});
}

Type TypeContext::builtin(BuiltinKind kind, unsigned bits) {
  BuiltinType probe;
  probe.builtin = kind;
  probe.bits = bits;
  return unique(probe, {});
}

Type TypeContext::nominal(NominalDecl& decl, Substitutions arguments) {
  NominalType probe;
  probe.decl = &decl;
  return unique(probe, arguments);
}

Type TypeContext::known(Known name, Substitutions arguments) {
  NominalDecl* decl = queries.known(name);
  if (!decl) return error();
  return decl->isProtocol() ? existential(decl) : nominal(*decl, arguments);
}

Type TypeContext::voidType() { return tuple({}); }

Type TypeContext::tuple(ArrayRef<Type> elements, ArrayRef<Name> labels) {
  if (llvm::any_of(elements, llvm::IsaPred<PackType>)) {
    Spliced<Name> spliced(elements, labels);
    return tuple(spliced.types, spliced.extras);
  }
  if (elements.size() == 1 && !isa<PackExpansionType>(elements[0])) return elements[0];
  SmallVector<Name, 8> none(labels.empty() ? elements.size() : 0);
  TupleType probe;
  probe.labels = labels.empty() ? ArrayRef(none) : labels;
  return unique(probe, elements);
}

const FunctionType* TypeContext::function(ArrayRef<Type> params, ArrayRef<ParamFlags> flags, Type result,
                                          FunctionTraits traits, Type thrown) {
  if (llvm::any_of(params, llvm::IsaPred<PackType>)) {
    Spliced<ParamFlags> spliced(params, flags);
    return function(spliced.types, spliced.extras, result, traits, thrown);
  }
  if (!thrown || !traits.throws) thrown = known(traits.throws ? Known::Error : Known::Never);
  if (is(thrown, Known::Never)) traits.throws = false;
  SmallVector<Type, 8> children(params);
  children.append({result, thrown});
  SmallVector<ParamFlags, 8> plain(flags.empty() ? params.size() : 0);
  FunctionType probe;
  probe.flags = flags.empty() ? ArrayRef(plain) : flags;
  probe.traits = traits;
  return unique(probe, children);
}

Type TypeContext::metatype(Type instance) {
  MetatypeType probe;
  return unique(probe, instance);
}

Type TypeContext::existentialMetatype(Type existential) {
  ExistentialMetatypeType probe;
  return unique(probe, existential);
}

Type TypeContext::existential(ArrayRef<NominalDecl*> protocols, bool isClassBound, Type superclass,
                              ArrayRef<std::pair<Name, Type>> constraints) {
  SmallVector<NominalDecl*, 4> minimal;
  bool impliesClass = superclass;
  for (NominalDecl* protocol : protocols) {
    impliesClass = impliesClass || queries.requiresClass(*protocol);
    auto implies = [&](NominalDecl* other) {
      return other != protocol && llvm::is_contained(queries.inheritedProtocols(*other), protocol);
    };
    if (!llvm::is_contained(minimal, protocol) && llvm::none_of(protocols, implies))
      minimal.push_back(protocol);
  }
  llvm::sort(minimal, protocolPrecedes);
  if (superclass && minimal.empty()) return superclass;

  SmallVector<std::pair<Name, Type>, 2> sorted(constraints);
  llvm::sort(sorted, [](const auto& a, const auto& b) { return a.first.text() < b.first.text(); });
  SmallVector<Name, 2> names(llvm::make_first_range(sorted));
  SmallVector<Type, 2> children(llvm::make_second_range(sorted));
  if (superclass) children.push_back(superclass);

  ExistentialType probe;
  probe.protocols = minimal;
  probe.constrained = names;
  probe.isClassBound = isClassBound || impliesClass;
  probe.spellsAnyObject = isClassBound && !impliesClass;
  return unique(probe, children);
}

Type TypeContext::dynamicSelf(Type classType) {
  if (isa<DynamicSelfType>(classType)) return classType;
  DynamicSelfType probe;
  return unique(probe, classType);
}

Type TypeContext::genericParam(GenericParamDecl& decl, unsigned index) {
  GenericParamType probe;
  probe.decl = &decl;
  probe.index = index;
  return unique(probe, {});
}

Type TypeContext::member(Type base, Name name) {
  if (base->isAbstract() || isa<VariableType>(base)) {
    MemberType probe;
    probe.name = name;
    return unique(probe, base);
  }
  if (isa<PlaceholderType>(base)) return placeholder();
  if (const auto* expansion = dyn_cast<PackExpansionType>(base))
    return packExpansion(member(expansion->pattern(), name), expansion->shape());
  if (isa<PackType>(base))
    return pack(llvm::map_to_vector(base->children, [&](Type each) { return member(each, name); }));
  if (const auto* self = dyn_cast<DynamicSelfType>(base)) return member(self->inner(), name);
  if (Type found = overrides ? overrides->member(base, name) : nullptr) return found;
  Type witness = base->nominal() ? queries.typeWitness(*base->nominal(), name) : nullptr;
  return witness ? substitute(witness, base->children) : error();
}

Type TypeContext::opaque(Decl& decl, unsigned ordinal, Substitutions substitutions) {
  OpaqueType probe;
  probe.decl = &decl;
  probe.ordinal = ordinal;
  return unique(probe, substitutions);
}

Type TypeContext::freshOpened(Type existential) {
  OpenedType probe;
  probe.id = tables->openedCount++;
  return unique(probe, existential);
}

Type TypeContext::pack(ArrayRef<Type> elements) {
  PackType probe;
  return unique(probe, Spliced<Name>(elements, {}).types);
}

Type TypeContext::packExpansion(Type pattern, Type shape) {
  PackExpansionType probe;
  return unique(probe, {pattern, shape});
}

Substitutions TypeContext::identity(ArrayRef<Type> params) {
  if (llvm::none_of(params, isPackParam)) return params;
  return intern(llvm::map_to_vector(
      params, [&](Type each) { return isPackParam(each) ? pack(packExpansion(each, each)) : each; }));
}

Type TypeContext::box(Type contents) {
  BoxType probe;
  return unique(probe, contents);
}

Type TypeContext::referenceStorage(Strength strength, Type referent) {
  ReferenceStorageType probe;
  probe.strength = strength;
  return unique(probe, referent);
}

Type TypeContext::withChildren(Type type, ArrayRef<Type> children) {
  if (type->children == children) return type;
  auto rebuilt = [&](auto probe) -> Type { return unique(probe, children); };
  switch (type->kind) {
    case TypeKind::Nominal: return nominal(*type->nominal(), children);
    case TypeKind::Tuple: return tuple(children, cast<TupleType>(type)->labels);
    case TypeKind::Pack: return pack(children);
    case TypeKind::PackExpansion: return packExpansion(children[0], children[1]);
    case TypeKind::Function: {
      const auto* old = cast<FunctionType>(type);
      return function(children.drop_back(2), old->flags, children[children.size() - 2], old->traits,
                      children.back());
    }
    case TypeKind::Metatype: return metatype(children[0]);
    case TypeKind::Existential: return rebuilt(*cast<ExistentialType>(type));
    case TypeKind::ExistentialMetatype: return existentialMetatype(children[0]);
    case TypeKind::DynamicSelf: return dynamicSelf(children[0]);
    case TypeKind::Member: return member(children[0], cast<MemberType>(type)->name);
    case TypeKind::Opaque: return rebuilt(*cast<OpaqueType>(type));
    case TypeKind::Opened: return rebuilt(*cast<OpenedType>(type));
    case TypeKind::Box: return box(children[0]);
    case TypeKind::ReferenceStorage: return rebuilt(*cast<ReferenceStorageType>(type));
    default: internalError("this kind of type has no children");
  }
}

Substitutions TypeContext::intern(ArrayRef<Type> types) {
  if (types.empty()) return {};
  auto guard = lock();
  if (auto found = tables->lists.find(types); found != tables->lists.end()) return *found;
  return *tables->lists.insert(context.arena.copy(types)).first;
}

const GenericSignature& TypeContext::signature(ArrayRef<Type> params, ArrayRef<Requirement> requirements) {
  return tables->signatures.emplace_back(*this, intern(params), context.arena.copy(requirements));
}

}  // namespace apus
