// Properties of interning, substitution and reduction.
#include "sema/sema.h"
#include "support/unit.h"
#include "syntax/parse.h"

using namespace apus;

namespace {

/// Parses `text` as all that there is of the library.
struct Program {
  explicit Program(StringRef text) {
    module.name = context.name("Swift");
    parseFile(context, module, context.sources.add("test", llvm::MemoryBuffer::getMemBufferCopy(text), false),
              false);
    sema.emplace(context, &module);
  }

  const GenericSignature& signatureOf(StringRef name) { return sema->signatureOf(&sema->libraryDecl(name)); }

  Context context;
  ModuleDecl module{SourceLoc()};
  std::optional<Sema> sema;
};

/// A parameter's index, then a letter for each associated type.
std::string randomPath(unit::Test& test, unsigned maxLength) {
  std::string path = test.below(2) == 0 ? "0" : "1";
  for (unsigned length = test.below(maxLength + 1); length > 0; --length) path += "AB"[test.below(2)];
  return path;
}

std::string spelled(StringRef path) {
  std::string text = message("T{0}", path[0]);
  for (char name : path.drop_front()) text += message(".{0}", name);
  return text;
}

Type typeOfPath(Program& program, const GenericSignature& signature, StringRef path) {
  Type type = signature.params[path[0] - '0'];
  for (char name : path.drop_front())
    type = program.sema->types.member(type, program.context.name(std::string(1, name)));
  return type;
}

Type randomType(unit::Test& test, TypeContext& types, ArrayRef<Type> leaves, unsigned depth = 3) {
  auto part = [&] { return randomType(test, types, leaves, depth - 1); };
  switch (depth == 0 ? 0 : test.below(4)) {
    case 1: return types.tuple({part(), part()});
    case 2: return types.metatype(part());
    case 3: return types.function({part()}, {}, part());
    default: return test.pick(leaves);
  }
}

}  // namespace

PROPERTY(substitutionsCompose) {
  Program program("enum Never {}\nfunc f<T0, T1>() {}");
  TypeContext& types = program.sema->types;
  ArrayRef<Type> params = program.signatureOf("f").params;
  Type type = randomType(test, types, params);
  Type first[] = {randomType(test, types, params), randomType(test, types, params)};
  Type second[] = {randomType(test, types, params), types.voidType()};
  Type both[] = {types.substitute(first[0], second), types.substitute(first[1], second)};
  EXPECT(types.substitute(type, params) == type);
  EXPECT(types.substitute(types.substitute(type, first), second) == types.substitute(type, both));
}

// The protocol lets `A.A` shrink to `A`, and `A.B` to `B`; the function equates more paths at random.
PROPERTY(equalPathsReduceAlikeInAnyOrder) {
  std::vector<std::pair<std::string, std::string>> equations;
  std::string clause = "T0: P, T1: P";
  for (unsigned count = test.below(3); count > 0; --count) {
    auto& [left, right] = equations.emplace_back(randomPath(test, 2), randomPath(test, 2));
    clause += message(", {0} == {1}", spelled(left), spelled(right));
  }
  Program program(
      message("protocol P { associatedtype A: P where A.A == A, A.B == B; associatedtype B: P }\n"
              "func f<T0, T1>() where {0} {}\nfunc g<T0, T1>() where {0} {}",
              clause));
  const GenericSignature& first = program.signatureOf("f");
  const GenericSignature& second = program.signatureOf("g");
  auto reduced = [&](const GenericSignature& signature, const std::string& path) {
    return signature.reduce(typeOfPath(program, signature, path));
  };

  std::vector<std::string> paths(8);
  for (std::string& path : paths) path = randomPath(test, 5);
  for (const std::string& path : llvm::reverse(paths)) reduced(second, path);
  for (const std::string& path : paths) {
    Type least = reduced(first, path);
    EXPECT(first.reduce(least) == least);
    EXPECT(program.sema->types.substitute(least, second.params) == reduced(second, path));
    EXPECT(reduced(first, path + "AA") == reduced(first, path + "A"));
    EXPECT(reduced(first, path + "AB") == reduced(first, path + "B"));
    for (const auto& [left, right] : equations)
      EXPECT(reduced(first, left + path.substr(1)) == reduced(first, right + path.substr(1)));
  }
}
