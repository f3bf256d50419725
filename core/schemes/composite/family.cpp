// Composite ML-DSA: the classical half on the host, around ML-DSA on any back end. A key or a
// signature is ML-DSA's, and then the classical one.
#include <algorithm>
#include <array>
#include <cstring>

#include "core/schemes/composite/half_key.h"
#include "core/schemes/hybrid.h"
#include "core/schemes/mldsa/family.h"

namespace latcrypt::composite {
namespace {

// A task's messages are always such digests.
struct Digest {
  std::uint8_t context_size;
  std::uint8_t context[255];
  std::uint8_t hash_size;
  std::uint8_t hash[64];
};

void join(ByteView context, ByteView hash, std::span<std::uint8_t> out) {
  Digest digest{
      static_cast<std::uint8_t>(context.size()), {}, static_cast<std::uint8_t>(hash.size()), {}};
  std::ranges::copy(context, digest.context);
  std::ranges::copy(hash, digest.hash);
  std::memcpy(out.data(), &digest, sizeof digest);
}

// A prepared key is ML-DSA's, then the size of the classical encoding, and then that.
using Size = std::uint64_t;

const Combination& combination_of(int set) { return combinations()[static_cast<std::size_t>(set)]; }

const Scheme& lattice_of(const Combination& combination) {
  return mldsa::schemes()[combination.level == 44 ? 0 : combination.level == 65 ? 1 : 2];
}

// One task, and the task of its lattice half.
class Halves {
 public:
  Halves(int set, const Task& task, const TaskRunner& run)
      : combination_(combination_of(set)),
        classical_(*combination_.classical),
        lattice_(lattice_of(combination_)),
        sizes_(lattice_.algorithm),
        task_(task),
        run_(run),
        half_(task),
        secret_(has_secret_keys(task.op)) {
    half_.public_keys_out = half_.secret_keys_out = half_.expanded_keys_out = {};
  }

  void run() {
    if (task_.op == Op::generate) {
      generate();
      return;
    }
    const std::size_t width = secret_ ? sizes_.secret_key_size : sizes_.public_key_size;
    HalfRows lattice_keys(task_.prepared_keys != nullptr ? 0 : task_.key_count, width);
    for (std::uint32_t i = 0; i < task_.key_count; ++i) {
      ByteView encoded;
      if (task_.prepared_keys != nullptr) {
        const std::uint8_t* own = task_.prepared_keys[i] + lattice_prepared_size();
        Size size = 0;
        std::memcpy(&size, own, sizeof size);
        encoded = {own + sizeof size, size};
      } else if (task_.encoded_keys.size(i) > width) {
        std::copy_n(task_.encoded_keys.row(i), width, lattice_keys.row(i));
        encoded = {task_.encoded_keys.row(i) + width, task_.encoded_keys.size(i) - width};
      }
      encodings_.push_back(encoded);
      keys_.push_back((secret_ ? HalfKey::from_secret : HalfKey::from_public)(classical_, encoded));
    }
    half_.encoded_keys = lattice_keys.column();
    if (task_.op == Op::sign || task_.op == Op::verify) {
      sign_or_verify();
    } else {
      prepare();
    }
    for (std::uint32_t i = 0; i < task_.count; ++i) {
      if (!keys_[key_of(task_, i)]) {
        task_.results[i] = {Status::bad_key};
      }
    }
  }

 private:
  [[nodiscard]] std::size_t lattice_prepared_size() const {
    return secret_ ? lattice_.prepared_secret_size : lattice_.prepared_public_size;
  }

  // Fills row i with the two parts and zeros, and gives their size. Fails the item instead if the
  // second is empty or too long.
  std::uint32_t put(const Output& to, std::uint32_t i, ByteView first, ByteView second) const {
    if (second.empty() || first.size() + second.size() > to.stride) {
      task_.results[i].status = Status::failed;
      return 0;
    }
    std::fill(std::ranges::copy(second, std::ranges::copy(first, to.row(i)).out).out, to.row(i + 1),
              0);
    return static_cast<std::uint32_t>(first.size() + second.size());
  }

  void generate() {
    HalfRows public_keys(task_.count, sizes_.public_key_size);
    HalfRows seeds(task_.count, sizes_.secret_key_size);
    half_.public_keys_out = public_keys.output();
    half_.secret_keys_out = seeds.output();
    run_(lattice_, half_);
    for (std::uint32_t i = 0; i < task_.count; ++i) {
      const HalfKey key = HalfKey::generate(classical_);
      put(task_.secret_keys_out, i, {seeds.row(i), sizes_.secret_key_size},
          key ? key.secret_key() : SecretBytes());
      put(task_.public_keys_out, i, {public_keys.row(i), sizes_.public_key_size},
          key ? key.public_key() : SecretBytes());
    }
  }

  // One key. The result's size is that of a secret key's public one.
  void prepare() {
    HalfRows public_key(1, sizes_.public_key_size);
    half_.public_keys_out = secret_ ? public_key.output() : Output{};
    run_(lattice_, half_);
    const HalfKey& key = keys_.at(0);
    if (!key) {
      return;
    }
    std::uint8_t* own = task_.prepared_keys_out.data + lattice_prepared_size();
    const Size size = encodings_[0].size();
    std::memcpy(own, &size, sizeof size);
    std::ranges::copy(encodings_[0], own + sizeof size);
    if (secret_) {
      put(task_.expanded_keys_out, 0, {task_.encoded_keys.row(0), sizes_.secret_key_size},
          encodings_[0]);
      task_.results[0].size = put(task_.public_keys_out, 0,
                                  {public_key.row(0), sizes_.public_key_size}, key.public_key());
      constexpr std::array<std::uint8_t, 1> trial{};  // shows that its parts belong together
      if (!key.verify(trial, key.sign(trial))) {
        task_.results[0].status = Status::bad_key;
      }
    }
  }

  void sign_or_verify() {
    std::vector<std::uint8_t> messages;
    std::vector<std::uint64_t> offsets{0};
    const std::size_t width = sizes_.signature_size;
    HalfRows signatures(task_.count, width);
    const auto second_half = [&](std::uint32_t i) {
      const ByteView whole(task_.signatures.row(i), task_.signatures.size(i));
      return whole.subspan(std::min(width, whole.size()));
    };
    for (std::uint32_t i = 0; i < task_.count; ++i) {
      Digest digest{};
      std::memcpy(&digest, task_.messages.row(i), sizeof digest);
      const auto message = combination_.representative(
          {digest.context, digest.context_size},
          {digest.hash, std::min<std::size_t>(digest.hash_size, sizeof digest.hash)});
      messages.insert(messages.end(), message.begin(), message.end());
      offsets.push_back(messages.size());
      if (!secret_ && !second_half(i).empty()) {
        std::copy_n(task_.signatures.row(i), width, signatures.row(i));
      }
    }
    const std::string label = combination_.label();
    half_.messages = {messages.data(), offsets.data(), 0, 0};
    half_.digests = false;
    half_.context = {reinterpret_cast<const std::uint8_t*>(label.data()), nullptr, 0, label.size()};
    half_.signatures = secret_ ? Column{} : signatures.column();
    half_.signatures_out = secret_ ? signatures.output() : Output{};
    run_(lattice_, half_);
    for (std::uint32_t i = 0; i < task_.count; ++i) {
      const HalfKey& key = keys_[key_of(task_, i)];
      const ByteView message(half_.messages.row(i), half_.messages.size(i));
      Result& result = task_.results[i];
      if (!key || result.status != Status::ok) {
        continue;
      }
      if (secret_) {
        result.size = put(task_.signatures_out, i, {signatures.row(i), width}, key.sign(message));
      } else if (!key.verify(message, second_half(i))) {
        result.status = Status::invalid;
      }
    }
  }

  const Combination& combination_;
  const ClassicalHalf& classical_;
  const Scheme& lattice_;
  const Algorithm& sizes_;  // of the lattice half
  const Task& task_;
  const TaskRunner& run_;
  Task half_;
  bool secret_;
  std::vector<ByteView> encodings_;  // of keys_
  std::vector<HalfKey> keys_;
};

Scheme describe(int set, std::string_view name) {
  const Combination& combination = combination_of(set);
  const HalfSizes classical(*combination.classical);
  Scheme row = lattice_of(combination);
  Algorithm& algorithm = row.algorithm;
  algorithm.name = name;
  algorithm.status = "candidate";
  algorithm.seed_size = 0;
  algorithm.public_key_size += classical.public_key;
  algorithm.expanded_key_size = algorithm.secret_key_size += classical.secret_key;
  algorithm.signature_size += classical.signature;
  algorithm.digest_size = sizeof(Digest);
  algorithm.has_signing_modes = false;
  algorithm.is_composite = true;
  row.set = set;
  row.prepared_secret_size += sizeof(Size) + classical.secret_key;
  row.prepared_public_size += sizeof(Size) + classical.public_key;
  row.costs = combination.classical->group == nullptr ? Costs{300000, 1000, 2000, 60}
                                                      : Costs{300, 1000, 300, 300};
  const std::string_view hash = combination.hash;
  row.digest = {};
  row.digest.own_hash = hash == "SHA256"   ? Prehash::sha256
                        : hash == "SHA512" ? Prehash::sha512
                                           : Prehash::shake256;
  row.digest.join = join;
  row.hybrid = [](int own, const Task& task, const TaskRunner& run) {
    Halves(own, task, run).run();
  };
  return row;
}

}  // namespace

std::span<const Scheme> schemes() {
  static std::vector<std::string> names(combinations().size());
  static const std::vector<Scheme> rows = [] {
    std::vector<Scheme> made(names.size());
    for (std::size_t set = 0; set < names.size(); ++set) {
      made[set] = describe(static_cast<int>(set), names[set] = combinations()[set].name());
    }
    return made;
  }();
  return rows;
}

}  // namespace latcrypt::composite
