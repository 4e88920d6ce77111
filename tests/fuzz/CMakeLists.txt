# One libFuzzer program for each parser, and one for the type checker. `./dev fuzz` builds and runs them.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

function(add_fuzzer name)
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${name}.cpp ${ARGN})
  target_link_libraries(fuzz-${name} PRIVATE apus_compiler)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  target_precompile_headers(fuzz-${name} REUSE_FROM apus_header)
  add_dependencies(fuzz-${name} library)
endfunction()

add_fuzzer(demangler)
add_fuzzer(parser mutator.cpp)
add_fuzzer(checker mutator.cpp front_end.cpp)
add_fuzzer(sil mutator.cpp front_end.cpp)

# The JSON parser is Swift. Apus's IR has the whole program, library included, so clang can instrument all of it.
# libc comes before the runtime, whose own start-up code is not wanted.
set(json ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/fuzz-json)
file(GLOB parser_sources ${PROJECT_SOURCE_DIR}/library/Foundation/JSON*)
add_custom_command(OUTPUT ${json} DEPENDS apus apus_runtime library json.swift ${parser_sources}
                   COMMAND apus -O -parse-as-library -emit-bc ${CMAKE_CURRENT_SOURCE_DIR}/json.swift -o json.bc
                   COMMAND ${LLVM_TOOLS_DIR}/opt -passes=forceattrs -force-attribute=sanitize_address json.bc -o marked.bc
                   COMMAND ${CMAKE_CXX_COMPILER} -O1 -fsanitize=address,fuzzer -fuse-ld=lld -Wno-override-module
                           marked.bc -lc $<TARGET_FILE:apus_runtime> -o ${json})
add_custom_target(fuzz-json DEPENDS ${json})
