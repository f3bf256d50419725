// Each family's entry point on the GPU, under the name that its rows in the registry give.
#pragma once

#include <string_view>

#include "cuda/runtime/queue.h"

namespace latcrypt::cuda {

void run_falcon(Queue& queue, Arena& arena, int set, const Task& task);
void run_glp(Queue& queue, Arena& arena, int set, const Task& task);
void run_mldsa(Queue& queue, Arena& arena, int set, const Task& task);
void run_mlkem(Queue& queue, Arena& arena, int set, const Task& task);
void run_ntru(Queue& queue, Arena& arena, int set, const Task& task);
void run_ntruencrypt(Queue& queue, Arena& arena, int set, const Task& task);
void run_ntruprime(Queue& queue, Arena& arena, int set, const Task& task);
void run_saber(Queue& queue, Arena& arena, int set, const Task& task);
void run_ntrumls(Queue& queue, Arena& arena, int set, const Task& task);
void run_sha3(Queue& queue, Arena& arena, int set, const Task& task);

struct Family {
  std::string_view name;
  void (*run)(Queue& queue, Arena& arena, int set, const Task& task);
};

inline constexpr Family families[] = {
    {"falcon", run_falcon}, {"glp", run_glp},          {"ml-dsa", run_mldsa},
    {"ml-kem", run_mlkem},  {"ntru", run_ntru},        {"ntruprime", run_ntruprime},
    {"saber", run_saber},   {"ntru-mls", run_ntrumls}, {"ntruencrypt", run_ntruencrypt},
    {"sha3", run_sha3}};

// Whether this build has code that the current device can run.
cudaError_t probe_kernels();

}  // namespace latcrypt::cuda
