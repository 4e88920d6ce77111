// The runtime's fast paths, as bitcode that `-O` inlines.
//
// Counting is inlined first, so that LLVM can cancel it out. Allocation is inlined last: until then an
// allocation is a call that returns new memory, where its body would show one block being reused as
// different types.
#pragma once

#include <memory>

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Function;
class LLVMContext;
class Module;
}  // namespace llvm

namespace apus {

/// Returns a module that holds the fast paths, for the program to be added to.
llvm::Expected<std::unique_ptr<llvm::Module>> loadFastPaths(llvm::LLVMContext& context,
                                                            llvm::StringRef libraryDirectory);

/// Folds away the fast paths' tests for a second thread.
void assumeSingleThreaded(llvm::Module& module);

/// Whether it is a fast path for a count or an allocation, or a function that counts a value's references.
bool countsOrAllocates(const llvm::Function& function);

/// Whether it is the body of a function that is inlined last, which every part of a program needs.
bool isLateFastPath(const llvm::Function& function);
llvm::SmallVector<llvm::Function*> lateFastPaths(llvm::Module& module);

/// Gives the functions that are inlined last their bodies.
void revealLateFastPaths(llvm::Module& module);

}  // namespace apus
