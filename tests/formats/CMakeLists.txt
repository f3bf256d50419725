add_executable(formats_tests age_test.cpp encodings_test.cpp files_test.cpp)
target_link_libraries(formats_tests PRIVATE latcrypt_formats GTest::gtest_main)
gtest_discover_tests(formats_tests)

add_executable(certificate_tests dump_test.cpp x509_test.cpp ../../lab/tools/test_certificate.cpp)
target_link_libraries(certificate_tests PRIVATE latcrypt_formats GTest::gtest_main)
gtest_discover_tests(certificate_tests)
