# The multiplication methods, on every back end.
add_library(latcrypt_polymul STATIC
  choice.cpp
  costs.cpp
  cycles.cpp
  devices.cpp
  fourier.cpp
  gpu_kernels.cpp
  measure.cpp
  named_rings.cpp
  plan.cpp
  simd/runner.cpp)
target_link_libraries(latcrypt_polymul PUBLIC latcrypt_core PRIVATE highway)

if(LATCRYPT_HAS_CUDA)
  # Stream::multiply still calls these methods from the core.
  target_link_libraries(latcrypt_core INTERFACE $<LINK_ONLY:latcrypt_polymul>)
endif()
