// Certificates that are no CAs, and yet have a name that another gives as its issuer. They are
// rare, so the first pass keeps only a hash of each leaf's name, and these few are read again.
#pragma once

#include <deque>
#include <vector>

#include "workflows/certs/dump.h"
#include "workflows/certs/issuers.h"

namespace latcrypt::workflows::certs {

// Names are from x509::comparable_name. Should two hashes collide, a leaf is kept needlessly.
class NamedLeaves {
 public:
  static constexpr std::uint64_t no_leaf = 0;
  static std::uint64_t hash(std::string_view name) {
    return std::hash<std::string_view>()(name) | 1;
  }

  // The issuer that some certificate asks for.
  struct Wish {
    Wish(std::string_view issuer, ByteView key_id)
        : name(hash(issuer)), name_and_key(3 * name + hash(formats::text_of(key_id))) {}
    // NOLINTNEXTLINE(modernize-use-nullptr): about the 0 that the compiler compares with
    auto operator<=>(const Wish&) const = default;

    std::uint64_t name;
    std::uint64_t name_and_key;
  };

  // Of the next records of the dump, `subjects` having a value for each.
  void add(std::span<const std::uint64_t> subjects, std::span<const Wish> wishes);
  // Adds the leaves that are wished for.
  void fetch(const Dump& dump, Issuers& issuers);

  // Sorts them, and drops those that repeat.
  static void tidy(std::vector<Wish>& wishes);

 private:
  class Fetcher;

  [[nodiscard]] bool is_wished(std::uint64_t name) const {
    return std::ranges::binary_search(wishes_, name, {}, &Wish::name);
  }

  std::deque<std::uint64_t> subjects_;
  std::vector<Wish> wishes_;
  std::size_t tidy_at_ = 0;
};

}  // namespace latcrypt::workflows::certs
