add_executable(core_tests
  arithmetic_test.cpp
  bound_test.cpp
  classical_edges_test.cpp
  classical_test.cpp
  cuda_context_test.cpp
  deterministic_test.cpp
  device_test.cpp
  engine_test.cpp
  exact_product.cpp
  falcon_sampler_test.cpp
  falcon_test.cpp
  float_environment_test.cpp
  fork_test.cpp
  kem_parts_test.cpp
  kem_test.cpp
  kt256_test.cpp
  libntru_test.cpp
  limits_test.cpp
  multiplier_test.cpp
  ntru_key_test.cpp
  ntruencrypt_test.cpp
  polymul_test.cpp
  real_test.cpp
  sampler_parts_test.cpp
  secret_memory_test.cpp
  service_test.cpp
  sponge_test.cpp
  substitution_test.cpp
  twins_test.cpp
  wide_ntt_test.cpp
  ../sim/fake_gpu.cpp
  ../sim/kernels.cpp
  ../sim/polymul.cpp
  ../sim/warp.cpp)
# Unlike the tests around them, these take far longer to run than to compile.
set_source_files_properties(exact_product.cpp ../sim/warp.cpp PROPERTIES
  COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
set_property(SOURCE ../sim/kernels.cpp APPEND PROPERTY COMPILE_DEFINITIONS LATCRYPT_COMPACT_CODE)
generate_for_families(family_runs.inc [[#include "core/schemes/%/run.h"]] ${staged_families})
include_generated(../sim/kernels.cpp)
find_library(NTRU_LIBRARY ntru REQUIRED)
target_link_libraries(core_tests PRIVATE latcrypt_checks latcrypt_polymul latcrypt_workflows highway GTest::gtest_main
  ${NTRU_LIBRARY} ${CMAKE_DL_LIBS})
# The library goes first, so that its optimized copy of each template is the one that is tested.
target_link_options(core_tests PRIVATE
  "LINKER:--whole-archive,$<TARGET_FILE:latcrypt_core>,$<TARGET_FILE:latcrypt_polymul>,--no-whole-archive")
set_up_tests(core_tests)

if(LATCRYPT_CHECKER)
  return()
endif()

# The example in the manual is a test.
set(manual ${PROJECT_SOURCE_DIR}/docs/library.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} page)
string(REGEX MATCH "```cpp\n([^`]*)```" example "${page}")
file(CONFIGURE OUTPUT library_example.cpp CONTENT "${CMAKE_MATCH_1}")
add_executable(library_example ${CMAKE_CURRENT_BINARY_DIR}/library_example.cpp)
target_link_libraries(library_example PRIVATE latcrypt_core)
add_test(NAME Library.TheManualsExampleSigns COMMAND library_example)
set_tests_properties(Library.TheManualsExampleSigns PROPERTIES PASS_REGULAR_EXPRESSION signed)

add_test(NAME Falcon.HostCodeHasNoFusedArithmetic
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/no_fused_arithmetic
    "$<FILTER:$<TARGET_OBJECTS:latcrypt_core>,INCLUDE,(falcon/family|simd/falcon)[.]cpp>"
  COMMAND_EXPAND_LISTS)

add_test(NAME Falcon.DoesNotCompileUnderFastMath
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/refuses_fast_math ${CMAKE_CXX_COMPILER} ${PROJECT_SOURCE_DIR})

if(LATCRYPT_HAS_CUDA)
  # nvcc leaves there the PTX from which it makes the kernels.
  set(kept ${CMAKE_CURRENT_BINARY_DIR}/falcon_ptx)
  file(MAKE_DIRECTORY ${kept})
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/cuda/kernels/falcon.cu TARGET_DIRECTORY latcrypt_cuda
    APPEND PROPERTY COMPILE_OPTIONS --save-temps --keep-dir=${kept})
  add_test(NAME Falcon.DeviceCodeHasNoFusedArithmetic
    COMMAND sh -c [["$0" *.ptx]] ${CMAKE_CURRENT_SOURCE_DIR}/no_fused_arithmetic WORKING_DIRECTORY ${kept})

  add_library(old_driver SHARED ../sim/old_driver.cpp)
  set_target_properties(old_driver PROPERTIES
    OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY old_driver.d)
  target_include_directories(old_driver SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  add_test(NAME Fallback.AnOldDriverCostsOneWarningIfThereIsACard
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/warns_of_an_old_driver
      $<TARGET_FILE:latcrypt> $<TARGET_FILE_DIR:old_driver>)
endif()
