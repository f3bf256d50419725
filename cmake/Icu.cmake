# The target `icu`. ICU's shared code would load the C++ runtime, and add 1 ms to the 3.5 that one
# small file takes, so a program takes the archive where there is one. A shared library takes the
# shared code. The 30 MB of data cost nothing to map, and stay shared for both.
find_package(ICU REQUIRED COMPONENTS uc data)
add_library(icu INTERFACE)
cmake_path(REPLACE_FILENAME ICU_UC_LIBRARY libicuuc.a OUTPUT_VARIABLE icu_archive)
if(LATCRYPT_STATIC_ICU AND EXISTS ${icu_archive})
  target_include_directories(icu SYSTEM INTERFACE ${ICU_INCLUDE_DIRS})
  target_link_libraries(icu INTERFACE
    $<IF:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>,${icu_archive},ICU::uc> ICU::data)
else()
  target_link_libraries(icu INTERFACE ICU::uc ICU::data)
endif()
