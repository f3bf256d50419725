add_library(faults MODULE faults.cpp)
target_link_libraries(faults PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(faults PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The program, with all that threads share under ThreadSanitizer. A scheme sees only its own chunk.
set(patterns cli/*.cpp workflows/*.cpp lab/jobs/*.cpp core/batch/*.cpp core/primitives/secret.cpp
  formats/age/*.cpp)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
list(FILTER sources EXCLUDE REGEX "/(no_gpu|registry|support/parse)[.]cpp$")
add_executable(latcrypt-tsan EXCLUDE_FROM_ALL ${sources})
target_compile_options(latcrypt-tsan PRIVATE -O0 -g1 -fsanitize=thread)
# It cannot follow fences, so Asio must do with its locks.
target_compile_definitions(latcrypt-tsan PRIVATE ASIO_DISABLE_FENCED_BLOCK)
set(whole_layers ON)
compile_folders_as_units(latcrypt-tsan)
target_link_options(latcrypt-tsan PRIVATE -fsanitize=thread)
get_target_property(libraries latcrypt LINK_LIBRARIES)
target_link_libraries(latcrypt-tsan PRIVATE ${libraries})
set_target_properties(latcrypt-tsan PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} EXPORT_COMPILE_COMMANDS OFF)
