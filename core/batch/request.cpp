#include "core/batch/request.h"

#include <algorithm>
#include <string>

#include "core/batch/access.h"
#include "core/batch/hash_state.h"
#include "core/batch/registry.h"

namespace latcrypt {

Rows Rows::one(ByteView row) {
  Rows rows;
  rows.data_ = row.data();
  rows.width_ = row.size();
  rows.size_ = 1;
  return rows;
}

Rows Rows::fixed(ByteView bytes, std::size_t width) {
  if (width == 0 || bytes.size() % width != 0) {
    throw Error("the bytes of a column must be whole rows");
  }
  Rows rows = one(bytes.first(std::min(width, bytes.size())));
  rows.width_ = width;
  rows.size_ = bytes.size() / width;
  return rows;
}

Rows Rows::ragged(ByteView bytes, std::span<const std::uint64_t> offsets) {
  if (offsets.empty() || !std::is_sorted(offsets.begin(), offsets.end()) ||
      offsets.back() > bytes.size()) {
    throw Error("the offsets of a column must ascend within its bytes, one more than it has rows");
  }
  Rows rows;
  rows.data_ = bytes.data();
  rows.offsets_ = offsets.data();
  rows.size_ = offsets.size() - 1;
  return rows;
}

namespace detail {
namespace {

void expect(std::size_t found, std::size_t wanted, const char* what) {
  if (found != wanted) {
    throw Error("found " + std::to_string(found) + " " + what + ", wanted " +
                std::to_string(wanted));
  }
}

Request start(Op op, const Algorithm& algorithm, std::span<Result> results) {
  std::fill(results.begin(), results.end(), Result{});
  Request request;
  request.scheme = &scheme_of(algorithm);
  if (op != Op::generate) {
    check_kind(algorithm, kind_with(op));
  }
  request.count = results.size();
  request.columns.op = op;
  request.columns.results = results.data();
  return request;
}

Output output(const Request& request, std::span<std::uint8_t> bytes, std::size_t width,
              const char* what) {
  expect(bytes.size(), request.count * width, what);
  return {bytes.data(), width};
}

template <class Key>
void add_keys(Request& request, const Keys<Key>& keys) {
  if (keys.table.empty()) {
    expect(keys.one_time.size(), request.count, "keys");
    expect(keys.index.size(), 0, "key indices without a table");
    request.columns.encoded_keys = Access::column(keys.one_time);
    return;
  }
  expect(keys.one_time.size(), 0, "one-time keys beside a table");
  if (keys.table.size() > 1 || !keys.index.empty()) {
    expect(keys.index.size(), request.count, "key indices");
  }
  for (const std::uint32_t row : keys.index) {
    if (row >= keys.table.size()) {
      throw Error("key index " + std::to_string(row) + " is past the end of the table");
    }
  }
  request.key_index = keys.index;
  for (const Key& key : keys.table) {
    if (&key.algorithm() != &request.scheme->algorithm) {
      throw Error("found a key for " + std::string(key.algorithm().name) + ", wanted one for " +
                  std::string(request.scheme->algorithm.name));
    }
    request.key_table.push_back(&Access::data(key));
  }
}

template <class Batch>
void add_messages(Request& request, const Batch& batch) {
  const Algorithm& algorithm = request.scheme->algorithm;
  expect(batch.messages.size(), request.count, "messages");
  check_mode(algorithm, batch.mode);
  Task& columns = request.columns;
  columns.messages = Access::column(batch.messages);
  columns.digests = batch.digests;
  if (batch.digests) {
    for (std::size_t i = 0; i < request.count; ++i) {
      expect(batch.messages[i].size(), algorithm.digest_size, "bytes of digest");
    }
  } else {
    columns.context = {batch.mode.context.data(), nullptr, 0, batch.mode.context.size()};
    request.prehash = batch.mode.prehash;
  }
}

}  // namespace

double Request::microseconds_per_item() const {
  const Costs& costs = scheme->costs;
  if (columns.op == Op::generate) {
    return costs.generate;
  }
  return (key_table.empty() ? costs.expand_key : 0) +
         (has_secret_keys(columns.op) ? costs.with_secret_key : costs.with_public_key);
}

Request generate_request(const Algorithm& algorithm, std::span<std::uint8_t> public_keys,
                         std::span<std::uint8_t> secret_keys, std::span<Result> results) {
  Request request = start(Op::generate, algorithm, results);
  request.columns.public_keys_out =
      output(request, public_keys, algorithm.public_key_size, "bytes for public keys");
  request.columns.secret_keys_out =
      output(request, secret_keys, algorithm.secret_key_size, "bytes for secret keys");
  return request;
}

Request sign_request(const Algorithm& algorithm, const SignBatch& batch,
                     std::span<std::uint8_t> signatures, std::span<Result> results) {
  Request request = start(Op::sign, algorithm, results);
  add_keys(request, batch.keys);
  add_messages(request, batch);
  if (batch.deterministic && !algorithm.has_signing_modes) {
    throw Error(std::string(algorithm.name) + " has no deterministic mode");
  }
  request.columns.signatures_out =
      output(request, signatures, algorithm.signature_size, "bytes for signatures");
  return request;
}

Request verify_request(const Algorithm& algorithm, const VerifyBatch& batch,
                       std::span<Result> results) {
  Request request = start(Op::verify, algorithm, results);
  add_keys(request, batch.keys);
  add_messages(request, batch);
  expect(batch.signatures.size(), request.count, "signatures");
  request.columns.signatures = Access::column(batch.signatures);
  return request;
}

Request encapsulate_request(const Algorithm& algorithm, const Keys<PublicKey>& keys,
                            std::span<std::uint8_t> ciphertexts,
                            std::span<std::uint8_t> shared_secrets, std::span<Result> results) {
  Request request = start(Op::encapsulate, algorithm, results);
  add_keys(request, keys);
  request.columns.ciphertexts_out =
      output(request, ciphertexts, algorithm.ciphertext_size, "bytes for ciphertexts");
  request.columns.shared_secrets_out =
      output(request, shared_secrets, algorithm.shared_secret_size, "bytes for shared secrets");
  return request;
}

Request decapsulate_request(const Algorithm& algorithm, const Keys<SecretKey>& keys,
                            const Rows& ciphertexts, std::span<std::uint8_t> shared_secrets,
                            std::span<Result> results) {
  Request request = start(Op::decapsulate, algorithm, results);
  add_keys(request, keys);
  expect(ciphertexts.size(), request.count, "ciphertexts");
  request.columns.ciphertexts = Access::column(ciphertexts);
  request.columns.shared_secrets_out =
      output(request, shared_secrets, algorithm.shared_secret_size, "bytes for shared secrets");
  return request;
}

Request encrypt_request(const Algorithm& algorithm, const Keys<PublicKey>& keys,
                        const Rows& messages, std::span<std::uint8_t> ciphertexts,
                        std::span<Result> results, bool unpadded) {
  Request request = start(Op::encrypt, algorithm, results);
  add_keys(request, keys);
  expect(messages.size(), request.count, "messages");
  for (std::size_t i = 0; i < request.count; ++i) {
    if (unpadded) {
      expect(messages[i].size(), request.scheme->unpadded.row_size, "bytes in an unpadded row");
    } else {
      check_message_size(algorithm, messages[i].size());
    }
  }
  request.columns.messages = Access::column(messages);
  request.columns.unpadded = unpadded;
  request.columns.ciphertexts_out =
      output(request, ciphertexts, algorithm.ciphertext_size, "bytes for ciphertexts");
  return request;
}

Request decrypt_request(const Algorithm& algorithm, const Keys<SecretKey>& keys,
                        const Rows& ciphertexts, std::span<std::uint8_t> messages,
                        std::span<Result> results, bool unpadded) {
  Request request = start(Op::decrypt, algorithm, results);
  add_keys(request, keys);
  expect(ciphertexts.size(), request.count, "ciphertexts");
  request.columns.ciphertexts = Access::column(ciphertexts);
  request.columns.unpadded = unpadded;
  request.columns.messages_out = output(
      request, messages, unpadded ? request.scheme->unpadded.message_size : algorithm.message_size,
      "bytes for messages");
  return request;
}

}  // namespace detail
}  // namespace latcrypt
