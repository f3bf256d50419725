#include "latcrypt/classical.h"

#include <algorithm>

#include "core/batch/access.h"
#include "core/batch/dispatcher.h"
#include "core/schemes/classical/family.h"

namespace latcrypt {
namespace detail {
namespace {

static_assert(ClassicalBatch::best_most_keys == most_uploaded_keys);

// `numbers` is the size of the column that has one for each item.
Request classical_request(const ClassicalBatch& batch, bool rsa, std::size_t numbers,
                          std::span<Result> results) {
  std::ranges::fill(results, Result{});
  if (batch.keys.empty() || is_rsa(batch.keys[0]->set()) != rsa) {
    throw Error(rsa ? "the batch needs an RSA key" : "the batch needs an ECDSA key");
  }
  const ClassicalSet set = batch.keys[0]->set();
  Request request;
  request.scheme = &classical::scheme(set);
  request.count = results.size();
  request.key_index = batch.key_index;
  const std::size_t width = request.scheme->algorithm.signature_size;
  if (batch.key_index.size() != request.count || batch.signatures.size() != request.count * width ||
      numbers != request.count * number_size(set) ||
      std::ranges::any_of(batch.key_index,
                          [&](std::uint32_t row) { return row >= batch.keys.size(); }) ||
      std::ranges::any_of(batch.keys, [&](const ClassicalKey* key) { return key->set() != set; })) {
    throw Error("the keys and columns of the batch do not fit together");
  }
  for (const ClassicalKey* key : batch.keys) {
    request.key_table.push_back(&Access::data(*key));
  }
  request.columns.op = Op::verify;
  request.columns.signatures = {batch.signatures.data(), nullptr, width, width};
  request.columns.results = results.data();
  return request;
}

}  // namespace

}  // namespace detail

bool is_curve_point(ClassicalSet set, ByteView coordinates) {
  return !is_rsa(set) && coordinates.size() == 2 * number_size(set) &&
         classical::is_point(set, coordinates.data());
}

ClassicalKey::ClassicalKey(ClassicalSet set, ByteView encoded)
    : set_(set), data_(std::make_shared<detail::KeyData>(classical::scheme(set), encoded, false)) {}

bool ClassicalKey::is_prepared() const { return data_->prepared() != nullptr; }

void recover_rsa_blocks(Engine& engine, const ClassicalBatch& batch, std::span<std::uint8_t> blocks,
                        std::span<Result> results) {
  detail::Request request = detail::classical_request(batch, true, blocks.size(), results);
  request.columns.messages_out = {blocks.data(), number_size(batch.keys[0]->set())};
  detail::Access::dispatcher(engine).run(request);
}

void verify_ecdsa(Engine& engine, const ClassicalBatch& batch, ByteView hashes,
                  std::span<Result> results) {
  detail::Request request = detail::classical_request(batch, false, hashes.size(), results);
  const std::size_t width = number_size(batch.keys[0]->set());
  request.columns.messages = {hashes.data(), nullptr, width, width};
  const ByteView generator = classical::generator_table(batch.keys[0]->set());
  request.columns.context = {generator.data(), nullptr, 0, generator.size()};
  detail::Access::dispatcher(engine).run(request);
}

}  // namespace latcrypt
