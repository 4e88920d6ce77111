# What users' programs link. It is optimised in every build, and needs only libc and libm.
set(flags -O2 -DNDEBUG -fPIE -fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-stack-protector
          -fno-strict-aliasing -fno-math-errno -fvisibility=hidden -ftls-model=local-exec
          -ffunction-sections -fdata-sections -Wall -Wextra -Wno-missing-field-initializers)

# A whole archive, unlike the compiler's thin ones, since it is installed.
set(CMAKE_CXX_ARCHIVE_CREATE "<CMAKE_AR> qcD <TARGET> <OBJECTS>")
file(GLOB sources CONFIGURE_DEPENDS *.cpp tasks/*.cpp text/*.cpp)
add_library(apus_runtime STATIC ${sources})
target_compile_options(apus_runtime PRIVATE ${flags} -fvisibility=default)
target_include_directories(apus_runtime PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
set_target_properties(apus_runtime PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${APUS_LIBRARY_DIR})
include(text/text.cmake)

# The fast paths again, as bitcode that `-O` inlines.
set(bitcode ${APUS_LIBRARY_DIR}/fast_paths.bc)
add_custom_command(OUTPUT ${bitcode} DEPENDS fast_paths.cpp DEPFILE fast_paths.d
                   COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 ${flags} -DAPUS_FOR_INLINING -fno-ident -emit-llvm -MD -MF fast_paths.d
                           -I ${CMAKE_CURRENT_SOURCE_DIR} -c ${CMAKE_CURRENT_SOURCE_DIR}/fast_paths.cpp -o ${bitcode})
add_custom_target(apus_fast_paths ALL DEPENDS ${bitcode})
configure_file(gdb/apus_printers.py ${APUS_LIBRARY_DIR}/apus_printers.py COPYONLY)
add_dependencies(apus apus_runtime apus_fast_paths)
