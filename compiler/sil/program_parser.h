#pragma once

#include "sil/program.h"
#include "sil/text_reader.h"

namespace apus::sil {

/// Functions and slots are made when they are first named, and filled in when they are reached.
class ProgramParser : public TextReader {
 public:
  using TextReader::TextReader;

  Program parse();

  /// Reads what follows an instruction of a module: what its specialised form has no need to say.
  virtual void readNotes(Opcode opcode, Payload& payload, Type& type) {}
  /// Told of each instruction once it is made.
  virtual void didRead(Inst& inst) {}

  virtual Function* readFunctionName() {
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

  virtual Slot* readSlotNumber() {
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
  virtual Decl* readVariable() {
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

  virtual Ref readMember() {
    expect("#");
    StringRef suffix;
    Decl* decl = readDecl(&suffix);
    return {decl, entryNamed(suffix)};
  }

  static Entry entryNamed(StringRef name) {
    return llvm::StringSwitch<Entry>(name)
        .Case("allocator", Entry::Allocator)
        .Case("getter", Entry::Getter)
        .Case("setter", Entry::Setter)
        .Case("initializer", Entry::Initializer)
        .Case("read", Entry::Read)
        .Case("modify", Entry::Modify)
        .Default(Entry::Func);
  }

 protected:
  /// Reads the marks before a function's name.
  struct Marks {
    Inlining inlining = Inlining::Default;
    StringRef linkage, role;
    bool hasOwnership = false;
  };
  Marks readMarks();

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

/// Reads the blocks of `function`, up to and with its closing brace.
void parseBody(ProgramParser& in, Function& function);

}  // namespace apus::sil
