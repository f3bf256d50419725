# Highway's library is needed only by its assertions, in debugging builds: see primitives/cpu.cpp.
find_path(HWY_INCLUDE_DIR hwy/highway.h REQUIRED)
# Its version moved from one of these headers to the other.
foreach(header base.h highway.h)
  file(STRINGS ${HWY_INCLUDE_DIR}/hwy/${header} lines REGEX "^#define HWY_(MAJOR|MINOR|PATCH) ")
  if(lines MATCHES "MAJOR ([0-9]+).*MINOR ([0-9]+).*PATCH ([0-9]+)")
    set(highway_version ${CMAKE_MATCH_1}.${CMAKE_MATCH_2}.${CMAKE_MATCH_3})
  endif()
endforeach()
need_version(Highway "${highway_version}" 1.0.3 "Name a newer one's headers with -DHWY_INCLUDE_DIR.")
# Highway 1.3 asks for the feature evex512, which clang 22 no longer knows.
if(LATCRYPT_AVX512 AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 AND highway_version MATCHES "^1[.]3[.]"
    AND CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
  message(FATAL_ERROR "latcrypt: Highway ${highway_version} has no AVX-512 with clang 22 or later. "
    "Use Highway 1.4, GCC, or -DLATCRYPT_AVX512=OFF.")
endif()
add_library(highway INTERFACE)
target_include_directories(highway SYSTEM INTERFACE ${HWY_INCLUDE_DIR})
find_library(HWY_LIBRARY hwy REQUIRED)
target_link_libraries(highway INTERFACE ${HWY_LIBRARY})
set(unwanted HWY_SSSE3|HWY_SSE4)
if(NOT LATCRYPT_AVX512)
  string(APPEND unwanted |HWY_AVX3|HWY_AVX3_DL)
endif()
# Later versions would also parse each file for every target above AVX3, whose bits lie below its.
if(highway_version VERSION_GREATER 1.0.3)
  string(APPEND unwanted "|(HWY_AVX3-1)")
endif()
target_compile_definitions(highway INTERFACE
  HWY_COMPILE_ALL_ATTAINABLE "HWY_DISABLED_TARGETS=(${unwanted})")

for_families(patterns schemes/%/*.cpp ${families})
file(GLOB family_sources CONFIGURE_DEPENDS ${patterns})
for_families(vector_sources simd/%.cpp ${staged_families})
add_library(latcrypt_core STATIC
  batch/chunk.cpp
  batch/cores.cpp
  batch/dispatcher.cpp
  batch/engine.cpp
  batch/fallbacks.cpp
  batch/forecast.cpp
  batch/fork.cpp
  batch/gpu_pool.cpp
  batch/hasher.cpp
  batch/host.cpp
  batch/keys.cpp
  batch/pinned_pool.cpp
  batch/registry.cpp
  batch/request.cpp
  batch/slot.cpp
  batch/thread_pool.cpp
  primitives/aes.cpp
  primitives/cpu.cpp
  primitives/keccak_stream.cpp
  primitives/kt256.cpp
  primitives/prehash.cpp
  primitives/secret.cpp
  primitives/sponge.cpp
  primitives/turboshake.cpp
  primitives/turboshake_loops.cpp
  ring/wide_tables.cpp
  schemes/composite/combinations.cpp
  ${family_sources}
  ${vector_sources}
  simd/families.cpp
  simd/sha512.cpp
  simd/sort.cpp
  simd/toeplitz.cpp)
if(classical IN_LIST families)
  target_sources(latcrypt_core PRIVATE batch/classical.cpp)
endif()
# A scheme's file is large enough alone, unless its code is compact.
file(GLOB engine batch/*.cpp)
list(FILTER engine EXCLUDE REGEX "/no_gpu[.]cpp$")
if(whole_layers)
  compile_folders_as_units(latcrypt_core)
else()
  compile_folders_as_units(latcrypt_core ${engine})
endif()
include_generated(batch/registry.cpp simd/families.cpp)
set_source_files_properties(batch/registry.cpp PROPERTIES
  COMPILE_DEFINITIONS LATCRYPT_VERSION="${PROJECT_VERSION}")
set_property(SOURCE simd/classical.cpp PROPERTY COMPILE_DEFINITIONS LATCRYPT_AVX512=$<BOOL:${LATCRYPT_AVX512}>)
# A file's own options come last, so no option that a parent project adds to the target undoes this.
set_property(SOURCE schemes/falcon/family.cpp simd/falcon.cpp PROPERTY COMPILE_OPTIONS -ffp-contract=off)
# With NEON, GCC 12 takes a zeroed vector that is then set lane by lane for an uninitialized one.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set_property(SOURCE simd/falcon.cpp APPEND PROPERTY COMPILE_OPTIONS -Wno-maybe-uninitialized)
endif()
target_include_directories(latcrypt_core PUBLIC include)
target_compile_features(latcrypt_core PUBLIC cxx_std_20)
target_link_libraries(latcrypt_core PUBLIC sodium OpenSSL::Crypto Threads::Threads PRIVATE highway)

if(NOT LATCRYPT_HAS_CUDA)
  target_sources(latcrypt_core PRIVATE batch/no_gpu.cpp)
endif()
