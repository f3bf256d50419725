// X-Wing (draft-connolly-cfrg-xwing-kem): X25519 on the host, around ML-KEM-768 on any back end.
#include <sodium.h>

#include <algorithm>
#include <array>
#include <vector>

#include "core/primitives/sponge.h"
#include "core/schemes/host_exec.h"
#include "core/schemes/hybrid.h"
#include "core/schemes/kem.h"
#include "core/schemes/mlkem/family.h"
#include "core/schemes/mlkem/params.h"
#include "core/schemes/scheme.h"
#include "latcrypt/secret.h"

namespace latcrypt::xwing {
namespace {

using Lattice = mlkem::MlKem768;
constexpr std::size_t seed_size = 32;
constexpr std::size_t lattice_seed_size = 64;
constexpr std::size_t point_size = crypto_scalarmult_BYTES;  // a scalar's too
constexpr std::size_t public_key_size = Lattice::public_key_size + point_size;
constexpr std::size_t ciphertext_size = Lattice::ciphertext_size + point_size;

// A prepared key is ML-KEM's, followed by this.
struct CurveKey {
  std::uint8_t point[point_size];
  std::uint8_t scalar[point_size];
};

const Scheme& lattice() { return mlkem::schemes()[1]; }

// One task, and the task of its lattice half.
class Hybrid {
 public:
  Hybrid(const Task& task, const TaskRunner& run)
      : task_(task),
        run_(run),
        half_(task),
        secret_(has_secret_keys(task.op)),
        key_count_(task.op == Op::generate ? task.count : task.key_count),
        lattice_keys_(task.prepared_keys != nullptr ? 0 : key_count_,
                      secret_ ? lattice_seed_size : Lattice::public_key_size),
        curve_keys_(key_count_),
        well_formed_(key_count_, true) {
    half_.batch_seed = {};
    half_.public_keys_out = half_.secret_keys_out = half_.expanded_keys_out = {};
  }

  void run() {
    if (task_.op == Op::generate) {
      const Output seeds = task_.secret_keys_out;
      draw<seed_size>(seeds);
      split_keys({seeds.data, nullptr, seeds.stride, seed_size});
      HalfRows stored(key_count_, lattice_seed_size);
      half_.random = lattice_keys_.column();
      half_.secret_keys_out = stored.output();
      make_keys({seeds.data, nullptr, seeds.stride, seed_size});
      return;
    }
    if (task_.prepared_keys != nullptr) {
      for (std::size_t i = 0; i < key_count_; ++i) {
        std::memcpy(&curve_keys_[i], task_.prepared_keys[i] + lattice_prepared_size(),
                    sizeof(CurveKey));
      }
    } else {
      split_keys(task_.encoded_keys);
      half_.encoded_keys = lattice_keys_.column();
    }
    if (task_.op == Op::encapsulate) {
      encapsulate();
    } else if (task_.op == Op::decapsulate) {
      decapsulate();
    } else {
      make_keys(task_.encoded_keys);
    }
    for (std::uint32_t i = 0; i < task_.count; ++i) {
      if (!well_formed_[key_of(task_, i)]) {
        task_.results[i].status = Status::bad_key;
      }
    }
  }

 private:
  [[nodiscard]] std::size_t lattice_prepared_size() const {
    return secret_ ? lattice().prepared_secret_size : lattice().prepared_public_size;
  }

  template <int Bytes>
  void draw(Output to) const {
    Arena none({});
    HostExec x(none);
    draw_random<Bytes>(x, task_, to);
  }

  void split_keys(Column encoded) {
    for (std::size_t i = 0; i < key_count_; ++i) {
      const std::uint8_t* key = encoded.row(i);
      CurveKey& curve = curve_keys_[i];
      if (encoded.size(i) != (secret_ ? seed_size : public_key_size)) {
        well_formed_[i] = false;
      } else if (secret_) {
        Sponge sponge = Sponge::shake(256);
        sponge.absorb({key, seed_size});
        sponge.squeeze({lattice_keys_.row(i), lattice_seed_size});
        sponge.squeeze(curve.scalar);
        well_formed_[i] = crypto_scalarmult_base(curve.point, curve.scalar) == 0;
      } else {
        std::copy_n(key, Lattice::public_key_size, lattice_keys_.row(i));
        std::copy_n(key + Lattice::public_key_size, point_size, curve.point);
      }
    }
  }

  void make_keys(Column seeds) {
    HalfRows lattice_public(key_count_, Lattice::public_key_size);
    half_.public_keys_out =
        task_.public_keys_out.data != nullptr ? lattice_public.output() : Output{};
    run_(lattice(), half_);
    for (std::size_t i = 0; i < key_count_; ++i) {
      if (task_.public_keys_out.data != nullptr) {
        std::copy_n(curve_keys_[i].point, point_size,
                    std::copy_n(lattice_public.row(i), Lattice::public_key_size,
                                task_.public_keys_out.row(i)));
      }
      if (task_.expanded_keys_out.data != nullptr && well_formed_[i]) {
        std::copy_n(seeds.row(i), seed_size, task_.expanded_keys_out.row(i));
      }
      if (task_.prepared_keys_out.data != nullptr) {
        std::memcpy(task_.prepared_keys_out.row(i) + lattice_prepared_size(), &curve_keys_[i],
                    sizeof(CurveKey));
      }
    }
  }

  // Replaces the lattice half's secret with the hybrid's. False for a point of low order.
  bool combine(std::uint32_t i, const std::uint8_t* scalar, const std::uint8_t* peer,
               const std::uint8_t* share) const {
    constexpr std::array<std::uint8_t, 6> label{'\\', '.', '/', '/', '^', '\\'};
    const std::span<std::uint8_t> secret(task_.shared_secrets_out.row(i), shared_secret_size);
    std::array<std::uint8_t, point_size> agreed{};
    // Public: only a point of low order gives zeros, whatever the scalar.
    const bool good = ct::declassify(crypto_scalarmult(agreed.data(), scalar, peer) == 0);
    Sponge sponge = Sponge::sha3(256);
    for (const ByteView part : {ByteView(secret), ByteView(agreed), ByteView(share, point_size),
                                ByteView(curve_keys_[key_of(task_, i)].point), ByteView(label)}) {
      sponge.absorb(part);
    }
    sponge.squeeze(secret);
    wipe(agreed.data(), agreed.size());
    return good;
  }

  void encapsulate() {
    HalfRows random(task_.count, seed_size + point_size);  // m, then the ephemeral scalar
    HalfRows lattice_ciphertexts(task_.count, Lattice::ciphertext_size);
    draw<seed_size + point_size>(random.output());
    half_.random = random.column();
    half_.ciphertexts_out = lattice_ciphertexts.output();
    run_(lattice(), half_);
    for (std::uint32_t i = 0; i < task_.count; ++i) {
      const std::uint8_t* scalar = random.row(i) + seed_size;
      std::uint8_t* share = std::copy_n(lattice_ciphertexts.row(i), Lattice::ciphertext_size,
                                        task_.ciphertexts_out.row(i));
      if (crypto_scalarmult_base(share, scalar) != 0 ||
          !combine(i, scalar, curve_keys_[key_of(task_, i)].point, share)) {
        task_.results[i].status = Status::bad_key;
      }
    }
  }

  void decapsulate() {
    const Column& given = task_.ciphertexts;
    HalfRows lattice_ciphertexts(task_.count, Lattice::ciphertext_size);
    for (std::uint32_t i = 0; i < task_.count; ++i) {
      if (given.size(i) == ciphertext_size) {
        std::copy_n(given.row(i), Lattice::ciphertext_size, lattice_ciphertexts.row(i));
      }
    }
    half_.ciphertexts = lattice_ciphertexts.column();
    run_(lattice(), half_);
    for (std::uint32_t i = 0; i < task_.count; ++i) {
      const std::uint8_t* share =
          given.size(i) == ciphertext_size ? given.row(i) + Lattice::ciphertext_size : nullptr;
      if (share == nullptr || !combine(i, curve_keys_[key_of(task_, i)].scalar, share, share)) {
        task_.results[i].status = Status::invalid;
      }
    }
  }

  const Task& task_;
  const TaskRunner& run_;
  Task half_;
  bool secret_;
  std::size_t key_count_;
  HalfRows lattice_keys_;
  std::vector<CurveKey, WipingAllocator<CurveKey>> curve_keys_;
  std::vector<bool> well_formed_;
};

Scheme describe() {
  Scheme row = lattice();
  row.algorithm.name = "mlkem768x25519";
  row.algorithm.seed_size = row.algorithm.secret_key_size = row.algorithm.expanded_key_size =
      seed_size;
  row.algorithm.public_key_size = public_key_size;
  row.algorithm.ciphertext_size = ciphertext_size;
  row.prepared_secret_size += sizeof(CurveKey);
  row.prepared_public_size += sizeof(CurveKey);
  row.costs = {40, 40, 50, 75};
  row.draws = {{seed_size}, {seed_size + point_size}};
  row.hybrid = [](int /*set*/, const Task& task, const TaskRunner& run) {
    Hybrid(task, run).run();
  };
  return row;
}

}  // namespace

std::span<const Scheme> schemes() {
  static const Scheme row = describe();
  return {&row, 1};
}

}  // namespace latcrypt::xwing
