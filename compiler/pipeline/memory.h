// How the process's memory is set up for a compilation.
#pragma once

#include <sys/resource.h>

#include <cstddef>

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
void reserveHeap(size_t sourceSize);

/// In a large build, gives the heap's free pages back. The big blocks that end a build do not fit in them.
void returnFreeMemory();

/// The most memory that the process has used so far.
long peakMegabytes();

}  // namespace apus
