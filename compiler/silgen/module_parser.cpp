// Reads a module's SIL into the functions that have been made from its source.
#include "silgen/module_parser.h"

#include "sil/builder.h"
#include "sil/print.h"
#include "sil/program_parser.h"
#include "sil/spellings.h"
#include "sil/verify.h"
#include "silgen/marks.h"
#include "silgen/sil_names.h"
#include "silgen/spelling.h"

namespace apus {
namespace {

using sil::Function;
using sil::Inst;
using sil::Opcode;
using sil::Ref;

bool isPackNext(const Inst& inst) {
  return inst.opcode == Opcode::Builtin && inst.builtin == sil::BuiltinId::PackNext;
}

/// Specialisation relies on the header of a loop over a pack to branch on whether there is a turn.
bool endsBlockProperly(const Inst& terminator) {
  const Inst& first = terminator.block->insts.front();
  if (!isPackNext(first)) return true;
  const Inst* truth =
      terminator.opcode == Opcode::CondBr ? terminator.operand(0)->as(Opcode::StructExtract) : nullptr;
  return truth && truth->operand(0) == &first;
}

bool namesPackElements(Substitutions substitutions) {
  return substitutions.size() == 1 && !substitutions[0]->children.empty() &&
         llvm::all_of(substitutions[0]->children, [](Type each) {
           return isa<OpenedType>(each) && isa<PackExpansionType>(each->children[0]);
         });
}

/// Only the library can name builtins, so a module has just the few that the compiler itself emits.
bool isWellFormedBuiltin(const Inst& inst) {
  SmallVector<Type, 2> operands;
  for (const sil::Value* operand : inst.operandValues()) {
    if (!operand->type || operand->isAddress) return false;
    operands.push_back(operand->type);
  }
  auto is = [](Type type, BuiltinKind kind) {
    return isa<BuiltinType>(type) && cast<BuiltinType>(type)->builtin == kind;
  };
  switch (inst.builtin) {
    case sil::BuiltinId::And:
    case sil::BuiltinId::Xor:
      return is(inst.type, BuiltinKind::Integer) &&
             ArrayRef(operands) == ArrayRef<Type>{inst.type, inst.type};
    case sil::BuiltinId::OffsetElements:
      return operands.size() == 2 && inst.substitutions.size() == 1 && operands[0] == inst.type &&
             is(inst.type, BuiltinKind::RawPointer) && is(operands[1], BuiltinKind::Integer);
    case sil::BuiltinId::Reinterpret:
      return operands.size() == 1 && inst.substitutions == ArrayRef<Type>{operands[0], inst.type};
    case sil::BuiltinId::PackNext:
      return &inst == &inst.block->insts.front() && namesPackElements(inst.substitutions);
    case sil::BuiltinId::PackElement: return operands.size() == 1 && isa<PackExpansionType>(operands[0]);
    default: return false;
  }
}

bool isOnlyGeneric(const Inst& inst) {
  return llvm::is_contained(
             {Opcode::MarkUninitialized, Opcode::InitState, Opcode::Assign, Opcode::MoveValue,
              Opcode::AliasValue, Opcode::ForgetValue, Opcode::PackMap, Opcode::OpenExistential,
              Opcode::CheckedCast, Opcode::ObjCMethod, Opcode::ObjCSuperMethod, Opcode::BeginApply,
              Opcode::AllocGlobal, Opcode::BeginBorrow, Opcode::InitExistentialAddr},
             inst.opcode) ||
         ((inst.opcode == Opcode::ClassMethod || inst.opcode == Opcode::WitnessMethod) && !inst.slot);
}

class ModuleParser final : public sil::ProgramParser {
 public:
  ModuleParser(Lowering& lowering, ArrayRef<ModuleDecl*> modules, const SourceBuffer& text, sil::Stage stage,
               const sil::Program* whole)
      : ProgramParser(lowering.sema, modules, text),
        lowering(lowering),
        whole(whole),
        symbols(lowering, modules, whole),
        stage(stage),
        standIn(sema.context.arena) {}

  std::vector<Function*> parseModule(ArrayRef<Function*> lowered) {
    expect("sil_stage");
    readWord();
    take("[size]");
    expectPrinted(&Lowering::printDeclarations, "the declarations must be those of the source");
    unread.insert_range(lowered);
    std::vector<Function*> parsed;
    while (take("sil")) parsed.push_back(parseDefinition());
    if (!isAt("sil_tables")) fail("expected 'sil' or 'sil_tables'");
    for (Function* function : lowered)
      if (unread.contains(function)) fail("'" + function->name + "' is declared, but has no SIL");
    expect("sil_tables");
    expectPrinted(&Lowering::printTables,
                  "the tables and their thunks must be those that the declarations give");
    if (!atEnd()) fail("expected 'sil_module'");
    return parsed;
  }

 private:
  Function* parseDefinition() {
    Marks marks = readMarks();
    SourceLoc where = loc();
    current = readFunctionName();
    if (!failed() && !unread.erase(current))
      fail("this function is defined twice, or is not one that the module's source defines", where);
    if (failed()) return nullptr;
    if (marks.hasOwnership != current->hasOwnership || marks.linkage != sil::linkageOf(*current) ||
        marks.role != sil::roleOf(sema, *current))
      fail("these are not the marks that the function's declaration gives it", where);
    scope.emplace(sema, *current);
    expect(":");
    where = loc();
    expect("$");
    if (readSubstitutions() != (whole ? Substitutions() : current->signature->params) ||
        readType() != current->type)
      fail("this is not the type that the function is declared with", where);
    expect("{");
    if (isAt("}")) fail("expected a block");

    current->blocks.clear();
    current->valueCount = current->blockCount = 0;
    current->inlining = marks.inlining;
    current->stage = stage;
    place = {};
    places.clear();
    parseBody(*this, *current);
    if (!failed()) sil::verify(sema, *current, sil::afterParsing);
    // Until now each instruction was at its line of SIL, for the verifier to point to.
    for (auto [inst, source] : places) inst->loc = source;
    if (!failed() && !whole) silgen::abbreviate(lowering, *current);
    return current;
  }

  /// What follows from the source is only shown, so an edit to it must not pass for a change.
  void expectPrinted(void (Lowering::*print)(ModuleDecl&, raw_ostream&), StringRef problem) {
    if (failed()) return;
    std::string text;
    llvm::raw_string_ostream out(text);
    (lowering.*print)(*modules.front(), out);
    for (StringRef line : llvm::split(text, '\n'))
      for (StringRef word : llvm::split(line.split("//").first.trim(), ' '))
        if (!word.empty() && !take(word)) return fail(problem + "; expected '" + word + "'");
  }

  // MARK: Names

  template <class Candidates>
  auto only(const Candidates& candidates, StringRef name, SourceLoc where) {
    if (candidates.size() > 1) fail("'" + name + "' is ambiguous here", where);
    return candidates.front();
  }

  Function* readFunctionName() override {
    expect("@");
    SourceLoc where = loc();
    StringRef symbol = readSymbol();
    if (failed()) return &standIn;
    ArrayRef<Function*> found = symbols.find(symbol);
    // Any declaration of a C function will do.
    if (!found.empty()) return found.front()->isExternal ? found.front() : only(found, symbol, where);
    fail("no declaration has the symbol '" + symbol + "'", where);
    return &standIn;
  }

  sil::Slot* readSlotNumber() override {
    uint64_t number = readNumber();
    if (whole && number < whole->slots.size()) return whole->slots[number].get();
    fail("the program has no such slot");
    return nullptr;
  }

  Type takeScopedType() override {
    SourceLoc where = loc();
    for (auto& [spelling, candidates] : scope->abstractTypes)
      if (take(spelling)) return only(candidates, spelling, where);
    return nullptr;
  }

  Type expansionOf(Type pattern, Type shape) override {
    return sil::reduceIn(types, *current, types.packExpansion(pattern, shape));
  }

  Decl* findInScope(Name name, bool isType) override {
    const SetVector<Decl*>& found = (isType ? scope->types : scope->globals)[name.text()];
    return found.empty() ? nullptr : only(found, name.text(), loc());
  }

  size_t readOverload() { return take("overload") ? readNumber() : 0; }

  Decl* readVariable() override {
    bool isLet = readWord() == "let";
    expect(", name");
    StringRef name = readQuoted();
    size_t index = readOverload();
    const SetVector<Decl*>& found = scope->locals[name];
    if (index >= found.size()) {
      fail("the function's source has no such variable as '" + name + "'");
      return nullptr;
    }
    // Canonical SIL may have lost an earlier variable of this name, and only names this one for a debugger.

    for (Decl* other : found.getArrayRef().drop_front(index))
      if (auto* variable = dyn_cast<VarDecl>(other); (variable && variable->isLet) == isLet) return other;
    fail("'" + name + "' is not declared with '" + (isLet ? "let'" : "var'"));
    return nullptr;
  }

  bool isAtOwner() {
    return next()
        .drop_while([](char c) { return llvm::isAlnum(c) || c == '_' || !llvm::isASCII(c); })
        .starts_with(".");
  }

  Ref readMember() override {
    expect("#");
    SourceLoc where = loc();
    if (!isAtOwner()) return {readDeclIn(nullptr, false)};
    Decl* owner = nullptr;
    while (isAtOwner()) {
      owner = readDeclIn(owner, true);
      expect(".");
    }
    Name name = sema.context.name(isAt("\"") ? readQuoted() : readWord());
    sil::Entry entry = entryNamed(take("!") ? readWord() : "");
    take(".foreign");
    size_t index = readOverload();
    SmallVector<Decl*, 4> found;
    if (auto* nominal = dyn_cast_or_null<NominalDecl>(owner)) found = sil::overloadsOf(sema, *nominal, name);
    if (index < found.size()) return {found[index], entry};
    fail("cannot find '" + name.text() + "'", where);
    return {};
  }

  // MARK: Instructions

  void readNotes(Opcode opcode, sil::Payload& payload, Type& type) override {
    if (take("calls")) payload.function = readFunctionName();
    if (opcode == Opcode::ObjCMethod || opcode == Opcode::ObjCSuperMethod) {
      payload.substitutions = readSubstitutions();
      expect(":");
      type = readDollarType();
    }
    if (take("kind")) payload.index = readNumber();
    if (take("loc")) place = take("none") ? SourceLoc() : readPlace();
  }

  SourceLoc readPlace() {
    SourceLoc where = loc();
    const SourceBuffer* file = current->ref.decl->file->buffer;
    if (isAt("\"")) {
      StringRef path = readQuoted();
      expect(":");
      file = nullptr;
      for (SourceFile* each : modules.front()->files)
        if (each->buffer->path == path) file = each->buffer;
    }
    uint64_t line = readNumber() - 1;
    expect(":");
    uint64_t column = readNumber() - 1;
    if (file) {
      sema.context.sources.positionOf(file->start);  // Fills `lineStarts`.
      if (line < file->lineStarts.size() && column <= file->text.size() - file->lineStarts[line])
        return file->start.advanced(static_cast<int64_t>(file->lineStarts[line] + column));
    }
    fail("the module's source has no such place", where);
    return {};
  }

  void didRead(Inst& inst) override {
    places.emplace_back(&inst, place);
    auto require = [&](bool holds, StringRef problem) {
      if (!holds) fail(problem, inst.loc);
    };
    if (whole) return require(!isOnlyGeneric(inst), "optimised SIL cannot have this instruction");
    if (inst.isTerminator()) require(endsBlockProperly(inst), "this must branch on its block's '_packNext'");
    switch (inst.opcode) {
      case Opcode::ExistentialPayload:
      case Opcode::ExistentialPayloadAddr:
      case Opcode::TypeId:
      case Opcode::IsSubclass: return require(false, "only specialised SIL has this instruction");
      case Opcode::MarkUninitialized:
        require(isa_and_nonnull<VarDecl>(inst.decl) &&
                    inst.index <= static_cast<unsigned>(silgen::Mark::DerivedSelf),
                "this needs a variable, and a known kind");
        [[fallthrough]];
      case Opcode::InitState:
      case Opcode::Assign:
      case Opcode::MoveValue:
      case Opcode::ObjCMethod:
      case Opcode::ObjCSuperMethod:
        return require(stage == sil::Stage::Raw, "only raw SIL has this instruction");
      case Opcode::Once: return require(isa_and_nonnull<VarDecl>(inst.decl), "this names no variable");
      case Opcode::Builtin:
        return require(isWellFormedBuiltin(inst), "a module cannot use this builtin with these types");
      case Opcode::FunctionRef:
        return checkSubstitutions(inst, *inst.function->signature, inst.function->opened.size());
      case Opcode::ClassMethod:
      case Opcode::WitnessMethod: return completeMethod(inst);
      default: return;
    }
  }

  void checkSubstitutions(Inst& inst, const GenericSignature& callee, size_t openedCount = 0) {
    if (inst.substitutions.size() != callee.params.size() + openedCount)
      return fail("this has the wrong number of substitutions", inst.loc);
    for (Requirement requirement : callee.requirements) {
      for (Type* type : {&requirement.subject, &requirement.other})
        if (*type) *type = types.substitute(*type, inst.substitutions.drop_back(openedCount));
      if (requirement.subject->hasError() || !current->signature->satisfies(requirement))
        return fail(message("the substitutions do not satisfy '{0}'", requirement), inst.loc);
    }
  }

  /// The text names the member that the source calls, which may override the one that has the slot.
  void completeMethod(Inst& inst) {
    Ref named = inst.member;
    bool isVirtual = inst.opcode == Opcode::ClassMethod;
    if (!named || !named.decl->isMember() || !llvm::is_contained(lowering.entriesOf(*named.decl), named) ||
        lowering.dispatchOf(named) != (isVirtual ? Dispatch::VTable : Dispatch::Witness))
      return fail("this member is not called through that kind of table", inst.loc);
    if (isVirtual) {
      inst.decl = named.decl;
      inst.member = lowering.slotOf(named);
    }
    checkSubstitutions(inst, sema.signatureOf(inst.member.decl));
    if (failed()) return;
    Type type = types.substitute(lowering.typeOf(inst.member), inst.substitutions);
    if (sil::reduceIn(types, *current, type) != inst.type) fail("this is not the member's type", inst.loc);
  }

  Lowering& lowering;
  const sil::Program* whole;
  silgen::Symbols symbols;
  sil::Stage stage;
  /// What a symbol that could not be read stands for.
  Function standIn;
  DenseSet<Function*> unread;

  // The function being read.
  Function* current = nullptr;
  std::optional<silgen::FunctionScope> scope;
  SourceLoc place;
  std::vector<std::pair<Inst*, SourceLoc>> places;
};

}  // namespace

std::vector<Function*> parseModuleSil(Lowering& lowering, ArrayRef<ModuleDecl*> modules,
                                      ArrayRef<Function*> functions, const SourceBuffer& text,
                                      sil::Stage stage, const sil::Program* program) {
  // The text can name what the spelled-out form of each function does. Closures are numbered as they are
  // named, so that must happen in the order of printing.
  if (!program)
    for (Function* function : functions) {
      silgen::spellOut(lowering, *function);
      sil::printInFull(lowering.sema, *function, llvm::nulls());
    }
  return ModuleParser(lowering, modules, text, stage, program).parseModule(functions);
}

}  // namespace apus
