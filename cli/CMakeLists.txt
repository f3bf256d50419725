file(GLOB sources CONFIGURE_DEPENDS *.cpp support/*.cpp)
file(STRINGS commands.h rows REGEX "^  ROW")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS commands.h)
string(REGEX MATCHALL "[a-z_]+" names "${rows}")
list(TRANSFORM names REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/commands/\\0.cpp")
list(APPEND sources ${names})
add_executable(latcrypt ${sources})
target_link_libraries(latcrypt PRIVATE latcrypt_workflows CLI11::CLI11 sodium Threads::Threads ZLIB::ZLIB
  OpenSSL::Crypto)
set_target_properties(latcrypt PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Loading the C++ runtime would take a sixth of the time that one small file does.
include(CheckLinkerFlag)
set(static_runtime -static-libstdc++ -static-libgcc)
check_linker_flag(CXX "${static_runtime}" LATCRYPT_STATIC_RUNTIME)
if(LATCRYPT_STATIC_RUNTIME AND NOT LATCRYPT_CHECKER)
  target_link_options(latcrypt PRIVATE ${static_runtime})
endif()
