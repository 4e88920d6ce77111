# Puts each library/<Module>/ beside the program, with its templates expanded.

set(library ${PROJECT_SOURCE_DIR}/library)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${library}
     ${library}/*/*.swift ${library}/*/*.swift.tmpl)

set(outputs)
foreach(source ${sources})
  string(REGEX REPLACE "\\.tmpl$" "" output ${APUS_LIBRARY_DIR}/${source})
  if(source MATCHES "\\.tmpl$")
    add_custom_command(OUTPUT ${output} DEPENDS ${library}/${source} ${library}/expand.py
                       COMMAND python3 ${library}/expand.py ${library}/${source} ${output})
  else()
    add_custom_command(OUTPUT ${output} DEPENDS ${library}/${source}
                       COMMAND cp ${library}/${source} ${output})
  endif()
  list(APPEND outputs ${output})
endforeach()
add_custom_target(library ALL DEPENDS ${outputs})

# A module is every file in its folder, so the copy of a deleted source must go too.
file(GLOB stale ${APUS_LIBRARY_DIR}/*/*.swift)
list(REMOVE_ITEM stale ${outputs} "")
if(stale)
  file(REMOVE ${stale})
endif()

# The instances that debug builds link rather than compile. An unoptimised compiler takes too long to make them.
if(CMAKE_BUILD_TYPE STREQUAL Release)
  set(objects)
  foreach(name prebuilt prebuilt_foundation)
    set(object ${APUS_LIBRARY_DIR}/${name}.o)
    add_custom_command(OUTPUT ${object} DEPENDS apus ${library}/${name}.swift ${outputs} ${objects}
                       COMMAND apus -prebuild-library -O -parse-as-library -c ${library}/${name}.swift -o ${object})
    list(APPEND objects ${object})
  endforeach()
  add_custom_target(prebuilt ALL DEPENDS ${objects})
  add_dependencies(prebuilt library apus_fast_paths)
endif()
