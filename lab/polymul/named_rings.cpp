#include "lab/polymul/named_rings.h"

#include <algorithm>
#include <string>
#include <vector>

#include "core/schemes/falcon/params.h"
#include "core/schemes/glp/params.h"
#include "core/schemes/mldsa/params.h"
#include "core/schemes/mlkem/params.h"
#include "core/schemes/ntru/params.h"
#include "core/schemes/ntruencrypt/params.h"
#include "core/schemes/ntrumls/params.h"
#include "core/schemes/ntruprime/lpr.h"
#include "core/schemes/ntruprime/streamlined.h"
#include "core/schemes/saber/pke.h"

namespace latcrypt::polymul {
namespace {

using ring::cyclic;
using ring::negacyclic;

constexpr Ring modulo(ring::Quotient quotient, std::int64_t q) {
  return {quotient, static_cast<std::uint32_t>(q)};
}

constexpr KemProducts of_rank(int k) { return {k * k + k, k * k + 2 * k}; }

template <class P>
constexpr Ring ntru_ring = modulo(cyclic(P::n), P::q);
template <class P>
constexpr Ring prime_ring = modulo(ring::ntru_prime(P::p), P::q);

std::vector<NamedRing> list_rings() {
  constexpr Ring mldsa_ring = modulo(negacyclic(mldsa::n), mldsa::q);
  constexpr Ring mlkem_ring = modulo(negacyclic(mlkem::n), mlkem::q);
  constexpr Ring saber_ring = modulo(negacyclic(saber::n), 1 << saber::q_bits);
  std::vector<NamedRing> rows{
      {"ml-dsa-44", mldsa_ring},
      {"ml-dsa-65", mldsa_ring},
      {"ml-dsa-87", mldsa_ring},
      {"falcon-512", modulo(negacyclic(falcon::Falcon512::n), falcon::q)},
      {"falcon-1024", modulo(negacyclic(falcon::Falcon1024::n), falcon::q)},
      {"mlkem768x25519", mlkem_ring, of_rank(mlkem::MlKem768::k)},
      {"ml-kem-512", mlkem_ring, of_rank(mlkem::MlKem512::k)},
      {"ml-kem-768", mlkem_ring, of_rank(mlkem::MlKem768::k)},
      {"ml-kem-1024", mlkem_ring, of_rank(mlkem::MlKem1024::k)},
      {"ntruhps2048509", ntru_ring<ntru::Hps2048509>, {{1, 2}}},
      {"ntruhps2048677", ntru_ring<ntru::Hps2048677>, {{1, 2}}},
      {"ntruhps4096821", ntru_ring<ntru::Hps4096821>, {{1, 2}}},
      {"ntruhrss701", ntru_ring<ntru::Hrss701>, {{1, 2}}},
      {"sntrup653", prime_ring<ntruprime::Sntrup653>, {{1, 3}}},
      {"sntrup761", prime_ring<ntruprime::Sntrup761>, {{1, 3}}},
      {"sntrup857", prime_ring<ntruprime::Sntrup857>, {{1, 3}}},
      {"ntrulpr653", prime_ring<ntruprime::Ntrulpr653>, {{2, 3}}},
      {"ntrulpr761", prime_ring<ntruprime::Ntrulpr761>, {{2, 3}}},
      {"ntrulpr857", prime_ring<ntruprime::Ntrulpr857>, {{2, 3}}},
      {"lightsaber", saber_ring, of_rank(saber::LightSaber::l)},
      {"saber", saber_ring, of_rank(saber::Saber::l)},
      {"firesaber", saber_ring, of_rank(saber::FireSaber::l)},
  };
  for (const Algorithm* set : algorithms()) {
    if (set->is_composite) {
      rows.push_back({set->name, mldsa_ring});
    }
  }
  for (const auto& set : ntrumls::sets) {
    rows.push_back({set.name, modulo(cyclic(set.params.n), 1 << set.params.log_q)});
  }
  for (const auto& set : glp::sets) {
    rows.push_back({set.name, modulo(negacyclic(set.params.n), set.params.p)});
  }
  for (const auto& set : ntruencrypt::sets) {
    rows.push_back({set.name, modulo(cyclic(set.params.n), ntruencrypt::q)});
  }
  return rows;
}

}  // namespace

const NamedRing& ring_of(std::string_view name) {
  static const std::vector<NamedRing> rows = list_rings();
  const auto row = std::ranges::find(rows, name, &NamedRing::name);
  if (row == rows.end()) {
    throw Error("the ring of " + std::string(name) + " is not known");
  }
  return *row;
}

}  // namespace latcrypt::polymul
