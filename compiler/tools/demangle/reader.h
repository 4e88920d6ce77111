// A mangled symbol is a program for a stack machine: each operator pops its operands and pushes a node.
// After any mistake `failed` is set and the operators yield a placeholder, so callers need no checks.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/Twine.h>
#include <llvm/Support/StringSaver.h>

#include "tools/demangle/node.h"

namespace apus::demangling {

using llvm::StringRef;
using Nodes = llvm::SmallVector<const Node*, 4>;

/// An operator that only wraps its operands in words.
struct Phrase {
  llvm::StringLiteral code;
  /// One letter an operand, in the order popped; `Reader::popOperand` lists them.
  llvm::StringLiteral operands;
  llvm::StringLiteral format;
  Kind kind = Kind::Global;
};

class Reader {
 public:
  Reader(StringRef text, llvm::BumpPtrAllocator& arena) : rest(text), arena(arena), strings(arena) {}
  const Node* read();

 private:
  // reader.cpp: the machine, names and substitutions.
  const Node* readOperator();
  char peek() const { return rest.empty() ? 0 : rest.front(); }
  char next();
  bool eat(StringRef code) { return rest.consume_front(code); }
  std::optional<uint64_t> readNumber();
  uint64_t readIndex();
  const Node* fail();
  Node* make(Kind kind, StringRef text, llvm::ArrayRef<const Node*> children = {}, uint64_t number = 0);
  const Node* list(llvm::ArrayRef<const Node*> items, StringRef separator = ", ");
  const Node* remember(const Node* node);
  const Node* pushRepeated(const Node* node, uint64_t count);
  const Node* tryPop(Kind kind);
  const Node* pop(Kind kind);
  const Node* popIf(llvm::function_ref<bool(const Node&)> fits);
  Nodes popList(llvm::function_ref<const Node*()> popElement);
  const Node* popName();
  const Node* popModule();
  const Node* popContext();
  const Node* readIdentifier();
  void rememberWords(StringRef text);
  const Node* readOperatorName();
  const Node* readScopedName();
  const Node* readSubstitutions();
  const Node* readStandardType();
  const Node* standardType(StringRef name, char letter);

  // read_types.cpp
  const Node* popType();
  const Node* popProtocol();
  const Node* popConformance();
  const Node* readNominal(char letter);
  const Node* readBuiltin();
  const Node* readTuple();
  const Node* readFunctionType(StringRef convention);
  const Node* popTupleOrType();
  const Node* readLoweredFunctionType();
  const Node* readExistential(const Node* superclass, bool isClassBound);
  const Node* readBoundGeneric();
  const Node* bind(const Node* node, llvm::ArrayRef<Nodes> arguments);
  llvm::SmallVector<Nodes, 2> popGenericArguments();
  const Node* genericParam(uint64_t depth, uint64_t index);
  const Node* readGenericParam();
  const Node* popAssociatedName();
  const Node* readMemberType(const Node* base, bool isPath);
  const Node* readArchetype();
  const Node* readRequirement();
  const Node* readSignature(bool hasCounts);
  const Node* readRetroactiveConformance();

  // read_globals.cpp
  const Node* readPhrase();
  const Node* popOperand(char letter);
  const Node* entity(StringRef role, const Node* name, const Node* type, const Node* labels, TypeStyle style);
  const Node* popLabels(const Node* type);
  const Node* readFunction();
  const Node* readSpecialFunction();
  const Node* readStorage(bool isSubscript);
  const Node* readThunk();
  const Node* readKeyPathThunk(char letter);
  const Node* readGenericSpecialization(StringRef description);
  const Node* readSignatureSpecialization();
  const Node* readArgumentChange();
  const Node* readOnce(StringRef format);

  StringRef rest;
  llvm::BumpPtrAllocator& arena;
  llvm::StringSaver strings;
  llvm::SmallVector<const Node*, 32> stack, substitutions;
  llvm::SmallVector<StringRef, 26> words;
  bool failed = false;
};

}  // namespace apus::demangling
