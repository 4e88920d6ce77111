// Prints one instruction, after its result's name.
#include "sil/builder.h"
#include "sil/print_parts.h"
#include "sil/spellings.h"
#include "sil/symbol.h"

namespace apus::sil {
namespace {

void printQuoted(StringRef text, raw_ostream& out) {
  out << '"';
  out.write_escaped(text, true);
  out << '"';
}

class InstPrinter {
 public:
  explicit InstPrinter(FunctionText& text)
      : text(text), sema(text.sema), out(text.out), names(text.names), types(text.types) {}

  void print(Inst& inst) {
    if (inst.opcode == Opcode::FunctionRef && inst.member) {
      out << (inst.flag ? "prev_" : "") << "dynamic_function_ref @" << symbolName(sema, inst.member);
      return printSubstitutionsAndType(inst);
    }
    const Spelling* spelling = text.isSpelled() ? spellingOf(sema, inst) : nullptr;
    out << (spelling ? spelling->mnemonic : inst.info().mnemonic);
    if (inst.flag && !(spelling && spelling->setsFlag)) out << flagName(inst.opcode);
    if (spelling && printSpelled(inst)) return;
    if (inst.opcode == Opcode::Unwind || inst.opcode == Opcode::Unreachable) return;
    out << ' ';
    if (printConstant(inst) || printCall(inst) || printBranch(inst)) return;
    ArrayRef<Use> operands = inst.operands;
    switch (inst.opcode) {
      case Opcode::StoreInit:
      case Opcode::StoreAssign:
      case Opcode::Assign:
        printOperands(operands.take_front(), false);
        out << " to ";
        return printOperands(operands.drop_front());
      case Opcode::Tuple:
        if (text.isSpelled() &&
            llvm::none_of(cast<TupleType>(inst.type)->labels, [](Name each) { return bool(each); }))
          return printOperandList(operands);
        [[fallthrough]];
      case Opcode::Struct:
        text.printTypeOf(inst);
        out << ' ';
        return printOperandList(operands);
      case Opcode::Enum:
        text.printTypeOf(inst);
        printDecl(inst);
        if (!operands.empty()) out << ", ";
        return printOperands(operands);
      case Opcode::InitState:
      case Opcode::TupleExtract:
      case Opcode::TupleElementAddr:
        printOperands(operands);
        out << ", " << inst.index;
        return;
      case Opcode::CondFail:
        printOperands(operands);
        out << ", ";
        return printQuoted(inst.text, out);
      default: return printGeneral(inst);
    }
  }

 private:
  Type shown(Type type) { return text.notes ? spelledExactly(sema, type) : type; }

  void printOperands(ArrayRef<Use> operands, bool withTypes = true) {
    llvm::interleaveComma(operands, out, [&](const Use& use) {
      out << names.of(use.value);
      if (!withTypes || !use.value) return;
      out << " : ";
      text.printTypeOf(*use.value);
    });
  }

  void printOperandList(ArrayRef<Use> operands, bool withTypes = true) {
    out << '(';
    printOperands(operands, withTypes);
    out << ')';
  }

  /// Prints the rest of an instruction, if its other name has another form too.
  bool printSpelled(Inst& inst) {
    switch (inst.opcode) {
      case Opcode::StoreInit:
      case Opcode::StoreAssign:
        out << ' ' << names.of(inst.operand(0)) << " to ["
            << (isTrivial(sema.types, inst.operand(0)->type) ? "trivial"
                : inst.opcode == Opcode::StoreInit           ? "init"
                                                             : "assign")
            << "] ";
        printOperands(inst.operands.drop_front());
        return true;
      case Opcode::ConvertBorrowed:
        out << ' ';
        printGeneral(inst);
        out << ", forwarding: @guaranteed";
        return true;
      case Opcode::PartialApply: out << ' ', printGeneral(inst); return true;
      case Opcode::Once:
        out << "(@" << onceTokenSymbol(sema, *cast<PatternBindingDecl>(inst.function->ref.decl)) << ", @"
            << symbolName(sema, *inst.function) << ')';
        printDecl(inst);
        return true;
      default: return false;
    }
  }

  static StringRef flagName(Opcode opcode) {
    switch (opcode) {
      case Opcode::AllocRef: return " [stack]";
      case Opcode::BeginAccess: return " [dynamic]";
      case Opcode::Unreachable: return " [diagnose]";
      case Opcode::ForgetValue: return " [discard]";
      default: return " [flag]";
    }
  }

  /// Whether its operands and payload leave its type open.
  static bool needsType(const Inst& inst) {
    switch (inst.opcode) {
      case Opcode::PointerToAddress:
      case Opcode::RefToStorage:
      case Opcode::PartialApply:
      case Opcode::Convert:
      case Opcode::ConvertBorrowed:
      case Opcode::ValueMetatype:
      case Opcode::InitExistential:
      case Opcode::OpenExistential:
      case Opcode::CheckedCast:
      case Opcode::ExistentialPayload:
      case Opcode::ExistentialPayloadAddr: return true;
      default: return inst.type && inst.operands.empty();
    }
  }

  void printGeneral(Inst& inst) {
    printOperands(inst.operands);
    if (needsType(inst)) {
      if (!inst.operands.empty()) out << " to ";
      text.printTypeOf(inst, inst.opcode != Opcode::AllocStack);
    }
    if (inst.typeOperand) out << ", $" << shown(inst.typeOperand);
    printDecl(inst);
    if (text.isSpelled() && inst.opcode == Opcode::DebugValue) printVariableRole(*inst.operand(0));
  }

  void printVariableRole(const Value& value) {
    if (value.isArgument && value.block == &text.function.entry())
      out << ", argno " << cast<BlockArgument>(value).index + 1;
    if (value.isAddress) out << ", expr op_deref";
  }

  void printOverload(Decl* decl) {
    if (text.notes && decl) text.notes->printOverload(*decl);
  }

  void printDecl(const Inst& inst) {
    if (!inst.decl) return;
    out << ", ";
    if (!inst.decl->isLocal()) {
      printMember(sema, {inst.decl}, out);
      if (isa<EnumCaseDecl>(inst.decl)) out << "!enumelt";
      return printOverload(inst.decl);
    }
    const auto* variable = dyn_cast<VarDecl>(inst.decl);
    out << (variable && variable->isLet ? "let, name " : "var, name ");
    printQuoted(inst.decl->name.text(), out);
    printOverload(inst.decl);
  }

  bool printConstant(Inst& inst) {
    switch (inst.opcode) {
      case Opcode::IntegerLiteral:
        text.printTypeOf(inst);
        out << ", " << llvm::toString(*inst.integer, 10, true);
        return true;
      case Opcode::FloatLiteral:
        text.printTypeOf(inst);
        out << ", 0x" << llvm::toString(*inst.integer, 16, false);
        return true;
      case Opcode::StringLiteral:
        text.printTypeOf(inst);
        out << ", ";
        [[fallthrough]];
      case Opcode::Trap: printQuoted(inst.text, out); return true;
      case Opcode::AllocGlobal:
      case Opcode::GlobalAddr:
        out << '@' << globalSymbol(sema, *cast<VarDecl>(inst.decl));
        if (inst.type) printSubstitutionsAndType(inst);
        out << ", ";
        printMember(sema, {inst.decl}, out);
        printOverload(inst.decl);
        return true;
      case Opcode::Once: out << '@' << symbolName(sema, *inst.function); return true;
      case Opcode::FunctionRef:
      case Opcode::PackMap:
        out << '@' << symbolName(sema, *inst.function);
        printSubstitutionsAndType(inst);
        if (inst.opcode == Opcode::PackMap) out << ", " << inst.index;
        return true;
      default: return false;
    }
  }

  void printSubstitutionsAndType(const Inst& inst) {
    if (!inst.substitutions.empty()) out << ' ';
    types.print(inst.substitutions);
    out << " : ";
    text.printTypeOf(inst);
  }

  bool printCall(Inst& inst) {
    ArrayRef<Use> operands = inst.operands;
    if (inst.opcode == Opcode::ObjCMethod || inst.opcode == Opcode::ObjCSuperMethod) {
      printOperands(operands);
      out << ", ";
      printMember(sema, inst.member, out);
      out << (inst.member.entry == Entry::Func ? "!foreign" : ".foreign");
      printOverload(inst.member.decl);
      return true;
    }
    if (inst.opcode == Opcode::ClassMethod || inst.opcode == Opcode::WitnessMethod) {
      printOperands(operands);
      if (operands.empty() && !inst.substitutions.empty()) out << '$' << shown(inst.substitutions.front());
      out << ", ";
      if (inst.member) printMember(sema, {inst.decl ? inst.decl : inst.member.decl, inst.member.entry}, out);
      printOverload(inst.decl ? inst.decl : inst.member.decl);
      printSubstitutionsAndType(inst);
      return true;
    }
    if (inst.opcode == Opcode::Builtin) {
      printQuoted(builtinName(inst.builtin), out);
      types.print(inst.substitutions);
      printOperandList(operands);
      out << " : ";
      text.printTypeOf(inst);
      return true;
    }
    bool isPartial = inst.opcode == Opcode::PartialApply || inst.opcode == Opcode::PartialApplyOnStack;
    if ((!inst.isCall() && !isPartial) || operands.empty() || !inst.operand(0)) return false;
    out << names.of(inst.operand(0));
    printOperandList(operands.drop_front(), false);
    out << " : ";
    text.printTypeOf(isPartial ? inst : *inst.operand(0));
    printSuccessors(inst, "normal ", "error ");
    return true;
  }

  void printSuccessors(const Inst& inst, StringRef first, StringRef second) {
    for (auto [index, successor] : llvm::enumerate(inst.successors))
      out << ", " << (index == 0 ? first : second) << names.of(successor);
  }

  bool printBranch(Inst& inst) {
    if (inst.successors.empty()) return false;
    if (inst.opcode == Opcode::Br) {
      out << names.of(inst.successors[0]);
      if (!inst.operands.empty()) printOperandList(inst.operands);
      return true;
    }
    printOperands(inst.operands, inst.opcode != Opcode::CondBr);
    if (inst.opcode == Opcode::CondBr)
      printSuccessors(inst, "", "");
    else if (inst.opcode == Opcode::Yield)
      printSuccessors(inst, "resume ", "unwind ");
    else
      printCases(inst);
    return true;
  }

  void printCases(const Inst& inst) {
    NominalDecl* nominal =
        inst.operand(0) && inst.operand(0)->type ? inst.operand(0)->type->nominal() : nullptr;
    ArrayRef<EnumCaseDecl*> cases;
    if (nominal && nominal->isEnum()) cases = sema.casesOf(*nominal);
    for (auto [index, successor] : llvm::enumerate(inst.successors)) {
      if (index >= inst.cases.size()) {
        out << ", default ";
      } else if (inst.cases[index] >= cases.size()) {
        out << ", case " << inst.cases[index] << ": ";
      } else {
        out << ", case ";
        printMember(sema, {cases[inst.cases[index]]}, out);
        out << "!enumelt";
        printOverload(cases[inst.cases[index]]);
        out << ": ";
      }
      out << names.of(successor);
    }
  }

  FunctionText& text;
  Sema& sema;
  raw_ostream& out;
  const PrintedNames& names;
  TypePrinter& types;
};

}  // namespace

void FunctionText::printInst(Inst& inst) { InstPrinter(*this).print(inst); }

void FunctionText::printTypeOf(const Value& value, bool showsAddress) {
  out << (value.isAddress && showsAddress ? "$*" : "$");
  types.print(value.type, TypePrinter::calleeOf(value));
}

}  // namespace apus::sil
