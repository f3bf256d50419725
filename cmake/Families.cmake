# Reads core/families.cmake into three lists of names: `families`, `listed_families`, which have
# algorithms, and `staged_families`, which have stages for each back end to run.
set(families)
set(listed_families)
set(staged_families)

macro(family name)
  if(NOT LATCRYPT_CHECKED_FAMILIES OR "${name}" IN_LIST LATCRYPT_CHECKED_FAMILIES)
    list(APPEND families ${name})
    if(NOT "${ARGN}" STREQUAL "UNLISTED")
      list(APPEND listed_families ${name})
    endif()
    if(NOT "${ARGN}" STREQUAL "HYBRID")
      list(APPEND staged_families ${name})
    endif()
  endif()
endmacro()
include(${PROJECT_SOURCE_DIR}/core/families.cmake)

foreach(name ${LATCRYPT_CHECKED_FAMILIES})
  if(NOT name IN_LIST families)
    message(FATAL_ERROR "latcrypt: found the family ${name}, wanted one of core/families.cmake")
  endif()
endforeach()

# Sets `result` to a copy of `pattern` for each further argument, which takes the place of its %.
function(for_families result pattern)
  set(all)
  foreach(name ${ARGN})
    string(REPLACE % ${name} one "${pattern}")
    list(APPEND all "${one}")
  endforeach()
  set(${result} "${all}" PARENT_SCOPE)
endfunction()

# The same as the lines of a file, which the sources that `include_generated` names can include.
function(generate_for_families file pattern)
  for_families(lines "${pattern}" ${ARGN})
  list(JOIN lines "\n" text)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/generated/${file} CONTENT "${text}\n")
endfunction()

function(include_generated)
  set_property(SOURCE ${ARGN} APPEND PROPERTY INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR}/include)
endfunction()

generate_for_families(listed_families.inc "LC_FAMILY(%)" ${listed_families})
generate_for_families(staged_families.inc "LC_FAMILY(%)" ${staged_families})
