#include "sil/parse.h"

#include "sil/program_parser.h"

namespace apus::sil {

ProgramParser::Marks ProgramParser::readMarks() {
  Marks marks;
  if (isAt("hidden") || isAt("private")) marks.linkage = readWord();
  while (take("[")) {
    if (take("ossa"))
      marks.hasOwnership = true;
    else if (take("transparent"))
      marks.inlining = Inlining::Transparent;
    else if (take("always_inline"))
      marks.inlining = Inlining::Always;
    else if (take("noinline"))
      marks.inlining = Inlining::Never;
    else if (marks.role.empty())
      marks.role = readWord();
    else
      fail("there is no such mark");
    expect("]");
  }
  return marks;
}

void ProgramParser::parseFunction() {
  StringRef title = std::exchange(lastComment, "");
  Marks marks = readMarks();
  Function& function = *readFunctionName();
  if (function.type) return fail("this function is defined twice");
  program.functions.push_back(std::move(undefined[&function]));
  if (!title.starts_with("end sil function")) function.title = title;
  expect(":");
  function.type = dyn_cast<FunctionType>(readDollarType());
  if (!function.type) return fail("expected a function type");
  function.stage = Stage::Canonical;
  function.isThunk = marks.role == "thunk";
  function.hasOwnership = marks.hasOwnership;
  function.inlining = marks.inlining;
  function.isExternal = !take("{");
  if (function.isExternal) return;
  if (function.name == "main") program.main = &function;
  function.isExported = marks.linkage.empty();
  parseBody(*this, function);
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
    } else if (take("sil_witnesses")) {
      auto readProtocol = [&]() -> NominalDecl* {
        const auto* existential = dyn_cast<ExistentialType>(readDollarType());
        if (existential && existential->protocols.size() == 1) return existential->protocols[0];
        fail("expected one protocol");
        return nullptr;
      };
      Type type = readDollarType();
      expect("for");
      std::vector<WitnessEntry>& table = program.witnessTables[{type, readProtocol()}];
      for (expect("{"); !failed() && !take("}");) {
        if (take("inherited"))
          table.push_back({.inherited = readProtocol()});
        else
          table.push_back({.method = take("none") ? nullptr : readFunctionName()});
      }
    } else if (take("sil_erased")) {
      SetVector<Type>& held = program.erasedTypes[readDollarType()];
      expect("{");
      readList("}", [&] { held.insert(readDollarType()); });
    } else {
      expect("sil");
      parseFunction();
    }
  }
  for (auto& [function, owner] : undefined)
    if (owner) fail("'" + function->name + "' is not defined", function->loc);
  for (auto& [number, slot] : slots) {
    if (!slot->type) fail("slot " + llvm::Twine(number) + " is not defined");
    program.slots.push_back(std::move(slot));
  }
  return std::move(program);
}

Program parseProgram(Sema& sema, ArrayRef<ModuleDecl*> modules, const SourceBuffer& text) {
  return ProgramParser(sema, modules, text).parse();
}

}  // namespace apus::sil
