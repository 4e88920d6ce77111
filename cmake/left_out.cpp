// Stands in for the parts of LLVM that lld names but Apus leaves out; see llvm.cmake.
extern "C" void apus_leftOut() {}
