file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(latcrypt ${sources})
target_link_libraries(latcrypt PRIVATE latcrypt_formats CLI11::CLI11 sodium Threads::Threads ZLIB::ZLIB)
set_target_properties(latcrypt PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
