# Defines apus_llvm, the target that carries LLVM's and lld's headers and libraries, and
# LLVM_TOOLS_DIR, where clang, opt and the like are.

option(APUS_SHARED_LLVM "Use the shared libLLVM: quicker to link, slower to start" OFF)

find_program(LLVM_CONFIG llvm-config-22 REQUIRED)
function(ask_llvm_config result)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE answer
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(answer UNIX_COMMAND "${answer}")
  set(${result} ${answer} PARENT_SCOPE)
endfunction()

if(NOT LLVM_PREFIX)
  ask_llvm_config(prefix --prefix)
  set(LLVM_PREFIX ${prefix} CACHE PATH "Where LLVM is installed")
endif()
set(LLVM_TOOLS_DIR ${LLVM_PREFIX}/bin)

add_library(apus_llvm INTERFACE)
target_include_directories(apus_llvm SYSTEM INTERFACE ${LLVM_PREFIX}/include)
target_link_directories(apus_llvm INTERFACE ${LLVM_PREFIX}/lib)
target_link_libraries(apus_llvm INTERFACE lldELF lldCommon :libz.a :libzstd.a)
target_link_options(apus_llvm INTERFACE -fuse-ld=lld -no-pie LINKER:--gc-sections,--as-needed)

if(APUS_SHARED_LLVM)
  target_link_libraries(apus_llvm INTERFACE LLVM-22)
else()
  ask_llvm_config(libraries --link-static --libs x86 aarch64 lto dtlto option passes lineeditor bitreader)
  list(FILTER libraries EXCLUDE REGEX Polly)
  target_link_libraries(apus_llvm INTERFACE ${libraries} :libedit.a :libtinfo.a :libbsd.a :libmd.a)

  # For link-time optimisation, which Apus never asks of it, lld registers every target and names Polly.
  # Each would add to the size and to every start-up, so they become one function that does nothing.
  ask_llvm_config(targets --targets-built)
  list(REMOVE_ITEM targets X86 AArch64)
  set(left_out _Z18getPollyPluginInfov)
  foreach(part Target TargetInfo TargetMC AsmPrinter AsmParser)
    list(TRANSFORM targets REPLACE ".+" "LLVMInitialize\\0${part}" OUTPUT_VARIABLE functions)
    list(APPEND left_out ${functions})
  endforeach()
  list(TRANSFORM left_out REPLACE ".+" "PROVIDE(\\0 = apus_leftOut)")
  file(CONFIGURE OUTPUT left_out.ld CONTENT "${left_out};\n")
  add_library(apus_left_out STATIC ${CMAKE_CURRENT_LIST_DIR}/left_out.cpp)
  target_link_libraries(apus_llvm INTERFACE apus_left_out ${PROJECT_BINARY_DIR}/left_out.ld)
  target_link_options(apus_llvm INTERFACE LINKER:--undefined=apus_leftOut)
  target_link_options(apus_llvm INTERFACE -static-libstdc++ -static-libgcc)
endif()
