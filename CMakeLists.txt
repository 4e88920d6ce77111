cmake_minimum_required(VERSION 3.25)

set(CMAKE_C_COMPILER clang-22 CACHE STRING "The C compiler")
set(CMAKE_CXX_COMPILER clang++-22 CACHE STRING "The C++ compiler")
set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Flags for a Release build")
project(Apus VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Thin archives: a one-file change does not copy its whole folder's objects.
set(CMAKE_CXX_ARCHIVE_CREATE "<CMAKE_AR> qcST <TARGET> <OBJECTS>")
set(CMAKE_CXX_ARCHIVE_FINISH "")

# Where the program looks for the library and the runtime: ../lib/apus from itself.
set(APUS_LIBRARY_DIR "${PROJECT_BINARY_DIR}/lib/apus")

option(APUS_SANITISE "Build the compiler under ASan and UBSan, and offer the fuzzers" OFF)

include(cmake/llvm.cmake)
add_subdirectory(compiler)
include(cmake/library.cmake)
foreach(folder runtime runtime/regex runtime/repl tests/unit)
  add_subdirectory(${folder})
endforeach()
if(APUS_SANITISE)
  add_subdirectory(tests/fuzz)
endif()
include(cmake/install.cmake)
