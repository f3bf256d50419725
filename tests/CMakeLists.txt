find_package(GTest REQUIRED)
include(GoogleTest)

function(set_up_tests target)
  # Assertions are slow to optimize and gain nothing from it.
  target_compile_options(${target} PRIVATE $<IF:$<BOOL:${LATCRYPT_CHECKER}>,-O0,-O1>)
  compile_folders_as_units(${target})
  gtest_discover_tests(${target} NO_PRETTY_VALUES)
endfunction()

# Under the sanitizers, optimizing these takes longer than it saves in any test.
if(LATCRYPT_CHECKER STREQUAL "sanitizers" AND NOT LATCRYPT_COVERAGE_FOR_FUZZER)
  foreach(target latcrypt latcrypt_parse latcrypt_workflows latcrypt_lab latcrypt_checks make-dump
      test_certificate)
    target_compile_options(${target} PRIVATE -O0)
  endforeach()
  set(schemes ${PROJECT_SOURCE_DIR}/lab/polymul/schemes)
  set_property(SOURCE ${schemes}/substitution.cpp ${schemes}/vector_runner.cpp
    TARGET_DIRECTORY latcrypt_polymul PROPERTY COMPILE_OPTIONS -O0)
endif()

add_subdirectory(core)
add_subdirectory(formats)
add_subdirectory(fuzz)
add_subdirectory(tools)
add_subdirectory(workflows)

# A third of these files' time would go to the standard headers. The ordinary build reads them anew
# for each file, and so finds a missing include.
if(LATCRYPT_CHECKER STREQUAL "sanitizers")
  foreach(target latcrypt_core core_tests)
    target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <cmath> <filesystem> <functional>
      <future> <map> <memory> <mutex> <optional> <set> <span> <sstream> <string> <thread> <variant> <vector>
      "$<$<STREQUAL:${CMAKE_SYSTEM_PROCESSOR},x86_64>:<immintrin.h$<ANGLE-R>>")
  endforeach()
endif()

# The optimized libraries go first, so that the linker takes their copy of each shared template.
if(LATCRYPT_CHECKER STREQUAL "sanitizers")
  foreach(target latcrypt make-dump formats_tests mutation_tests workflow_tests)
    target_link_options(${target} PRIVATE
      "LINKER:--whole-archive,$<TARGET_FILE:latcrypt_core>,$<TARGET_FILE:latcrypt_formats>,--no-whole-archive")
  endforeach()
endif()
