add_executable(marked-secrets main.cpp)
target_link_libraries(marked-secrets PRIVATE latcrypt_core)
set_target_properties(marked-secrets PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
