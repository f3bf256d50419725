# Enables CUDA if nvcc is there, and sets LATCRYPT_HAS_CUDA.
set(LATCRYPT_HAS_CUDA OFF)
if(LATCRYPT_CUDA)
  find_program(CMAKE_CUDA_COMPILER nvcc HINTS ENV CUDA_PATH PATH_SUFFIXES bin PATHS /usr/local/cuda)
endif()
if(NOT LATCRYPT_CUDA OR NOT CMAKE_CUDA_COMPILER)
  message(STATUS "latcrypt: building without the GPU back end")
  return()
endif()

# One architecture, with its PTX for later cards: that of the card present, else the H100's.
if(NOT CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
    OUTPUT_VARIABLE capability ERROR_QUIET)
  set(architecture 90)
  if(capability MATCHES "^([0-9]+)\\.([0-9])")
    if("${CMAKE_MATCH_1}${CMAKE_MATCH_2}" GREATER_EQUAL 75)
      set(architecture ${CMAKE_MATCH_1}${CMAKE_MATCH_2})
    endif()
  endif()
  set(CMAKE_CUDA_ARCHITECTURES ${architecture} CACHE STRING "GPU architectures")
endif()

enable_language(CUDA)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12)
  message(WARNING "latcrypt: nvcc ${CMAKE_CUDA_COMPILER_VERSION} lacks C++20, so there will be no "
    "GPU back end. Install CUDA 13 for one.")
  return()
endif()
find_package(CUDAToolkit REQUIRED)
set(LATCRYPT_HAS_CUDA ON)

# CMake learnt nvcc's flag for C++20 in 3.25.2.
if(NOT CMAKE_CUDA20_STANDARD_COMPILE_OPTION)
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
endif()
