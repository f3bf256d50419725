#include "workflows/certs/classical_checks.h"

#include "latcrypt/cpu.h"
#include "latcrypt/gpu.h"

namespace latcrypt::workflows::certs {
namespace {

// Fewer leave most of a vector's lanes idle.
constexpr std::size_t fewest_for_a_call = 3;

void ask_libcrypto(const ClassicalChecks::Check& check) {
  *check.answer = check.key->verify(*check.algorithm, check.message, check.signature);
}

}  // namespace

ClassicalChecks::ClassicalChecks(Engine& engine)
    : engine_(engine),
      otherwise_(ask_libcrypto),
      engine_is_faster_(best_cpu_target() >= CpuTarget::avx2 || is_gpu_running(engine)) {}

void ClassicalChecks::add(const Check& check) {
  const ClassicalKey* key =
      engine_is_faster_ && encoder_.takes(*check.algorithm) ? check.key->for_batches() : nullptr;
  if (key == nullptr) {
    otherwise_(check);
    return;
  }
  Call& call = calls_[key->set()];
  if (!formats::x509::append_signature_numbers(key->set(), check.signature, call.signatures)) {
    otherwise_(check);
    return;
  }
  const auto row = std::ranges::find(call.keys, key);
  call.key_index.push_back(static_cast<std::uint32_t>(row - call.keys.begin()));
  if (row == call.keys.end()) {
    call.keys.push_back(key);
  }
  encoder_.append_hash(*check.algorithm, key->set(), check.message, call.hashes);
  call.checks.push_back(check);
  if (call.keys.size() == ClassicalBatch::best_most_keys) {
    run(call);
  }
}

void ClassicalChecks::run() {
  for (auto& [set, call] : calls_) {
    run(call);
  }
}

void ClassicalChecks::run(Call& call) {
  const std::size_t count = call.checks.size();
  if (count == 0) {
    return;
  }
  const ClassicalSet set = call.keys[0]->set();
  const std::size_t size = number_size(set);
  const std::size_t row_size = formats::x509::hash_row_size(set);
  const ClassicalBatch batch{call.keys, call.key_index, call.signatures};
  results_.assign(count, {});
  if (count >= fewest_for_a_call && is_rsa(set)) {
    blocks_.resize(count * size);
    recover_rsa_blocks(engine_, batch, blocks_, results_);
  } else if (count >= fewest_for_a_call) {
    verify_ecdsa(engine_, batch, call.hashes, results_);
  }
  for (std::size_t i = 0; i < count; ++i) {
    const Check& check = call.checks[i];
    if (results_[i].status == Status::ok &&
        (!is_rsa(set) || encoder_.is_block_of(*check.algorithm,
                                              ByteView(call.hashes).subspan(i * row_size, row_size),
                                              std::span(blocks_).subspan(i * size, size)))) {
      *check.answer = {true};
    } else {
      otherwise_(check);
    }
  }
  call.keys.clear();
  call.key_index.clear();
  call.signatures.clear();
  call.hashes.clear();
  call.checks.clear();
}

}  // namespace latcrypt::workflows::certs
