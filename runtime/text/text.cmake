# Adds the Unicode tables, made from Debian's unicode-data, and Dragonbox's headers to the runtime.
set(tables ${CMAKE_CURRENT_BINARY_DIR}/unicode_tables.cpp)
add_custom_command(OUTPUT ${tables} DEPENDS ${CMAKE_CURRENT_LIST_DIR}/unicode_tables.py
                   COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/unicode_tables.py /usr/share/unicode ${tables})
target_sources(apus_runtime PRIVATE ${tables})
find_package(dragonbox REQUIRED)
target_link_libraries(apus_runtime PRIVATE dragonbox::dragonbox)
