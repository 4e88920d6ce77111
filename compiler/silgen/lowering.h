#pragma once

#include "sema/sema.h"
#include "sil/ir.h"
#include "silgen/locals.h"
#include "silgen/messages.h"

namespace apus {

/// How a call finds its code.
enum class Dispatch : uint8_t { Direct, VTable, Witness, Message, SuperMessage };

/// Turns checked declarations into raw SIL, one function at a time and only when asked.
class Lowering {
 public:
  explicit Lowering(Sema& sema);
  ~Lowering();

  Sema& sema;
  silgen::Locals locals;
  silgen::Messages messages;
  /// Whether the user's module is to be printed or parsed, and so keeps what only a reader needs.
  bool isForReader = false;

  /// The function for `ref`, with its type but perhaps no body yet.
  sil::Function& declare(sil::Ref ref);
  /// Gives `function` its body, unless it has one or is external. Returns false if its source has errors.
  bool define(sil::Function& function);
  /// Every function that `module`'s source gives rise to, closures included, defined and in source order.
  std::vector<sil::Function*> lowerModule(ModuleDecl& module);
  /// Frees the short-lived syntax. Requires that all of the user's modules have been lowered.
  void freeBodies();

  /// All that have been declared or made so far.
  std::deque<sil::Function>& allFunctions() { return functions; }

  /// The thin type of `ref`, which may be a protocol's requirement, in its own generic parameters.
  const FunctionType* typeOf(sil::Ref ref);

  /// A function, with the substitutions to call it with.
  struct Callee {
    sil::Function* function = nullptr;
    Substitutions substitutions;
  };

  /// What a `witness_method` calls when `Self` is a struct, enum or class: the witness itself if it
  /// has exactly the requirement's type and static dispatch, and otherwise a thunk.
  Callee witness(sil::Ref requirement, Substitutions substitutions);
  /// What a `class_method` calls on an instance of exactly `dynamicClass`. Its type is the member's, but for
  /// the classes of `self` and of references; any other difference gets a thunk.
  Callee implementation(sil::Ref member, Substitutions substitutions, Type dynamicClass);
  /// Drops the thunks made for concrete types, whose representation has changed.
  void forgetThunks() {
    witnesses.clear();
    implementations.clear();
  }
  /// The vtable slots that a class adds to its superclass's, in order. A `class_method` always names one
  /// of these, rather than an override.
  ArrayRef<sil::Ref> newSlots(NominalDecl& classDecl);

  /// Prints the declarations of `module`, and its `sil_global`s.
  void printDeclarations(ModuleDecl& module, raw_ostream& out);
  /// Prints `module`'s addressors, and its `sil_vtable`s and `sil_witness_table`s with their thunks.
  void printTables(ModuleDecl& module, raw_ostream& out);

  /// The entry points of a member that a table can hold.
  SmallVector<sil::Ref, 3> entriesOf(Decl& member);
  /// The accessor through which `storage` is read in a table: one that yields, if its value cannot be copied.
  sil::Ref readerOf(StorageDecl& storage);
  /// Whether anything in the modules that have been lowered overrides `member`.
  bool isOverridden(Decl& member) const { return overridden.contains(&member); }
  /// What fills the slot `member` in the vtable of `classDecl`.
  sil::Ref overrideIn(NominalDecl& classDecl, sil::Ref member);
  /// A new function with no body, which `declare` does not know.
  sil::Function& makeFunction(sil::Ref ref, const FunctionType* type, const GenericSignature& generics);

  /// How a call of `member` is dispatched when its receiver's dynamic type is unknown.
  Dispatch dispatchOf(sil::Ref member);
  /// The vtable slot through which `member` is called: its own, or that of something that it overrides.
  sil::Ref slotOf(sil::Ref member);
  /// Turns substitutions for `member` into those for `relative`, which overrides it or is overridden by it.
  /// `classType` has both; null stands for `member`'s own class.
  Substitutions substitutionsFor(Decl& relative, Decl& member, Substitutions substitutions,
                                 Type classType = nullptr);

  /// What runs in place of `ref`: the last `@_dynamicReplacement` for it in a lowered module, or else itself.
  sil::Ref replacementOf(sil::Ref ref);
  /// What `decl` is a dynamic replacement for, or null.
  Decl* originalOf(Decl& decl) const { return originals.lookup(&decl); }

  /// `type` as SIL has it: a class stands for its dynamic `Self`.
  Type lower(Type type);
  /// What memory holds for `variable`.
  Type storedType(VarDecl& variable);
  /// Whether `type`, as `site` sees it, may be one that cannot be copied. A concrete type needs no site.
  bool isNoncopyable(Type type, const Decl* site = nullptr);
  /// The type of the heap cell that holds `variable`, which an escaping closure captures.
  Type boxType(VarDecl& variable);
  /// Where `function` only opens its class's `Self`, the function that has its body; otherwise null.
  sil::Function* bodyWithOpenedSelf(const sil::Function& function) const {
    return openedBodies.lookup(&function);
  }
  /// Makes that function, with no body as yet. It takes the metatype of `opened` last.
  sil::Function& addBodyWithOpenedSelf(sil::Function& function, Type opened);
  /// The checked body of `function`, or null.
  BlockStmt* bodyOf(FuncDecl& function);
  /// Whether a `didSet` is given the old value. Otherwise the value can change in place.
  bool takesOldValue(FuncDecl& didSet);
  /// The written function that is `ref`'s body, if there is one.
  FuncDecl* sourceOf(sil::Ref ref);
  /// The expression that `ref` evaluates, if it is a default argument or an initial value.
  Expr* valueOf(sil::Ref ref);

 private:
  struct Signature;
  using RefKey = std::pair<Decl*, unsigned>;

  Signature functionSignature(FuncDecl& function, sil::Entry entry);
  Signature accessorSignature(StorageDecl& storage, sil::Entry entry);
  Signature signatureOf(sil::Ref ref);
  const GenericSignature& genericsOf(sil::Ref ref);
  const FunctionType* substitutedType(sil::Ref ref, Substitutions substitutions);

  void lowerDecl(Decl& decl, std::vector<sil::Function*>& lowered);
  void lowerEntry(sil::Ref ref, std::vector<sil::Function*>& lowered);

  /// The function that C knows a `@_cdecl` one by.
  sil::Function& cEntryOf(FuncDecl& function, const Attribute& cdecl);

  bool hasSlot(sil::Ref member);

  /// Makes a function with `requirement`'s type that calls `target`.
  sil::Function& makeThunk(sil::Ref requirement, const FunctionType* type, const GenericSignature& generics,
                           sil::Ref target, Substitutions targetSubstitutions, Dispatch dispatch);
  void findReplacements(ArrayRef<Decl*> decls);
  void printVTable(NominalDecl& classDecl, raw_ostream& out);
  void printWitnessTable(Conformance& conformance, raw_ostream& out);

  std::deque<sil::Function> functions;
  DenseMap<RefKey, sil::Function*> declared;
  DenseMap<RefKey, const FunctionType*> entryTypes;
  DenseMap<RefKey, sil::Ref> slots;
  DenseMap<NominalDecl*, ArrayRef<sil::Ref>> addedSlots;
  DenseMap<std::pair<RefKey, const Type*>, Callee> witnesses;
  DenseMap<std::tuple<RefKey, const Type*, Type>, Callee> implementations;
  DenseMap<Decl*, Decl*> replacements, originals;
  DenseMap<std::pair<Type, const Decl*>, bool> noncopyableTypes;
  DenseSet<Decl*> overridden;
  DenseMap<Decl*, sil::Function*> cEntries;
  DenseMap<const sil::Function*, sil::Function*> openedBodies;
  DenseSet<sil::Function*> failed;
  DenseMap<ModuleDecl*, std::vector<sil::Function*>> modules;
};

namespace silgen {

/// The entry point through which a function, initialiser or enum case is called.
sil::Ref calledEntry(Decl& callee);

}  // namespace silgen

}  // namespace apus
