// How the process's memory is set up for a compilation.
#pragma once

#include <sys/resource.h>

namespace apus {

/// Raises the stack's limit while it lives. Every phase recurses over the tree, which the parser lets be
/// deep.
class LargeStack {
 public:
  LargeStack();
  ~LargeStack();

 private:
  rlimit before{};
};

/// Makes `malloc` draw on one range of huge pages. Faulting in small ones is a large part of a short build.
void reserveHeap();

}  // namespace apus
