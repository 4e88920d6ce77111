// SIL as text, in swiftc's form.
#pragma once

#include "sema/sema.h"
#include "sil/program.h"

namespace apus::sil {

/// What printed SIL calls a function's values and blocks, which it numbers in order.
class PrintedNames {
 public:
  explicit PrintedNames(Function& function);

  /// Also names what should not be there: null, or something erased or of another function.
  std::string of(const Value* value) const;
  std::string of(const Block* block) const;

 private:
  DenseMap<const void*, unsigned> numbers;
};

/// `marked`, if any, gets an arrow.
void print(Sema& sema, Function& function, raw_ostream& out, const Value* marked = nullptr);
/// As part of a module, with all that is needed to read it back. `program` is that of a specialised one.
void printInFull(Sema& sema, Function& function, raw_ostream& out, const Program* program = nullptr);
/// The members of `owner` that are called `name`, in the order in which `overload` counts them.
SmallVector<Decl*, 4> overloadsOf(Sema& sema, NominalDecl& owner, Name name);
/// Calls `action` with each line that `print` would write, and the source of its instruction if it has one.
void forEachLine(Sema& sema, Function& function, function_ref<void(StringRef, SourceLoc)> action);
/// Its functions, then its slots and the types that have metadata.
void print(Sema& sema, Program& program, raw_ostream& out);
/// A member as tables and dynamic calls name it: `#Shape.area!getter`.
void printMember(Sema& sema, Ref member, raw_ostream& out);
/// A function as people name it: `Shape.scaled(by:)`, `closure in total(_:)`, `Array.count.getter <Int>`.
std::string describe(Sema& sema, const Function& function);
std::string describe(Sema& sema, Ref ref);

}  // namespace apus::sil
