# Enables CUDA if there is an nvcc that can build the kernels, and sets LATCRYPT_HAS_CUDA.
set(LATCRYPT_HAS_CUDA OFF)

if(NOT DEFINED LATCRYPT_CUDA)
  set(LATCRYPT_CUDA AUTO CACHE STRING "Build the GPU back end: ON, OFF, or AUTO for where nvcc can")
endif()
string(TOUPPER "${LATCRYPT_CUDA}" wanted)
if(NOT wanted)
  message(STATUS "latcrypt: building without the GPU back end")
  return()
elseif(NOT wanted MATCHES "^(AUTO|ON|YES|Y|TRUE|1)$")
  message(FATAL_ERROR "LATCRYPT_CUDA: found ${LATCRYPT_CUDA}, wanted AUTO, ON or OFF")
endif()

function(do_without_cuda level reason)
  if(NOT wanted STREQUAL "AUTO")
    message(FATAL_ERROR "latcrypt: LATCRYPT_CUDA is ${LATCRYPT_CUDA}, but ${reason}")
  endif()
  message(${level} "latcrypt: building without the GPU back end, since ${reason}")
endfunction()

# Nothing is cached until it has worked, so that the next run heeds another CUDACXX or card.
if(CMAKE_CUDA_COMPILER)
  set(nvcc "${CMAKE_CUDA_COMPILER}")
elseif(NOT "$ENV{CUDACXX}" STREQUAL "")
  set(nvcc "$ENV{CUDACXX}")
else()
  find_program(nvcc_found nvcc HINTS ENV CUDA_PATH PATH_SUFFIXES bin PATHS /usr/local/cuda NO_CACHE)
  if(NOT nvcc_found)
    do_without_cuda(STATUS "nvcc was not found. CUDACXX can name it.")
    return()
  endif()
  set(nvcc "${nvcc_found}")
endif()

# One architecture, with its PTX for later cards: that of the card present, else the H100's.
if(CMAKE_CUDA_ARCHITECTURES)
  set(architectures "${CMAKE_CUDA_ARCHITECTURES}")
elseif(NOT "$ENV{CUDAARCHS}" STREQUAL "")
  set(architectures "$ENV{CUDAARCHS}")
else()
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
    OUTPUT_VARIABLE capability ERROR_QUIET)
  set(architectures 90)
  if(capability MATCHES "^([0-9]+)\\.([0-9])")
    if("${CMAKE_MATCH_1}${CMAKE_MATCH_2}" GREATER_EQUAL 75)
      set(architectures ${CMAKE_MATCH_1}${CMAKE_MATCH_2})
    endif()
  endif()
endif()

# A failure of enable_language cannot be caught, so a small project tries it first, in a process of
# its own and with this build's settings.
if(NOT LATCRYPT_NVCC_WORKS)
  set(trial ${PROJECT_BINARY_DIR}/cuda_trial)
  set(settings "set(CMAKE_CUDA_ARCHITECTURES [[${architectures}]] CACHE STRING \"\")\n")
  if(nvcc_found)
    string(APPEND settings "set(CMAKE_CUDA_COMPILER [[${nvcc_found}]] CACHE STRING \"\")\n")
  endif()
  foreach(name CMAKE_MAKE_PROGRAM CMAKE_TOOLCHAIN_FILE CMAKE_PREFIX_PATH CMAKE_CXX_COMPILER
      CMAKE_CUDA_COMPILER CMAKE_CUDA_HOST_COMPILER CMAKE_CUDA_FLAGS CUDAToolkit_ROOT)
    if(${name})
      string(APPEND settings "set(${name} [[${${name}}]] CACHE STRING \"\")\n")
    endif()
  endforeach()
  file(REMOVE_RECURSE ${trial})
  file(WRITE ${trial}/settings.cmake "${settings}")
  execute_process(COMMAND ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/cuda_trial -B ${trial}
      -G ${CMAKE_GENERATOR} -C ${trial}/settings.cmake
    RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(NOT failed)
    execute_process(COMMAND ${CMAKE_COMMAND} --build ${trial}
      RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
  endif()
  if(failed)
    file(WRITE ${trial}/log "${log}")
    # The compiler's own complaint if it made one, else CMake's. CMake folds long lines.
    string(REGEX REPLACE "\n  ([^ \n])" " \\1" log "${log}")
    if(NOT log MATCHES "(error: |nvcc fatal *: )([^\n]*)")
      string(REGEX MATCH "(CMake Error at [^ ]* \\([a-z_]*\\): )([^\n]*)" match "${log}")
    endif()
    do_without_cuda(WARNING "${nvcc} cannot build it for architecture ${architectures}:
  ${CMAKE_MATCH_2}
All of its output is in ${trial}/log. CUDACXX names another nvcc, CUDAHOSTCXX another host \
compiler, and CUDAARCHS another architecture.")
    return()
  endif()
  set(LATCRYPT_NVCC_WORKS ON CACHE INTERNAL "")
endif()

if(nvcc_found)
  set(CMAKE_CUDA_COMPILER "${nvcc_found}" CACHE FILEPATH "CUDA compiler" FORCE)
endif()
if(NOT CMAKE_CUDA_ARCHITECTURES)
  set(CMAKE_CUDA_ARCHITECTURES "${architectures}" CACHE STRING "GPU architectures" FORCE)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/EnableCuda.cmake)
set(LATCRYPT_HAS_CUDA ON)
