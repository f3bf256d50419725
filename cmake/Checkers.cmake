# Builds for a checking tool, as scripts/constant-time, scripts/sanitize and scripts/fuzz make them.
set(LATCRYPT_CHECKER "" CACHE STRING "Build for a checking tool: valgrind or sanitizers")
option(LATCRYPT_COVERAGE_FOR_FUZZER "Beside the sanitizers, guide libFuzzer" OFF)
if(LATCRYPT_CHECKER STREQUAL "valgrind")
  add_compile_definitions(LATCRYPT_VALGRIND)
  add_compile_options(-g1 -gdwarf-4 "SHELL:-include ${PROJECT_SOURCE_DIR}/tests/secrets/divisions.h")
elseif(LATCRYPT_CHECKER STREQUAL "sanitizers")
  add_compile_definitions(LATCRYPT_SANITIZERS LATCRYPT_COMPACT_CODE _GLIBCXX_ASSERTIONS)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-inline-functions
    -fno-unroll-loops)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    add_compile_options(-march=x86-64-v3)
  endif()
  add_link_options(-fsanitize=address,undefined)
  # Each check's record points to its file's name, and every start would relocate them all.
  set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
  add_compile_options(-fno-pie)
  add_link_options(-no-pie)
elseif(LATCRYPT_CHECKER)
  message(FATAL_ERROR "LATCRYPT_CHECKER: found ${LATCRYPT_CHECKER}, wanted valgrind or sanitizers")
endif()
if(LATCRYPT_CHECKER)
  add_compile_definitions(LATCRYPT_CHECKED_HEAP)
endif()

# marked-secrets needs no more than the families that it checks. Every other program needs them all.
if(LATCRYPT_CHECKED_FAMILIES AND NOT LATCRYPT_CHECKER STREQUAL "valgrind")
  message(FATAL_ERROR "LATCRYPT_CHECKED_FAMILIES is only for LATCRYPT_CHECKER=valgrind")
endif()
