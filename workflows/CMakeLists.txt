file(GLOB sources CONFIGURE_DEPENDS
  age/*.cpp
  certs/*.cpp
  files/*.cpp
  io/*.cpp
  jobs/*.cpp
  keys/*.cpp
  manifest/*.cpp
  pipeline/*.cpp
  walk/*.cpp)
add_library(latcrypt_workflows STATIC ${sources})
target_include_directories(latcrypt_workflows PUBLIC include)
target_link_libraries(latcrypt_workflows PUBLIC latcrypt_formats PRIVATE sodium ZLIB::ZLIB)
