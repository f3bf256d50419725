# Research and measurement. It may see the core's insides, and none of it is in the installed library.

# Known answers, the seeded workload and the benchmark.
file(GLOB sources CONFIGURE_DEPENDS checks/*.cpp)
add_library(latcrypt_checks STATIC ${sources})
target_link_libraries(latcrypt_checks PUBLIC latcrypt_core)
compile_folders_as_units(latcrypt_checks)

add_subdirectory(polymul)

# What reads and writes files, and the jobs of the commands.
file(GLOB sources CONFIGURE_DEPENDS jobs/*.cpp kat/*.cpp)
add_library(latcrypt_lab STATIC ${sources} polymul/polymul_line.cpp)
target_link_libraries(latcrypt_lab PUBLIC latcrypt_checks latcrypt_polymul latcrypt_workflows)
compile_folders_as_units(latcrypt_lab)

add_subdirectory(tools)
