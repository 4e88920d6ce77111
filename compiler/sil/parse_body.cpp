// Reads the blocks and instructions of one function.
#include "llvm/ADT/SmallVectorExtras.h"
#include "sil/builder.h"
#include "sil/program_parser.h"
#include "sil/spellings.h"

namespace apus::sil {
namespace {

constexpr Opcode opcodes[] = {
#define APUS_INST(Name, ...) Opcode::Name,
#include "sil/instructions.def"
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
        if (!in.take("@owned") && !in.take("@unowned")) in.take("@guaranteed");
        bool isAddress = false;
        Type type = in.readDollarType(&isAddress);
        define(name, block->addArgument(type, isAddress));
      });
    in.expect(":");
    builder.moveToEnd(*block);
    while (builder.block() && !in.failed()) parseInst();
  }

  /// The longest mnemonic that fits, since some begin with others.
  void readOpcode() {
    StringRef best;
    auto consider = [&](StringRef mnemonic, Opcode meaning, const Spelling* other) {
      if (mnemonic.size() > best.size() && in.isAt(mnemonic))
        best = mnemonic, opcode = meaning, spelling = other;
    };
    for (Opcode each : opcodes) consider(infoFor(each).mnemonic, each, nullptr);
    for (const Spelling& each : allSpellings()) consider(each.mnemonic, each.opcode, &each);
    if (best.empty() || !in.take(best)) in.fail("expected an instruction");
  }

  void parseInst() {
    builder.loc = in.loc();
    Value** name = in.isAt("%") ? &readValueName() : nullptr;
    if (name) in.expect("=");
    bool isPrevious = in.take("prev_dynamic_function_ref");
    isDynamic = isPrevious || in.take("dynamic_function_ref");
    opcode = Opcode::FunctionRef, spelling = nullptr;
    if (!isDynamic) readOpcode();
    type = nullptr, isAddress = false, payload = {.flag = isPrevious}, operands.clear(), successors.clear();
    if (spelling) payload.flag = spelling->setsFlag;
    if (in.take("[")) {
      payload.flag = !in.readWord().empty();
      in.expect("]");
    }
    if (!parseConstant() && !parseCall() && !parseBranch()) parseOther();
    if (in.take(", slot")) payload.slot = in.readSlotNumber();
    in.readNotes(opcode, payload, type);
    if (!type && infoFor(opcode).result != ResultKind::None && !in.failed()) type = impliedType();
    if (!type && (name || infoFor(opcode).result != ResultKind::None))
      in.fail("this instruction gives no value from these operands", builder.loc);
    if (in.failed()) return;
    Inst* inst = builder.emit(opcode, type, operands, payload, successors);
    inst->isAddress |= isAddress;
    if (spelling && llvm::all_of(operands, [](Value* each) { return each->type; }) &&
        !spelling->fits(in.sema, *inst))
      in.fail("'" + spelling->mnemonic + "' does not apply to these types", builder.loc);
    in.didRead(*inst);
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
      case Opcode::AllocGlobal:
      case Opcode::GlobalAddr:
        in.expect("@");
        in.readSymbol();
        if (opcode == Opcode::GlobalAddr) readResultType(":");
        parseDetails();
        return true;
      case Opcode::Once:
        if (spelling) in.expect("(@"), in.readSymbol(), in.expect(",");
        payload.function = in.readFunctionName();
        if (spelling) in.expect(")");
        parseDetails();
        return true;
      case Opcode::FunctionRef:
      case Opcode::PackMap:
        payload.function = in.readFunctionName();
        if (isDynamic) payload.member = payload.function->ref;
        payload.substitutions = in.readSubstitutions();
        readResultType(":");
        if (opcode == Opcode::PackMap) parseDetails();
        return true;
      default: return false;
    }
  }

  bool parseCall() {
    switch (opcode) {
      case Opcode::ObjCMethod:
      case Opcode::ObjCSuperMethod:
        while (in.isAt("%")) {
          readOperand();
          in.expect(",");
        }
        payload.member = in.readMember();
        if (!in.isAt("calls")) in.fail("expected 'calls'");
        return true;
      case Opcode::WitnessMethod:
      case Opcode::ClassMethod:
        if (opcode == Opcode::WitnessMethod && in.isAt("$"))
          in.readDollarType();
        else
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
        if (spelling) return false;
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
    if (opcode == Opcode::Tuple && in.isAt("(")) {
      readOperandList();
      if (!in.failed())
        type = types.tuple(llvm::map_to_vector(operands, [](Value* each) { return each->type; }));
    } else if (letters.empty() || letters == "c*") {
      if (infoFor(opcode).result != ResultKind::None) readResultType();
      if (opcode == Opcode::Struct || opcode == Opcode::Tuple) readOperandList();
    } else if (letters == "ca") {
      readOperand(false);
      in.expect("to");
      if (spelling && in.take("[assign]"))
        opcode = Opcode::StoreAssign;
      else if (spelling && !in.take("[trivial]"))
        in.expect("[init]");
      readOperand();
    } else {
      readOperand();
      if (in.take("to")) readResultType();
    }
    parseDetails();
  }

  /// What follows commas: a member, an index, a message, a type, a payload or a variable's name.
  void parseDetails() {
    while (!in.isAt(", slot") && in.take(",")) {
      if (in.isAt("#")) {
        payload.decl = in.readMember().decl;
      } else if (in.isAt("%")) {
        readOperand();
      } else if (in.isAt("$")) {
        payload.typeOperand = in.readDollarType();
      } else if (in.isAt("\"")) {
        payload.text = in.readQuoted();
      } else if (in.take("forwarding: @guaranteed")) {
        if (opcode == Opcode::Convert) opcode = Opcode::ConvertBorrowed;
      } else if (in.take("argno")) {
        in.readNumber();
      } else if (in.take("expr")) {
        in.expect("op_deref");
      } else if (in.isAt("let") || in.isAt("var")) {
        payload.decl = in.readVariable();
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
    if (operands.empty() || !operands[0]->type) return nullptr;
    Type whole = operands[0]->type;
    if (Decl* member = payload.decl; member && member->isMember() && opcode != Opcode::BeginAccess &&
                                     opcode != Opcode::DebugValue && opcode != Opcode::MarkUninitialized) {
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
      case Opcode::InitExistentialAddr: return payload.typeOperand;
      case Opcode::AddressToPointer: return types.rawPointer();
      case Opcode::TypeId: return types.builtinInteger(32);
      case Opcode::InitState:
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
  const Spelling* spelling = nullptr;
  bool isDynamic = false;
  Type type = nullptr;
  bool isAddress = false;
  Payload payload;
  SmallVector<Value*, 8> operands;
  SmallVector<Block*, 2> successors;
};

}  // namespace

void parseBody(ProgramParser& in, Function& function) { BodyParser(in, function).parse(); }

}  // namespace apus::sil
