# One library a folder. Each may use only those before it.
set(layers base syntax types sema sil silgen check mono opt codegen pipeline tools driver)

set(APUS_COMPILER_FLAGS "" CACHE STRING "More flags for compiling the compiler (not the runtime)")
set(APUS_LINKER_FLAGS "" CACHE STRING "More flags for linking the compiler")

add_library(apus_options INTERFACE)
target_include_directories(apus_options INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(apus_options INTERFACE
  -fno-exceptions -fno-rtti -fno-pie
  -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers ${APUS_COMPILER_FLAGS})
target_link_options(apus_options INTERFACE ${APUS_LINKER_FLAGS})
target_link_libraries(apus_options INTERFACE apus_llvm)

if(APUS_SANITISE)
  # The counters are libFuzzer's guide. Elsewhere they cost an increment each, so one build serves both.
  target_compile_options(apus_options INTERFACE -O1 -UNDEBUG -gline-tables-only -fsanitize=address,undefined
                         -fno-sanitize-recover=all -fsanitize-coverage=inline-8bit-counters,pc-table)
  target_link_options(apus_options INTERFACE -fsanitize=address,undefined)
endif()

# Every file shares one precompiled header. Without a timestamp in it, ccache can reuse it.
add_library(apus_header OBJECT ${PROJECT_SOURCE_DIR}/cmake/empty.cpp)
target_link_libraries(apus_header PRIVATE apus_options)
target_precompile_headers(apus_header PRIVATE base/llvm.h)
target_compile_options(apus_header PRIVATE "SHELL:-Xclang -fno-pch-timestamp")

set(below apus_options)
foreach(layer ${layers})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/driver/main\\.cpp$")
  if(NOT sources)
    continue()
  endif()
  add_library(apus_${layer} STATIC ${sources})
  target_link_libraries(apus_${layer} PUBLIC ${below})
  target_precompile_headers(apus_${layer} REUSE_FROM apus_header)
  set(below apus_${layer})
endforeach()

add_library(apus_compiler ALIAS ${below})

add_executable(apus driver/main.cpp)
target_link_libraries(apus PRIVATE apus_compiler)
target_precompile_headers(apus REUSE_FROM apus_header)
set_source_files_properties(driver/main.cpp PROPERTIES
                            COMPILE_DEFINITIONS APUS_VERSION="${PROJECT_VERSION}")
set_target_properties(apus PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp *.h *.def)
set(checker ${PROJECT_SOURCE_DIR}/cmake/check_layers.py)
add_custom_command(OUTPUT layers.checked DEPENDS ${files} ${checker}
                   COMMAND python3 ${checker} ${CMAKE_CURRENT_SOURCE_DIR} ${layers}
                   COMMAND touch layers.checked)
add_custom_target(layers ALL DEPENDS layers.checked)
