file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(formats_tests ${sources})
target_link_libraries(formats_tests PRIVATE test_certificate GTest::gtest_main)
set_up_tests(formats_tests)
