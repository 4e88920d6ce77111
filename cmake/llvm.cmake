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
  target_link_libraries(apus_llvm INTERFACE ${libraries} Polly PollyISL
                        :libedit.a :libtinfo.a :libbsd.a :libmd.a)
  target_link_options(apus_llvm INTERFACE -static-libstdc++ -static-libgcc)
endif()
