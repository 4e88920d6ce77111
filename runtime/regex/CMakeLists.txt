# Regular expressions run on PCRE2, which library/_PCRE calls. Programs that use them link this copy statically.
find_library(PCRE2_ARCHIVE libpcre2-8.a REQUIRED)
configure_file(${PCRE2_ARCHIVE} ${APUS_LIBRARY_DIR}/libpcre2-8.a COPYONLY)
