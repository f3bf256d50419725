// The rows of RSA and ECDSA, their portable back end, and the constants of the curves.
#include "core/schemes/classical/family.h"

#include <sodium.h>

#include <memory>

#include "core/schemes/classical/run.h"
#include "core/schemes/host_exec.h"

namespace latcrypt::classical {
namespace {

using Portable = ring::WholeLimbs;

struct Definition {
  std::string_view p, n, b, generator;
};

template <int Bits>
constexpr Definition definition{};
template <>
constexpr Definition definition<256>{
    "ffffffff00000001000000000000000000000000ffffffffffffffffffffffff",
    "ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551",
    "5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b",
    "6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296"
    "4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5"};
template <>
constexpr Definition definition<384>{
    "ffffffffffffffffffffffffffffffffffffffffffffffff"
    "fffffffffffffffeffffffff0000000000000000ffffffff",
    "ffffffffffffffffffffffffffffffffffffffffffffffff"
    "c7634d81f4372ddf581a0db248b0a77aecec196accc52973",
    "b3312fa7e23ee7e4988e056be3f82d19181d9c6efe814112"
    "0314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aef",
    "aa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b98"
    "59f741e082542a385502f25dbf55296c3a545e3872760ab7"
    "3617de4a96262c6f5d9e98bf9292dc29f8f41dbd289a147c"
    "e9da3113b5f0b8c00a60b1ce1d7e819d7a431d7c90ea0e5f"};

std::vector<std::uint8_t> bytes_of(std::string_view hex) {
  std::vector<std::uint8_t> bytes(hex.size() / 2);
  sodium_hex2bin(bytes.data(), bytes.size(), hex.data(), hex.size(), nullptr, nullptr, nullptr);
  return bytes;
}

template <class P>
constexpr std::size_t table_scratch = P::windows * sizeof(WindowScratch<P>);

template <class P>
constexpr Scheme row(std::string_view name, std::size_t signature_size) {
  Scheme row{};
  row.algorithm.name = name;
  row.algorithm.public_key_size = P::key_size;
  row.algorithm.signature_size = signature_size;
  row.family = "classical";
  row.set = P::bits;
  row.prepared_public_size = sizeof(typename P::Public);
  row.portable = run_with<HostExec, run<HostExec, Portable>>;
  return row;
}

template <class P>
constexpr Scheme rsa_row(std::string_view name) {
  Scheme rsa = row<P>(name, P::size);
  rsa.scratch_size = [](Op, std::uint32_t, std::uint32_t encoded_keys, std::uint32_t) {
    return encoded_keys * sizeof(typename P::Public);
  };
  return rsa;
}

template <class P>
constexpr Scheme ecdsa_row(std::string_view name) {
  Scheme ecdsa = row<P>(name, 2 * P::size);
  // An inverse takes at most 16 bytes a word, and eight lanes may be one item.
  ecdsa.scratch_size = [](Op, std::uint32_t items, std::uint32_t encoded_keys, std::uint32_t) {
    return (items + 8) * std::size_t{16} * P::words +
           encoded_keys * (table_scratch<P> + sizeof(typename P::Public));
  };
  ecdsa.smallest_cpu_chunk = 64;  // which share an inversion
  return ecdsa;
}

// In the order of ClassicalSet.
constexpr std::array rows{rsa_row<Rsa<2048>>("rsa-2048"), rsa_row<Rsa<3072>>("rsa-3072"),
                          rsa_row<Rsa<4096>>("rsa-4096"), ecdsa_row<Ecdsa<256>>("p-256"),
                          ecdsa_row<Ecdsa<384>>("p-384")};

template <class P>
bool is_on_curve(const std::uint8_t* coordinates) {
  static const Curve<Portable, P> curve(P::constants());
  typename Curve<Portable, P>::Affine point;
  return curve.read([&](int /*lane*/) { return coordinates; }, point) != 0;
}

template <class P>
ByteView table_of_generator() {
  static const auto table = [] {
    auto made = std::make_unique<typename P::Public>();
    std::vector<std::uint8_t> memory(Arena::room(table_scratch<P>));
    Arena arena(memory);
    HostExec x(arena);
    const std::vector<std::uint8_t> point = bytes_of(definition<P::bits>.generator);
    make_tables<Portable, P>(x, {point.data(), nullptr, 0, point.size()}, 1, made.get());
    return made;
  }();
  return {reinterpret_cast<const std::uint8_t*>(table.get()), sizeof(*table)};
}

}  // namespace

template <int Bits>
const typename Ecdsa<Bits>::Constants& Ecdsa<Bits>::constants() {
  static const Constants all = [] {
    using LargeModulus = ring::LargeModulus<Portable, words>;
    const auto number = [](std::string_view hex) {
      return Stored::from_bytes(bytes_of(hex).data(), size);
    };
    Constants made{{number(definition<Bits>.p), {}, 0}, {number(definition<Bits>.n), {}, 0}, {}};
    LargeModulus::prepare(Bits, [&](int /*lane*/) { return &made.p; });
    LargeModulus::prepare(Bits, [&](int /*lane*/) { return &made.n; });
    const ring::PrimeField<Portable, words> f(made.p);
    made.b =
        f.to_montgomery(LargeModulus::Residue::broadcast(number(definition<Bits>.b))).stored(0);
    return made;
  }();
  return all;
}

template struct Ecdsa<256>;
template struct Ecdsa<384>;

const Scheme& scheme(ClassicalSet set) { return rows.at(static_cast<std::size_t>(set)); }

ByteView generator_table(ClassicalSet set) {
  return set == ClassicalSet::p256 ? table_of_generator<Ecdsa<256>>()
                                   : table_of_generator<Ecdsa<384>>();
}

bool is_point(ClassicalSet set, const std::uint8_t* coordinates) {
  return set == ClassicalSet::p256 ? is_on_curve<Ecdsa<256>>(coordinates)
                                   : is_on_curve<Ecdsa<384>>(coordinates);
}

}  // namespace latcrypt::classical
