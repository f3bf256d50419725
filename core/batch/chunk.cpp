#include "core/batch/chunk.h"

#include <algorithm>
#include <unordered_map>

#include "core/batch/access.h"
#include "core/batch/hash_state.h"

namespace latcrypt::detail {
namespace {

void skip_rows(Column& column, std::size_t count) {
  column.data = column.row(count);
  if (column.offsets != nullptr) {
    column.offsets += count;
  }
}

ByteView row_of(const Column& column, std::size_t i) { return {column.row(i), column.size(i)}; }

bool has_row_over(const Column& column, std::uint32_t count, std::size_t longest) {
  if (column.offsets == nullptr) {
    return column.width > longest;
  }
  for (std::uint32_t i = 0; i < count; ++i) {
    if (column.size(i) > longest) {
      return true;
    }
  }
  return false;
}

}  // namespace

void ChunkTask::Gathered::add(ByteView row) {
  if (offsets_.empty()) {
    offsets_.push_back(0);
  }
  bytes_.insert(bytes_.end(), row.begin(), row.end());
  offsets_.push_back(bytes_.size());
}

ChunkTask::ChunkTask(const Request& request, std::size_t first, std::uint32_t count,
                     ChunkLimits limits)
    : request_(request), task_(request.columns) {
  const Algorithm& algorithm = request.scheme->algorithm;
  task_.count = count;
  task_.first = first;
  task_.results += first;
  task_.each_column([&](Column& column) { skip_rows(column, first); });
  task_.each_output([&](Output& output) { output.data = output.row(first); });
  if (task_.op == Op::generate || task_.op == Op::hash) {
    return;
  }
  if (request.key_table.empty()) {
    task_.key_count = count;
    skip_rows(task_.encoded_keys, first);
    drop_oversized(task_.encoded_keys,
                   std::max(algorithm.public_key_size, algorithm.expanded_key_size), encoded_keys_);
  } else {
    choose_keys(limits.prepared_keys);
  }
  drop_oversized(task_.signatures, algorithm.signature_size, signatures_);
  drop_oversized(task_.ciphertexts, algorithm.ciphertext_size, ciphertexts_);
  if (algorithm.digest_size != 0 && !task_.digests &&
      (request.prehash != Prehash::none || algorithm.is_composite ||
       has_row_over(task_.messages, count, limits.longest_message))) {
    digest_messages();
  }
}

void ChunkTask::choose_keys(std::size_t most_prepared) {
  if (request_.key_table.size() == 1) {
    keys_ = request_.key_table;
  } else {
    std::unordered_map<std::uint32_t, std::uint32_t> renumbered;
    for (const std::uint32_t row : request_.key_index.subspan(task_.first, task_.count)) {
      const auto [at, is_new] = renumbered.try_emplace(row, keys_.size());
      if (is_new) {
        keys_.push_back(request_.key_table[row]);
      }
      key_index_.push_back(at->second);
    }
    task_.key_index = key_index_.data();
  }
  task_.key_count = static_cast<std::uint32_t>(keys_.size());

  const auto take_prepared = [&](const KeyData* key) {
    return prepared_keys_.emplace_back(key->prepared()) != nullptr;
  };
  if (keys_.size() <= most_prepared && std::all_of(keys_.begin(), keys_.end(), take_prepared)) {
    task_.prepared_keys = prepared_keys_.data();
    return;
  }
  for (const KeyData* key : keys_) {
    encoded_keys_.add(key->encoded());
  }
  task_.encoded_keys = encoded_keys_.column();
}

// An empty row fails its item just as an oversized one would, and keeps the task small.
void ChunkTask::drop_oversized(Column& column, std::size_t longest, Gathered& replacement) const {
  if (has_row_over(column, task_.count, longest)) {
    for (std::uint32_t i = 0; i < task_.count; ++i) {
      replacement.add(column.size(i) > longest ? ByteView{} : row_of(column, i));
    }
    column = replacement.column();
  }
}

std::vector<std::uint8_t> ChunkTask::binding_of(std::uint32_t item) const {
  const Scheme& scheme = *request_.scheme;
  if (scheme.digest.bind_key == nullptr) {
    return {};
  }
  const bool secret = task_.has_secrets();
  const auto copy_binding = [&](const KeyData& key) {
    const ByteView binding = (secret ? Access::data(key.public_key()) : key).binding();
    return std::vector(binding.begin(), binding.end());
  };
  if (!keys_.empty()) {
    return copy_binding(*keys_[key_index_.empty() ? 0 : key_index_[item]]);
  }
  try {
    return copy_binding(KeyData(scheme, row_of(task_.encoded_keys, item), secret));
  } catch (const Error&) {
    return {};  // the task refuses this key too, whatever the digest
  }
}

void ChunkTask::digest_messages() {
  constexpr std::uint32_t group_size = 64;
  const Scheme& scheme = *request_.scheme;
  const std::size_t digest_size = scheme.algorithm.digest_size;
  const Mode mode{row_of(task_.context, 0), request_.prehash};
  digests_.resize(task_.count * digest_size);
  std::vector<HashState> states;
  states.reserve(group_size);
  for (std::uint32_t start = 0; start < task_.count; start += group_size) {
    std::vector<HashState*> group;
    std::vector<ByteView> messages;
    states.clear();
    for (std::uint32_t i = start; i < std::min(task_.count, start + group_size); ++i) {
      const std::vector<std::uint8_t> binding = binding_of(i);
      Nonce nonce = nonce_in(scheme, row_of(task_.signatures, i));
      if (task_.op == Op::sign && !nonce.empty()) {
        scheme.digest.item_nonce(task_, i, binding, nonce);
      }
      group.push_back(&states.emplace_back(scheme, binding, mode, std::move(nonce)));
      messages.push_back(row_of(task_.messages, i));
    }
    HashState::update(group, messages);
    HashState::finish(group,
                      std::span(digests_).subspan(start * digest_size, group.size() * digest_size));
  }
  task_.messages = {digests_.data(), nullptr, digest_size, digest_size};
  task_.context = {};
  task_.digests = true;
}

void clear_failed_outputs(const Request& request, std::size_t first, std::size_t count) {
  Task columns = request.columns;
  for (std::size_t i = first; i < first + count; ++i) {
    if (columns.results[i].status != Status::ok) {
      columns.each_output([&](const Output& output) { wipe(output.row(i), output.stride); });
    }
  }
}

}  // namespace latcrypt::detail
