add_library(parsers STATIC parsers.cpp samples.cpp ../../lab/tools/test_certificate.cpp)
target_link_libraries(parsers PUBLIC latcrypt_formats)
target_compile_options(parsers PUBLIC -O1)

add_executable(mutation_tests mutation_test.cpp)
target_link_libraries(mutation_tests PRIVATE parsers GTest::gtest_main)
gtest_discover_tests(mutation_tests NO_PRETTY_VALUES)

# Any compiler checks its source, but only clang has libFuzzer.
add_library(fuzz_main OBJECT main.cpp)
target_link_libraries(fuzz_main PUBLIC parsers)
if(LATCRYPT_CHECKER STREQUAL "sanitizers" AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  target_compile_options(latcrypt_formats PRIVATE -fsanitize=fuzzer-no-link)
  target_compile_options(parsers PRIVATE -fsanitize=fuzzer-no-link)
  add_executable(fuzz)
  target_link_libraries(fuzz PRIVATE fuzz_main)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
