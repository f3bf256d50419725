# The target `icu`. ICU's shared code would load the C++ runtime, and add 1 ms to every
# start, so a program takes the archives where there are some. It must take the data's
# too: the archived code would have the shared data, all 30 MB, copied at every start.
find_package(ICU REQUIRED COMPONENTS uc data)
add_library(icu INTERFACE)
cmake_path(REPLACE_FILENAME ICU_UC_LIBRARY libicuuc.a OUTPUT_VARIABLE icu_code)
cmake_path(REPLACE_FILENAME ICU_DATA_LIBRARY libicudata.a OUTPUT_VARIABLE icu_data)
if(LATCRYPT_STATIC_ICU AND EXISTS ${icu_code} AND EXISTS ${icu_data})
  set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
  target_include_directories(icu SYSTEM INTERFACE ${ICU_INCLUDE_DIRS})
  target_link_libraries(icu INTERFACE
    $<IF:${is_program},${icu_code},ICU::uc> $<IF:${is_program},${icu_data},ICU::data>)
else()
  target_link_libraries(icu INTERFACE ICU::uc ICU::data)
endif()
