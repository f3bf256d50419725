add_executable(core_tests
  arithmetic_test.cpp
  device_test.cpp
  engine_test.cpp
  sponge_test.cpp
  twins_test.cpp
  ../sim/fake_gpu.cpp
  ../sim/kernels.cpp
  ../sim/warp.cpp)
target_link_libraries(core_tests PRIVATE latcrypt_core highway GTest::gtest_main)
# Assertions are slow to optimize and gain nothing from it.
target_compile_options(core_tests PRIVATE -O1)
gtest_discover_tests(core_tests)
