// Which syntax goes in `Context::bodyArena`. The bodies of a large program's functions are over half of its
// syntax, and nothing reads them once they are SIL.
#pragma once

#include "syntax/decl.h"

namespace apus {

/// Whether only the body around it refers to a `T`, or to a list of them. SIL refers to declarations.
template <class T>
constexpr bool isBodyPart = std::is_base_of_v<Expr, std::remove_pointer_t<T>> ||
                            std::is_base_of_v<Stmt, std::remove_pointer_t<T>> || std::is_same_v<T, Argument>;

/// That is so if it is lowered with its module, and never read again. The library and what is implicit are
/// lowered only as they are reached, and a `didSet` is read by each accessor that calls it.
inline bool hasShortLivedBody(const FuncDecl& function) {
  bool isInWrittenBody = false;
  for (const Decl* scope = &function; scope; scope = scope->parent) {
    const auto* around = dyn_cast<FuncDecl>(scope);
    if (!around) continue;
    isInWrittenBody = around->funcKind != FuncKind::Closure;
    if (isInWrittenBody && (around->isImplicit || around->funcKind == FuncKind::DidSet ||
                            around->funcKind == FuncKind::TopLevel))
      return false;
  }
  return isInWrittenBody && !isInLibrary(function);
}

/// Whether `loc`, in `scope`, is between the braces of such a function. A closure is part of what is around
/// it.
inline bool isInShortLivedBody(const Decl* scope, SourceLoc loc) {
  for (; scope && !isa<ContainerDecl>(scope); scope = scope->parent)
    if (const auto* function = dyn_cast<FuncDecl>(scope); function && function->funcKind != FuncKind::Closure)
      return function->bodyRange.contains(loc) && hasShortLivedBody(*function);
  return false;
}

}  // namespace apus
