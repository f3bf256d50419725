file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(latcrypt_formats STATIC ${sources})
target_link_libraries(latcrypt_formats
  PUBLIC latcrypt_core
  PRIVATE sodium OpenSSL::Crypto highway icu nlohmann_json::nlohmann_json)
compile_folders_as_units(latcrypt_formats)
inline_as_in_small_files(latcrypt_formats)
