# The process in which `apus repl` runs code: the whole runtime, exported to the entries that it loads.
add_executable(repl-host host.cpp)
target_compile_options(repl-host PRIVATE -O2 -fPIE -fno-exceptions -Wall -Wextra)
target_link_libraries(repl-host PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,apus_runtime>)
target_link_options(repl-host PRIVATE -fuse-ld=lld -pie -nostartfiles -rdynamic -nostdlib++
                    LINKER:--as-needed,--wrap=pthread_create)
set_target_properties(repl-host PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${APUS_LIBRARY_DIR})
