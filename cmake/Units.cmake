# A small file spends most of its time on the standard headers, in the compiler and in the linter.
# So the files of each folder are compiled as one unit, and their private names must differ.
option(LATCRYPT_UNITS "Compile the files of each folder together" ON)

# A checker is not built after each edit, so there a unit is a whole top folder, which
# instantiates each template once. The tests' folders stay apart: their order of includes matters.
set(whole_layers OFF)
if(LATCRYPT_CHECKER STREQUAL "sanitizers")
  set(whole_layers ON)
endif()

# For the sources of `target`, or only those that follow.
function(compile_folders_as_units target)
  set(sources ${ARGN})
  if(NOT sources)
    get_target_property(sources ${target} SOURCES)
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${LATCRYPT_UNITS} UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  foreach(source ${sources})
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    if(whole_layers AND NOT folder MATCHES "^tests/")
      string(REGEX REPLACE "/.*" "" folder ${folder})
    endif()
    string(REPLACE / _ folder ${folder})
    # Highway includes such a file again for each target, so it stays alone.
    file(STRINGS ${source} repeats REGEX "foreach_target[.]h")
    if(NOT repeats)
      # Only under this name does clang's analyzer follow the functions of included files.
      set_property(SOURCE ${source} PROPERTY UNITY_GROUP UnifiedSource_${folder})
    endif()
  endforeach()
endfunction()

# GCC stops inlining once a large unit has grown by 40%, which a small file never meets.
function(inline_as_in_small_files target)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=150>)
endfunction()
