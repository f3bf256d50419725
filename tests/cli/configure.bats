#!/usr/bin/env bats
# What CMake accepts and refuses. Nothing of the project is compiled here.

load ../helpers

setup() {
  enter_scratch
  unset CUDACXX CUDAARCHS CUDAFLAGS CUDA_PATH CXXFLAGS LDFLAGS
  mkdir bin
  PATH=$PWD/bin:$PATH
}

# configure [OPTION...]: CMake's output, with the lines that it folded joined again.
configure() {
  local status=0
  cmake -S "${SOURCE:-$PROJECT}" -B made "$@" >log 2>&1 || status=$?
  tr -s ' \n' ' ' <log
  return "$status"
}

mentions() { [[ $output == *"$1"* ]] || same "$output" "... $1 ..."; }
has_kernels() { grep -q cuda/kernels/ made/compile_commands.json; }

builds_for_the_cpu() {
  mentions "CMake Warning"
  mentions "latcrypt: building without the GPU back end"
  grep -q no_gpu.cpp made/compile_commands.json && ! has_kernels
}

# program NAME SCRIPT
program() { printf '#!/usr/bin/env bash\n%s\n' "$2" >"bin/$1" && chmod +x "bin/$1"; }

# Sets real_nvcc to the one that the build found to work.
need_cuda() {
  real_nvcc=$(grep -m 1 -oP '"command": "\K\S+(?= .*cuda/kernels/)' "$BUILD/compile_commands.json") ||
    skip "the build has no GPU back end"
}

# wrap_nvcc NAME [OPTIONS]
wrap_nvcc() { program "$1" "exec $real_nvcc ${2-} \"\$@\""; }

@test "an nvcc that does not run costs a warning, and is an error only if CUDA was asked for" {
  program nvcc 'echo "nvcc fatal   : no licence to compile" >&2; exit 1'
  run -0 configure
  builds_for_the_cpu
  run -1 configure -DLATCRYPT_CUDA=ON
  mentions "LATCRYPT_CUDA is ON, but $PWD/bin/nvcc cannot build it"
  run -0 configure -DLATCRYPT_CUDA=OFF
  [[ $output != *nvcc* ]]
  run -1 configure -DLATCRYPT_CUDA=please
  mentions "found please, wanted AUTO, ON or OFF"

  CUDACXX=$PWD/gone run -0 configure -DLATCRYPT_CUDA=AUTO
  builds_for_the_cpu
  mentions "$PWD/gone cannot build it"
}

@test "so does one that is too old, refuses its host compiler, lacks cuFFT or does not know the card" {
  need_cuda
  wrap_nvcc nvcc
  program g++-99 'exec g++ -U__GNUC__ -D__GNUC__=99 "$@"'
  CUDAHOSTCXX=$PWD/bin/g++-99 run -0 configure
  builds_for_the_cpu
  mentions "unsupported GNU version"

  printf '#%s\n' 'undef __CUDACC_VER_MAJOR__' 'define __CUDACC_VER_MAJOR__ 11' >old.h
  wrap_nvcc nvcc-11 "-include $PWD/old.h"
  CUDACXX=$PWD/bin/nvcc-11 run -0 configure
  builds_for_the_cpu
  mentions "wanted 12 or later"

  mkdir include && echo '#include <no-cufft.h>' >include/cufft.h
  wrap_nvcc nvcc "-I$PWD/include"
  run -0 configure
  builds_for_the_cpu
  mentions "cufft.h: No such file"

  wrap_nvcc nvcc
  program nvidia-smi 'echo 99.0'
  run -0 configure
  builds_for_the_cpu
  mentions "Unsupported gpu architecture 'compute_990'"
}

@test "CUDACXX and CUDAHOSTCXX choose the compilers, after a failure too" {
  need_cuda
  wrap_nvcc chosen
  program nvcc 'exit 1'
  program host 'exec g++ "$@"'
  run -0 configure
  builds_for_the_cpu
  CUDACXX=$PWD/bin/chosen CUDAHOSTCXX=$PWD/bin/host CUDAARCHS=80 run -0 configure
  run -0 configure
  grep -qE "$PWD/bin/chosen .*-ccbin=$PWD/bin/host .*compute_80.*kernels/falcon.cu" made/compile_commands.json
}

@test "flags that would change Falcon's rounding are refused, wherever they are given" {
  for flag in -Ofast -ffast-math -funsafe-math-optimizations -fassociative-math -freciprocal-math \
    -ffinite-math-only -fno-signed-zeros; do
    rm -rf made
    CXXFLAGS="-g $flag" run -1 configure -DLATCRYPT_CUDA=OFF
    mentions "found $flag in CMAKE_CXX_FLAGS. Falcon would round differently"
  done
  run -0 configure -DCMAKE_CXX_FLAGS="-fno-fast-math -fno-associative-math -fno-math-errno"
  for setting in CXX_FLAGS_RELEASE=-ffp-model=fast CUDA_FLAGS=--use_fast_math \
    EXE_LINKER_FLAGS=-ffast-math SHARED_LINKER_FLAGS=-Ofast; do
    run -1 configure "-DCMAKE_$setting"
    mentions "found ${setting#*=} in CMAKE_${setting%%=*}."
    sed -i "s/^\(CMAKE_${setting%%=*}:[A-Z]*=\).*/\1/" made/CMakeCache.txt
  done
}

@test "a parent project may have such flags for its own targets only" {
  parent() {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.22)' 'project(parent CXX)' "$1" \
      "add_subdirectory($PROJECT latcrypt)" "${2-}" >CMakeLists.txt
    SOURCE=. configure -DLATCRYPT_CUDA=OFF
  }
  run -1 parent 'add_compile_options($<$<CONFIG:Release>:-fassociative-math>)'
  mentions "found -fassociative-math in the parent project's COMPILE_OPTIONS"
  run -1 parent 'add_link_options(-Ofast)'
  mentions "found -Ofast in the parent project's LINK_OPTIONS"

  run -0 parent '' 'add_compile_options(-Ofast)
    target_compile_options(latcrypt_core PRIVATE -ffp-contract=fast)'
  jq -r '.[] | select(.file | test("core/(schemes|simd)/falcon")).command' made/compile_commands.json >commands
  same "$(sed 's/.*\(-ffp-contract=[a-z]*\).*/\1/' commands | xargs)" "-ffp-contract=off -ffp-contract=off"
  run -1 grep -e -Ofast commands
}

@test "a compiler or a Highway that is too old is named" {
  mkdir -p old/hwy && touch old/hwy/base.h
  printf '#define HWY_%s\n' 'MAJOR 1' 'MINOR 0' 'PATCH 2' >old/hwy/highway.h
  run -1 configure -DLATCRYPT_CUDA=OFF -DHWY_INCLUDE_DIR="$PWD/old"
  mentions "found Highway 1.0.2, wanted 1.0.3 or later"

  rm -r made
  program g++-11 'exec g++ -U__GNUC__ -D__GNUC__=11 "$@"'
  CXX=g++-11 run -1 configure
  [[ $output == *"found GCC 11."*", wanted 12 or later"* ]]
}
