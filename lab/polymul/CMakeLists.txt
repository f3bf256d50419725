# The multiplication methods, on every back end.
add_library(latcrypt_polymul STATIC
  choice.cpp
  costs.cpp
  cycles.cpp
  devices.cpp
  fourier.cpp
  measure.cpp
  named_rings.cpp
  plan.cpp
  schemes/substitution.cpp
  schemes/vector_runner.cpp
  simd/runner.cpp)
target_link_libraries(latcrypt_polymul PUBLIC latcrypt_core PRIVATE highway)
compile_folders_as_units(latcrypt_polymul)

if(LATCRYPT_HAS_CUDA)
  # Compiled as the schemes' kernels are. Only cuFFT's header is needed: see cuda/cufft.h.
  add_library(latcrypt_polymul_cuda OBJECT cuda/cufft.cpp cuda/kernels.cu cuda/schemes.cu)
  set_target_properties(latcrypt_polymul_cuda PROPERTIES CUDA_STANDARD 20 CUDA_RUNTIME_LIBRARY None)
  target_include_directories(latcrypt_polymul_cuda PRIVATE ${PROJECT_SOURCE_DIR}/core/include)
  target_include_directories(latcrypt_polymul_cuda SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
  target_compile_options(latcrypt_polymul_cuda PRIVATE $<TARGET_PROPERTY:latcrypt_cuda,COMPILE_OPTIONS>)
  target_sources(latcrypt_polymul PRIVATE $<TARGET_OBJECTS:latcrypt_polymul_cuda>)
else()
  target_sources(latcrypt_polymul PRIVATE no_cuda.cpp)
endif()
