file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(workflow_tests ${sources})
target_link_libraries(workflow_tests PRIVATE latcrypt_workflows GTest::gtest_main)
set_up_tests(workflow_tests)
