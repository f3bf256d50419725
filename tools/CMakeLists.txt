add_executable(make-dump make_dump.cpp test_certificate.cpp ../cli/run/pipeline.cpp)
target_link_libraries(make-dump PRIVATE latcrypt_formats Threads::Threads)
set_target_properties(make-dump PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
