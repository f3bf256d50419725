#include <sodium.h>

#include "core/batch/access.h"
#include "core/batch/dispatcher.h"
#include "core/batch/request.h"
#include "latcrypt/gpu.h"
#include "latcrypt/latcrypt.h"
#include "latcrypt/secret.h"

namespace latcrypt {
namespace {

void run_with_fresh_seed(detail::Dispatcher& dispatcher, detail::Request request) {
  SecretBytes seed(batch_seed_size);
  randombytes_buf(seed.data(), seed.size());
  request.set_batch_seed(std::span(seed).first<batch_seed_size>());
  dispatcher.run(request);
}

}  // namespace

Engine::Engine(const EngineOptions& options)
    : dispatcher_(std::make_unique<detail::Dispatcher>(options)) {}

Engine::Engine(Engine&& other) noexcept = default;
Engine& Engine::operator=(Engine&& other) noexcept = default;
Engine::~Engine() = default;

void Engine::generate(const Algorithm& algorithm, std::span<std::uint8_t> public_keys,
                      std::span<std::uint8_t> secret_keys, std::span<Result> results) {
  run_with_fresh_seed(*dispatcher_,
                      detail::generate_request(algorithm, public_keys, secret_keys, results));
}

void Engine::sign(const Algorithm& algorithm, const SignBatch& batch,
                  std::span<std::uint8_t> signatures, std::span<Result> results) {
  detail::Request request = detail::sign_request(algorithm, batch, signatures, results);
  if (batch.deterministic) {
    dispatcher_->run(request);
  } else {
    run_with_fresh_seed(*dispatcher_, std::move(request));
  }
}

void Engine::verify(const Algorithm& algorithm, const VerifyBatch& batch,
                    std::span<Result> results) {
  dispatcher_->run(detail::verify_request(algorithm, batch, results));
}

void Engine::encapsulate(const Algorithm& algorithm, const Keys<PublicKey>& keys,
                         std::span<std::uint8_t> ciphertexts,
                         std::span<std::uint8_t> shared_secrets, std::span<Result> results) {
  run_with_fresh_seed(*dispatcher_, detail::encapsulate_request(algorithm, keys, ciphertexts,
                                                                shared_secrets, results));
}

void Engine::decapsulate(const Algorithm& algorithm, const Keys<SecretKey>& keys,
                         const Rows& ciphertexts, std::span<std::uint8_t> shared_secrets,
                         std::span<Result> results) {
  dispatcher_->run(
      detail::decapsulate_request(algorithm, keys, ciphertexts, shared_secrets, results));
}

void Engine::encrypt(const Algorithm& algorithm, const Keys<PublicKey>& keys, const Rows& messages,
                     std::span<std::uint8_t> ciphertexts, std::span<Result> results) {
  run_with_fresh_seed(*dispatcher_,
                      detail::encrypt_request(algorithm, keys, messages, ciphertexts, results));
}

void Engine::decrypt(const Algorithm& algorithm, const Keys<SecretKey>& keys,
                     const Rows& ciphertexts, std::span<std::uint8_t> messages,
                     std::span<Result> results) {
  dispatcher_->run(detail::decrypt_request(algorithm, keys, ciphertexts, messages, results));
}

void Engine::expect(std::uint64_t items) { dispatcher_->expect(items); }

std::shared_ptr<std::uint8_t> Engine::allocate(std::size_t size) {
  return dispatcher_->allocate(size);
}

unsigned Engine::threads() const { return dispatcher_->threads(); }

std::string_view Engine::devices_used() const { return dispatcher_->devices_used(); }

void start_gpu(Engine& engine) { detail::Access::dispatcher(engine).start_gpu(); }

bool is_gpu_running(Engine& engine) {
  return detail::Access::dispatcher(engine).gpu().ready() != nullptr;
}

std::shared_ptr<std::uint8_t> borrow_public_column(Engine& engine, std::size_t size) {
  return detail::Access::dispatcher(engine).borrow_public_column(size);
}

}  // namespace latcrypt
