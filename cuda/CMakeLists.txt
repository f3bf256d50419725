for_families(kernels kernels/%.cu ${staged_families})
add_library(latcrypt_cuda OBJECT
  ${kernels}
  kernels/probe.cu
  runtime/context.cpp
  runtime/device.cpp
  runtime/families.cpp
  runtime/queue.cpp)
include_generated(runtime/families.cpp)
set_target_properties(latcrypt_cuda PROPERTIES CUDA_STANDARD 20 CUDA_RUNTIME_LIBRARY None)
target_include_directories(latcrypt_cuda PRIVATE ${PROJECT_SOURCE_DIR}/core/include)
target_include_directories(latcrypt_cuda SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})

list(JOIN LATCRYPT_WARNINGS "," host_warnings)
set(nvcc_flags -Xcompiler=${host_warnings} -Xfatbin=-compress-all --fmad=false)
if(LATCRYPT_WERROR)
  list(APPEND nvcc_flags --Werror=all-warnings)
endif()
target_compile_options(latcrypt_cuda PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${nvcc_flags}>")

# The static runtime loads the driver on first use, so the binary also runs where there is none.
target_sources(latcrypt_core PRIVATE $<TARGET_OBJECTS:latcrypt_cuda>)
target_link_libraries(latcrypt_core PRIVATE CUDA::cudart_static ${CMAKE_DL_LIBS})
