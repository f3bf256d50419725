add_library(test_certificate STATIC test_certificate.cpp)
target_link_libraries(test_certificate PUBLIC latcrypt_workflows)

add_executable(make-dump authorities.cpp make_dump.cpp)
compile_folders_as_units(make-dump)
target_link_libraries(make-dump PRIVATE test_certificate)
set_target_properties(make-dump PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(service-load service_load.cpp)
target_link_libraries(service-load PRIVATE latcrypt_workflows)
set_target_properties(service-load PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# A peer for scripts/benchmark, if it is installed.
find_library(NTRU_LIBRARY ntru)
find_path(NTRU_INCLUDE_DIR libntru/ntru.h)
if(NTRU_LIBRARY AND NTRU_INCLUDE_DIR)
  add_executable(time-libntru time_libntru.cpp)
  target_include_directories(time-libntru SYSTEM PRIVATE ${NTRU_INCLUDE_DIR})
  target_link_libraries(time-libntru PRIVATE ${NTRU_LIBRARY})
  # Debian builds it without product form, which changes its structures but not its headers.
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_LIBRARIES ${NTRU_LIBRARY})
  check_cxx_source_compiles("extern \"C\" char EES401EP2; int main() { return EES401EP2; }"
    NTRU_HAS_PRODUCT_FORM)
  if(NOT NTRU_HAS_PRODUCT_FORM)
    target_compile_definitions(time-libntru PRIVATE NTRU_AVOID_HAMMING_WT_PATENT)
  endif()
  set_target_properties(time-libntru PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
