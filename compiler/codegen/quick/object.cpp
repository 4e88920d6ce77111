#include "codegen/quick/object.h"

#include "codegen/partition.h"
#include "codegen/quick/translator.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/Endian.h"

namespace apus::quick {
namespace {

using namespace llvm::ELF;
using namespace llvm::dwarf;

/// In the order of the file's table. The first two also have the symbols of those numbers.
enum Section : uint8_t { Text = 1, Texts, Frames, TextRelocations, FrameRelocations, Symbols, Names, Stack };

template <class Record>
void append(std::string& to, const Record& record) {
  to.append(reinterpret_cast<const char*>(&record), sizeof(Record));
}

// How to unwind. DWARF numbers rbp 6, rsp 7 and the return address 16.
constexpr uint8_t commonFrame[] = {20,
                                   0,
                                   0,
                                   0,
                                   /*id*/ 0,
                                   0,
                                   0,
                                   0,
                                   /*version*/ 1,
                                   'z',
                                   'R',
                                   0,
                                   /*code unit*/ 1,
                                   /*data unit, -8*/ 0x78,
                                   16,
                                   /*augmentation*/ 1,
                                   DW_EH_PE_pcrel | +DW_EH_PE_sdata4,
                                   DW_CFA_def_cfa,
                                   7,
                                   8,
                                   DW_CFA_offset | 16,
                                   1,
                                   DW_CFA_nop,
                                   DW_CFA_nop};

struct FrameEntry {
  uint32_t length = sizeof(FrameEntry) - 4, toCommon, start = 0, size;
  /// No augmentation, then the effects of `push rbp` and `mov rbp, rsp`.
  uint8_t steps[12] = {0, DW_CFA_advance_loc | 1, DW_CFA_def_cfa_offset,   16, DW_CFA_offset | 6,
                       2, DW_CFA_advance_loc | 3, DW_CFA_def_cfa_register, 6};
};

class ElfWriter {
 public:
  ElfWriter() {
    append(contents[Symbols], Elf64_Sym{});
    for (Section section : {Text, Texts}) addSymbol("", STB_LOCAL, STT_SECTION, section);
  }

  /// Requires that no local symbol follows another kind. Returns its number.
  uint32_t addSymbol(StringRef name, uint8_t binding, uint8_t type, unsigned section, uint64_t start = 0,
                     uint64_t size = 0) {
    uint8_t visibility = binding != STB_LOCAL && name.contains(sharedSuffix) ? STV_HIDDEN : STV_DEFAULT;
    Elf64_Sym symbol{addName(name), 0, visibility, static_cast<Elf64_Half>(section), start, size};
    symbol.setBindingAndType(binding, type);
    append(contents[Symbols], symbol);
    localCount += binding == STB_LOCAL;
    return contents[Symbols].size() / sizeof(Elf64_Sym) - 1;
  }

  void relocate(Section table, uint64_t position, uint32_t symbol, uint32_t type, int64_t addend) {
    Elf64_Rela relocation{position, 0, addend};
    relocation.setSymbolAndType(symbol, type);
    append(contents[table], relocation);
  }

  OutputBytes finish() {
    const Elf64_Word relocation = sizeof(Elf64_Rela);
    // Name, type, flags, address, offset, size, link, info, alignment, size of an entry.
    Elf64_Shdr sections[] = {
        {},
        {addName(".text"), SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR, 0, 0, 0, 0, 0, 16, 0},
        {addName(".rodata"), SHT_PROGBITS, SHF_ALLOC, 0, 0, 0, 0, 0, 1, 0},
        {addName(".eh_frame"), SHT_X86_64_UNWIND, SHF_ALLOC, 0, 0, 0, 0, 0, 8, 0},
        {addName(".rela.text"), SHT_RELA, SHF_INFO_LINK, 0, 0, 0, Symbols, Text, 8, relocation},
        {addName(".rela.eh_frame"), SHT_RELA, SHF_INFO_LINK, 0, 0, 0, Symbols, Frames, 8, relocation},
        {addName(".symtab"), SHT_SYMTAB, 0, 0, 0, 0, Names, localCount, 8, sizeof(Elf64_Sym)},
        {addName(".strtab"), SHT_STRTAB, 0, 0, 0, 0, 0, 0, 1, 0},
        {addName(".note.GNU-stack"), SHT_PROGBITS, 0, 0, 0, 0, 0, 0, 1, 0}};
    size_t end = sizeof(Elf64_Ehdr) + sizeof(sections);
    for (auto [section, bytes] : llvm::drop_begin(llvm::zip_equal(sections, contents))) {
      section.sh_offset = llvm::alignTo(end, 16);
      section.sh_size = bytes.size();
      end = section.sh_offset + section.sh_size;
    }
    Elf64_Ehdr header{.e_ident = {0x7F, 'E', 'L', 'F', ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
                      .e_type = ET_REL,
                      .e_machine = EM_X86_64,
                      .e_version = EV_CURRENT,
                      .e_shoff = sizeof(Elf64_Ehdr),
                      .e_ehsize = sizeof(Elf64_Ehdr),
                      .e_shentsize = sizeof(Elf64_Shdr),
                      .e_shnum = std::size(sections),
                      .e_shstrndx = Names};
    append(contents[0], header);
    append(contents[0], sections);
    OutputBytes file;
    file.reserve(end);
    for (auto [section, bytes] : llvm::zip_equal(sections, contents)) {
      file.resize(section.sh_offset);
      file.append(bytes);
    }
    return file;
  }

  /// By section. The first is for the file's headers.
  std::array<std::string, Stack + 1> contents;

 private:
  Elf64_Word addName(StringRef name) {
    if (contents[Names].empty()) contents[Names].push_back(0);
    if (name.empty()) return 0;
    return contents[Names].append(name).append(1, 0).size() - name.size() - 1;
  }

  Elf64_Word localCount = 1;
};

/// The contents of a text, whose address means nothing, so that each object can have its own. Otherwise null.
llvm::ConstantDataArray* textOf(llvm::GlobalValue& global) {
  auto* variable = dyn_cast<llvm::GlobalVariable>(&global);
  if (!variable || !variable->hasPrivateLinkage() || !variable->isConstant() ||
      variable->getAlign() != llvm::Align(1))
    return nullptr;
  return dyn_cast<llvm::ConstantDataArray>(variable->getInitializer());
}

uint32_t relocationType(Reference::Kind kind) {
  return kind == Reference::Kind::Call      ? R_X86_64_PLT32
         : kind == Reference::Kind::Address ? R_X86_64_PC32
                                            : R_X86_64_REX_GOTPCRELX;
}

}  // namespace

bool Object::take(llvm::Function& function) {
  Translator translator(function);
  if (function.getSubprogram() || !translator.run()) return false;
  code.resize(llvm::alignTo(code.size(), 16), '\xCC');
  auto start = static_cast<uint32_t>(code.size());
  code.append(llvm::toStringRef(translator.prologue.code));
  for (Reference reference : translator.out.references) {
    reference.position += code.size();
    references.push_back(reference);
  }
  code.append(llvm::toStringRef(translator.out.code));
  functions[&function] = {start, static_cast<uint32_t>(code.size() - start)};
  function.dropAllReferences();
  return true;
}

OutputBytes Object::finish(bool isReplaceable) {
  ElfWriter elf;
  std::string& frames = elf.contents[Frames];
  append(frames, commonFrame);
  for (auto [function, extent] : functions) {
    function->removeDeadConstantUsers();
    if (isReplaceable || !function->use_empty()) shareWithOtherParts(*function);
    elf.relocate(FrameRelocations, frames.size() + offsetof(FrameEntry, start), Text, R_X86_64_PC32,
                 extent.start);
    append(frames, FrameEntry{.toCommon = static_cast<uint32_t>(frames.size() + 4), .size = extent.size});
  }

  // What each reference is relative to: a symbol, and an offset from it.
  DenseMap<llvm::GlobalValue*, std::pair<uint32_t, uint32_t>> targets;
  for (bool isLocal : {true, false}) {
    for (auto [function, extent] : functions) {
      if (function->hasLocalLinkage() != isLocal) continue;
      uint8_t binding = isLocal ? STB_LOCAL : isReplaceable ? STB_WEAK : STB_GLOBAL;
      uint32_t symbol =
          elf.addSymbol(function->getName(), binding, STT_FUNC, Text, extent.start, extent.size);
      targets[function] = {isReplaceable ? symbol : +Text, isReplaceable ? 0 : extent.start};
    }
  }
  for (const Reference& reference : references) {
    llvm::GlobalValue& global = *reference.symbol;
    auto [entry, isNew] = targets.try_emplace(&global);
    if (llvm::ConstantDataArray* text = isNew ? textOf(global) : nullptr) {
      entry->second = {Texts, elf.contents[Texts].size()};
      elf.contents[Texts].append(text->getRawDataValues());
    } else if (isNew) {
      shareWithOtherParts(global);
      entry->second = {elf.addSymbol(global.getName(), STB_GLOBAL, STT_NOTYPE, SHN_UNDEF), 0};
    }
    auto [symbol, offset] = entry->second;
    int64_t addend = int64_t{offset} + reference.addend;
    if (symbol != Text) {
      elf.relocate(TextRelocations, reference.position, symbol, relocationType(reference.kind), addend);
      continue;
    }
    // The address is here, so a load from the table becomes a `lea`.
    if (reference.kind == Reference::Kind::TableEntry) code[reference.position - 2] = '\x8D';
    llvm::support::endian::write32le(&code[reference.position], addend - reference.position);
  }
  elf.contents[Text] = std::move(code);
  return elf.finish();
}

}  // namespace apus::quick
