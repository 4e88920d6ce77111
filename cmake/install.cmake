# What `cmake --install` copies, and the tarball and .deb that `./dev package` makes of it.
# The program finds lib/apus from its own path, so the tree works wherever it is put.

include(GNUInstallDirs)

set(manual ${PROJECT_BINARY_DIR}/apus.1)
add_custom_command(OUTPUT ${manual} DEPENDS apus ${CMAKE_CURRENT_LIST_DIR}/write_manual.py
                   COMMAND python3 ${CMAKE_CURRENT_LIST_DIR}/write_manual.py $<TARGET_FILE:apus> ${manual})
add_custom_target(manual ALL DEPENDS ${manual})

install(TARGETS apus DESTINATION bin)
install(DIRECTORY ${APUS_LIBRARY_DIR} DESTINATION lib USE_SOURCE_PERMISSIONS)
install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES compiler/driver/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME apus)

set(documents ${CMAKE_INSTALL_DATADIR}/doc/apus)
install(FILES README.md LICENSE DESTINATION ${documents})
install(DIRECTORY docs examples DESTINATION ${documents})
# These are linked in, or made into tables, so their notices go with them.
foreach(package llvm-22-dev zlib1g-dev libzstd-dev libedit-dev libncurses-dev libbsd-dev libmd-dev
                libpcre2-dev libdragonbox-dev libfast-float-dev unicode-data)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES ${notice} DESTINATION ${documents}/notices RENAME ${package} OPTIONAL)
endforeach()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME apus)
set(CPACK_PACKAGE_FILE_NAME apus-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Swift compiler that sees the whole program")
set(CPACK_PACKAGE_DESCRIPTION "Compiles Swift files and packages into executables that need only libc and libm.")
set(CPACK_PACKAGE_CONTACT "The Apus project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.36)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "git, tzdata")
include(CPack)
