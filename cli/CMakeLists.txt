file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/support/parse[.]cpp$")

# CLI11 takes long to compile, and runs once. As an archive it is linked last, so that latcrypt-tsan
# keeps its own, instrumented copies of the templates that both use.
add_library(latcrypt_parse STATIC support/parse.cpp)
target_link_libraries(latcrypt_parse PRIVATE latcrypt_workflows CLI11::CLI11)
target_compile_options(latcrypt_parse PRIVATE -O1)

add_executable(latcrypt ${sources})
target_link_libraries(latcrypt PRIVATE latcrypt_parse latcrypt_lab)
compile_folders_as_units(latcrypt)
set_target_properties(latcrypt PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Loading the C++ runtime would take a sixth of the time that one small file does.
include(CheckLinkerFlag)
set(static_runtime -static-libstdc++ -static-libgcc)
check_linker_flag(CXX "${static_runtime}" LATCRYPT_STATIC_RUNTIME)
if(LATCRYPT_STATIC_RUNTIME AND NOT LATCRYPT_CHECKER)
  target_link_options(latcrypt PRIVATE ${static_runtime})
endif()
