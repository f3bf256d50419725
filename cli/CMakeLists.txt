file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(latcrypt ${sources})
target_link_libraries(latcrypt PRIVATE latcrypt_lab CLI11::CLI11 sodium Threads::Threads ZLIB::ZLIB
  OpenSSL::Crypto)
set_target_properties(latcrypt PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Loading the C++ runtime would take a sixth of the time that one small file does.
include(CheckLinkerFlag)
set(static_runtime -static-libstdc++ -static-libgcc)
check_linker_flag(CXX "${static_runtime}" LATCRYPT_STATIC_RUNTIME)
if(LATCRYPT_STATIC_RUNTIME AND NOT LATCRYPT_CHECKER)
  target_link_options(latcrypt PRIVATE ${static_runtime})
endif()
