#include "sil/parse.h"

#include "sil/builder.h"
#include "sil/text_reader.h"

namespace apus::sil {
namespace {

constexpr Opcode opcodes[] = {
#define APUS_INST(Name, ...) Opcode::Name,
#include "sil/instructions.def"
};

/// Functions and slots are made when they are first named, and filled in when they are reached.
class ProgramParser : public TextReader {
 public:
  using TextReader::TextReader;

  Program parse();

  Function* readFunctionName() {
    expect("@");
    SourceLoc where = loc();
    StringRef name = readSymbol();
    Function*& function = functions[name];
    if (!function) {
      auto made = std::make_unique<Function>(sema.context.arena);
function = made.get();
undefined[function] = std::move(made);
      function->name = name;
      function->loc = where;
    }
    return function;
  }

  Slot* readSlotNumber() {
    std::unique_ptr<Slot>& slot = slots[readNumber()];
if (!slot) slot = std::make_unique<Slot>();
return slot.get();
  }

  Type readDollarType(bool* isAddress = nullptr) {
    expect("$");
    if (isAddress) *isAddress = take("*");
    return readType();
  }

  /// Locals of one name share a declaration, which only says what they are called.
VarDecl* readVariable() {
bool isLet = readWord() == "let";
expect(", name");
StringRef name = readQuoted();
VarDecl*& variable = variables[{name, isLet}];
if (variable) return variable;
variable = sema.context.arena.make<VarDecl>(loc());
variable->name = sema.context.name(name);
variable->isLet = isLet;
variable->parent = sema.context.arena.make<FuncDecl>(loc());
return variable;
}

Ref readMember() {
    expect("#");
    StringRef suffix;
    Decl* decl = readDecl(&suffix);
    return {decl, llvm::StringSwitch<Entry>(suffix)
                      .Case("allocator", Entry::Allocator)
                      .Case("getter", Entry::Getter)
                      .Case("setter", Entry::Setter)
                      .Default(Entry::Func)};
  }

 private:
  void parseFunction();
  void parseSlot();
  void parseRuntimeType();

  Program program;
  llvm::StringMap<Function*> functions;
MapVector<Function*, std::unique_ptr<Function>> undefined;
  std::map<uint64_t, std::unique_ptr<Slot>> slots;
std::map<std::pair<StringRef, bool>, VarDecl*> variables;
};

class BodyParser {
 public:
  BodyParser(ProgramParser& in, Function& function)
      : in(in), types(in.types), function(function), builder(types, function) {}

  void parse() {
    while (!in.failed() && !in.take("}")) parseBlock();
    for (auto& [name, value] : values)
      if (!value->block) in.fail("%" + name + " is not defined", function.loc);
    for (auto& [name, block] : blocks)
      if (block->insts.empty()) in.fail(name + " is not defined", function.loc);
  }

 private:
  Block* readBlock() {
    Block*& block = blocks[in.readWord()];
    return block ? block : block = function.addBlock();
  }

  /// A value that is used before it is defined has a stand-in, which is in no block.
  Value*& readValueName() {
    in.expect("%");
    Value*& value = values[in.readWord()];
    return value ? value : value = function.arena.make<Value>();
  }

  void define(Value*& name, Value* value) {
    if (name->block) return in.fail("this value is defined twice");
    name->replaceAllUsesWith(value);
    name = value;
  }

  void parseBlock() {
    Block* block = readBlock();
    if (!block->insts.empty()) return in.fail("this block is defined twice");
    function.blocks.remove(*block);
    function.blocks.push_back(*block);
    if (in.take("("))
      in.readList(")", [&] {
        Value*& name = readValueName();
        in.expect(":");
        if (!in.take("@owned")) in.take("@guaranteed");
        bool isAddress = false;
        Type type = in.readDollarType(&isAddress);
        define(name, block->addArgument(type, isAddress));
      });
    in.expect(":");
    builder.moveToEnd(*block);
    while (builder.block() && !in.failed()) parseInst();
  }

  /// The longest mnemonic that fits, since some begin with others.
  Opcode readOpcode() {
    std::optional<Opcode> best;
    for (Opcode each : opcodes)
      if (in.isAt(infoFor(each).mnemonic) &&
          (!best || infoFor(each).mnemonic.size() > infoFor(*best).mnemonic.size()))
        best = each;
    if (!best || !in.take(infoFor(*best).mnemonic)) in.fail("expected an instruction");
    return best.value_or(Opcode::Unreachable);
  }

  void parseInst() {
    builder.loc = in.loc();
    Value** name = in.isAt("%") ? &readValueName() : nullptr;
    if (name) in.expect("=");
    opcode = readOpcode();
    type = nullptr, isAddress = false, payload = {}, operands.clear(), successors.clear();
    if (in.take("[")) {
      payload.flag = !in.readWord().empty();
      in.expect("]");
    }
    if (!parseConstant() && !parseCall() && !parseBranch()) parseOther();
    if (in.take(", slot")) payload.slot = in.readSlotNumber();
    if (!type && infoFor(opcode).result != ResultKind::None && !in.failed()) type = impliedType();
    if (!type && (name || infoFor(opcode).result != ResultKind::None))
      in.fail("this instruction gives no value from these operands", builder.loc);
    if (in.failed()) return;
    Inst* inst = builder.emit(opcode, type, operands, payload, successors);
    inst->isAddress |= isAddress;
    if (name) define(*name, inst);
  }

  void readOperand(bool hasType = true) {
    Value* value = operands.emplace_back(readValueName());
    if (!hasType) return;
    in.expect(":");
    readTypeOf(*value);
  }

  void readTypeOf(Value& value) {
    SourceLoc where = in.loc();
    bool writtenAsAddress = false;
    Type written = in.readDollarType(&writtenAsAddress);
    if (!value.block) value.type = written, value.isAddress = writtenAsAddress;
    if (value.type != written || value.isAddress != writtenAsAddress)
      in.fail("this is not the value's type", where);
  }

  void readOperandList(bool haveTypes = true) {
    in.expect("(");
    in.readList(")", [&] { readOperand(haveTypes); });
  }

  void readResultType(StringRef before = "") {
    if (!before.empty()) in.expect(before);
    type = in.readDollarType(&isAddress);
  }

  bool parseConstant() {
    switch (opcode) {
      case Opcode::IntegerLiteral:
      case Opcode::FloatLiteral: {
        readResultType();
        in.expect(",");
        const auto* builtin = dyn_cast<BuiltinType>(type);
        payload.integer = function.arena.make<APInt>(in.readBits(builtin ? builtin->bits : 64));
        return true;
      }
      case Opcode::StringLiteral:
        readResultType();
        in.expect(",");
        [[fallthrough]];
      case Opcode::Trap: payload.text = in.readQuoted(); return true;
      case Opcode::GlobalAddr:
        in.expect("@");
        in.readSymbol();
        readResultType(":");
        parseDetails();
        return true;
      case Opcode::Once: payload.function = in.readFunctionName(); return true;
      case Opcode::FunctionRef:
        payload.function = in.readFunctionName();
        readResultType(":");
        return true;
      default: return false;
    }
  }

  bool parseCall() {
    switch (opcode) {
      case Opcode::ClassMethod:
        readOperand();
        in.expect(",");
        if (in.isAt("#")) payload.member = in.readMember();
        payload.substitutions = in.readSubstitutions();
        readResultType(":");
        return true;
      case Opcode::Builtin:
        if (std::optional<BuiltinId> id = builtinNamed(in.readQuoted()))
          payload.builtin = *id;
        else
          in.fail("there is no such builtin", builder.loc);
        payload.substitutions = in.readSubstitutions();
        readOperandList();
        readResultType(":");
        return true;
      case Opcode::PartialApply:
      case Opcode::PartialApplyOnStack:
        readOperand(false);
        readOperandList(false);
        readResultType(":");
        return true;
      case Opcode::Apply:
      case Opcode::BeginApply:
      case Opcode::TryApply:
        readOperand(false);
        readOperandList(false);
        in.expect(":");
        readTypeOf(*operands[0]);
        parseSuccessors();
        return true;
      default: return false;
    }
  }

  bool parseBranch() {
    if (opcode == Opcode::Br) {
      successors.push_back(readBlock());
      if (in.isAt("(")) readOperandList();
      return true;
    }
    if (!llvm::is_contained({Opcode::CondBr, Opcode::SwitchEnum, Opcode::SwitchValue, Opcode::Yield}, opcode))
      return false;
    readOperand(opcode != Opcode::CondBr);
    parseSuccessors();
    return true;
  }

  void parseSuccessors() {
    SmallVector<uint64_t> cases;
    while (in.take(",")) {
      for (StringRef role : {"normal", "error", "resume", "unwind", "default"}) in.take(role);
      if (in.take("case")) {
        auto* enumCase = in.isAt("#") ? dyn_cast_or_null<EnumCaseDecl>(in.readMember().decl) : nullptr;
        cases.push_back(enumCase ? enumCase->index : in.readNumber());
        in.expect(":");
      }
      successors.push_back(readBlock());
    }
    payload.cases = function.arena.copy(cases);
  }

  void parseOther() {
    StringRef letters = infoFor(opcode).operands;
    if (letters.empty() || letters == "c*") {
      if (infoFor(opcode).result != ResultKind::None) readResultType();
      if (opcode == Opcode::Struct || opcode == Opcode::Tuple) readOperandList();
    } else if (letters == "ca") {
      readOperand(false);
      in.expect("to");
      readOperand();
    } else {
      readOperand();
      if (in.take("to")) readResultType();
    }
    parseDetails();
  }

  /// What follows commas: a member, an index, a message, a type, a payload or a variable's name.
  void parseDetails() {
    while (in.take(",")) {
      if (in.isAt("#")) {
        payload.decl = in.readMember().decl;
      } else if (in.isAt("%")) {
        readOperand();
      } else if (in.isAt("$")) {
        payload.typeOperand = in.readDollarType();
      } else if (in.isAt("\"")) {
        payload.text = in.readQuoted();
      } else if (in.isAt("let") || in.isAt("var")) { payload.decl = in.readVariable();
      } else {
        payload.index = in.readNumber();
      }
    }
    if (auto* enumCase = dyn_cast_or_null<EnumCaseDecl>(payload.decl)) payload.index = enumCase->index;
    if (auto* field = dyn_cast_or_null<VarDecl>(payload.decl);
        field && field->isMember() && !field->isStatic()) {
      ArrayRef<VarDecl*> fields = in.sema.storedProperties(*in.sema.nominalOf(field->parent));
      payload.index = llvm::find(fields, field) - fields.begin();
    }
  }

  /// The type of a result that the text does not spell; null if the operand cannot give one.
  Type impliedType() {
    Type whole = operands[0]->type;
    if (Decl* member = payload.decl; member && member->isMember() && opcode != Opcode::BeginAccess && opcode != Opcode::MarkUninitialized) {
      if (!types.asInstanceOf(whole, *in.sema.nominalOf(member->parent))) return nullptr;
      if (auto* enumCase = dyn_cast<EnumCaseDecl>(member)) return types.caseStorageType(whole, *enumCase);
      return isa<VarDecl>(member) ? types.fieldType(whole, *cast<VarDecl>(member)) : nullptr;
    }
    switch (opcode) {
      case Opcode::Apply:
      case Opcode::BeginApply:
        return isa<FunctionType>(whole) ? cast<FunctionType>(whole)->result() : nullptr;
      case Opcode::ProjectBox:
      case Opcode::StrongCopy:
      case Opcode::OptionalDataAddr:
      case Opcode::TupleExtract:
      case Opcode::TupleElementAddr:
        return payload.index < whole->children.size() ? whole->children[payload.index] : nullptr;
      case Opcode::AddressToPointer: return types.rawPointer();
      case Opcode::TypeId: return types.builtinInteger(32);
      case Opcode::IsSubclass: return types.builtinInteger(1);
      default: return whole;
    }
  }

  ProgramParser& in;
  TypeContext& types;
  Function& function;
  Builder builder;
  std::map<StringRef, Value*> values;
  std::map<StringRef, Block*> blocks;

  // The instruction being read.
  Opcode opcode{};
  Type type = nullptr;
  bool isAddress = false;
  Payload payload;
  SmallVector<Value*, 8> operands;
  SmallVector<Block*, 2> successors;
};

void ProgramParser::parseFunction() {
  StringRef title = std::exchange(lastComment, "");
bool isHidden = take("hidden");
  SmallVector<StringRef, 4> marks;
  while (take("[")) {
    marks.push_back(readWord());
    expect("]");
  }
  auto has = [&](StringRef mark) { return llvm::is_contained(marks, mark); };
  Function& function = *readFunctionName();
  if (function.type) return fail("this function is defined twice");
program.functions.push_back(std::move(undefined[&function]));
if (!title.starts_with("end sil function")) function.title = title;
  expect(":");
  function.type = dyn_cast<FunctionType>(readDollarType());
  if (!function.type) return fail("expected a function type");
  function.stage = Stage::Canonical;
  function.isThunk = has("thunk");
  function.hasOwnership = has("ossa");
  function.inlining = has("transparent")     ? Inlining::Transparent
                      : has("always_inline") ? Inlining::Always
                      : has("noinline")      ? Inlining::Never
                                             : Inlining::Default;
  function.isExternal = !take("{");
  if (function.isExternal) return;
  if (function.name == "main") program.main = &function;
  function.isExported = !isHidden;
  BodyParser(*this, function).parse();
}

void ProgramParser::parseSlot() {
  Slot& slot = *readSlotNumber();
  expect("at");
  slot.index = readNumber();
  if (isAt("#")) slot.member = readMember();
  slot.substitutions = readSubstitutions();
  expect("on");
  slot.receiver = readDollarType();
  expect(":");
  slot.type = dyn_cast<FunctionType>(readDollarType());
  expect("{");
  while (!failed() && !take("}")) {
    Type receiver = readDollarType();
    expect(":");
    slot.targets[receiver] = readFunctionName();
  }
}

void ProgramParser::parseRuntimeType() {
  RuntimeType entry;
  entry.lastSubclassId = entry.id = readNumber();
  if (take("to")) entry.lastSubclassId = readNumber();
  entry.type = readDollarType();
  for (bool hasMethods = take("{"); hasMethods && !failed() && !take("}");) {
    bool isDeallocator = take("deallocator");
    if (!isDeallocator && readNumber() != entry.vtable.size()) fail("expected the vtable's next entry");
    expect(":");
    (isDeallocator ? entry.deallocator : entry.vtable.emplace_back()) =
        take("none") ? nullptr : readFunctionName();
  }
  program.runtimeTypes[entry.type] = entry;
}

Program ProgramParser::parse() {
  if (take("sil_stage")) readWord();
program.readsMetadata = take("[reads_metadata]");
  while (!atEnd()) {
    if (take("sil_slot")) {
      parseSlot();
    } else if (take("sil_type")) {
      parseRuntimeType();
    } else if (take("sil_erased")) {
      SetVector<Type>& held = program.erasedTypes[readDollarType()];
      expect("{");
      readList("}", [&] { held.insert(readDollarType()); });
    } else {
      expect("sil");
      parseFunction();
    }
  }
  for (auto& [function, owner] : undefined) if (owner) fail("'" + function->name + "' is not defined", function->loc);
  for (auto& [number, slot] : slots) {
if (!slot->type) fail("slot " + llvm::Twine(number) + " is not defined");
program.slots.push_back(std::move(slot));
}
  return std::move(program);
}

}  // namespace

Program parseProgram(Sema& sema, ArrayRef<ModuleDecl*> modules, const SourceBuffer& text) {
  return ProgramParser(sema, modules, text).parse();
}

}  // namespace apus::sil
