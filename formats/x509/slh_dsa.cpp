#include "formats/x509/slh_dsa.h"

#include "formats/encoding/named_hash.h"

namespace latcrypt::formats::x509 {
namespace {

constexpr std::size_t winternitz_bits = 4;
constexpr std::size_t chain_end = (1 << winternitz_bits) - 1;
constexpr std::size_t checksum_digits = 3;

struct Prehash205 {
  const char* hash;
  const char* name;
  std::uint8_t last_arc;  // under 2.16.840.1.101.3.4.2
};

Prehash205 prehash_of(const SlhDsa& set) {
  if (set.shake) {
    return set.n == 16 ? Prehash205{"SHAKE128", "shake128", 11}
                       : Prehash205{"SHAKE256", "shake256", 12};
  }
  return set.n == 16 ? Prehash205{"SHA256", "sha256", 1} : Prehash205{"SHA512", "sha512", 3};
}

void append_big_endian(Bytes& out, std::uint64_t value, std::size_t size) {
  while (size-- > 0) {
    out.push_back(size < 8 ? static_cast<std::uint8_t>(value >> (8 * size)) : 0);
  }
}

// `count` bits from bit `first`, the most significant first.
std::uint64_t bits_at(ByteView bytes, std::size_t first, std::size_t count) {
  std::uint64_t value = 0;
  for (std::size_t bit = first; bit < first + count; ++bit) {
    value = value << 1 | (bytes[bit / 8] >> (7 - bit % 8) & 1U);
  }
  return value;
}

ByteView take_bytes(ByteView& bytes, std::size_t size) {
  const ByteView taken = bytes.first(size);
  bytes = bytes.subspan(size);
  return taken;
}

std::size_t bytes_for(std::size_t bits) { return (bits + 7) / 8; }

// The low `bits` of the next whole bytes.
std::uint64_t take_index(ByteView& digest, std::size_t bits) {
  const std::size_t size = bytes_for(bits);
  return bits_at(take_bytes(digest, size), 8 * size - bits, bits);
}

// Section 4.2. The last three words are named for their use in a tree.
struct Address {
  enum Type : std::uint8_t { wots_hash, wots_key, tree_node, fors_node, fors_roots };

  Type type;
  std::uint64_t key_pair = 0;
  std::uint64_t height = 0;  // or the chain
  std::uint64_t index = 0;   // or the step in it
};

// Works its way through one signature, from the message up to the root.
class SlhClimb {
 public:
  SlhClimb(const SlhDsa& set, ByteView key, ByteView signature)
      : set_(set),
        key_(key),
        rest_(signature),
        narrow_(set.shake ? "SHAKE256" : "SHA256"),
        wide_(set.shake ? "SHAKE256" : prehash_of(set).hash) {}

  // Algorithms 13 and 20, for the message `prefix` || `message`.
  Bytes root(ByteView prefix, ByteView message) {
    const Bytes digest = hash_message(take_bytes(rest_, set_.n), prefix, message);
    ByteView unused = digest;
    const ByteView choices = take_bytes(unused, bytes_for(set_.fors_trees * set_.fors_height));
    tree_ = take_index(unused, (set_.layers - 1) * set_.tree_height);
    std::uint64_t leaf = take_index(unused, set_.tree_height);
    Bytes node = fors_key(choices, leaf);
    for (; layer_ < set_.layers; ++layer_) {
      node = climb(wots_key(node, leaf), {Address::tree_node, 0, 0, leaf}, set_.tree_height);
      leaf = tree_ % (1U << set_.tree_height);
      tree_ >>= set_.tree_height;
    }
    return node;
  }

 private:
  [[nodiscard]] ByteView seed() const { return key_.first(set_.n); }

  // H_msg of section 11, and more bytes than any set needs. With SHA-2 it ends in MGF1.
  Bytes hash_message(ByteView randomizer, ByteView prefix, ByteView message) {
    wide_.start().update(randomizer).update(key_).update(prefix).update(message);
    auto inner = copy_of<Bytes>(wide_.finish());
    if (set_.shake) {
      return inner;
    }
    Bytes digest;
    for (std::uint8_t block = 0; digest.size() < 64; ++block) {
      const std::array<std::uint8_t, 4> counter{0, 0, 0, block};
      wide_.start().update(randomizer).update(seed()).update(inner).update(counter);
      append(digest, wide_.finish());
    }
    return digest;
  }

  // F for one value, and H or T for more. SHA-2 pads the seed to a block, and takes a shorter
  // address. The result is good until the next call.
  ByteView tweaked_hash(const Address& address, ByteView values) {
    const bool is_wide = values.size() > set_.n && set_.n > 16;
    input_.assign(seed().begin(), seed().end());
    input_.resize(set_.shake ? set_.n : is_wide ? 128 : 64);
    append_big_endian(input_, layer_, set_.shake ? 4 : 1);
    append_big_endian(input_, tree_, set_.shake ? 12 : 8);
    append_big_endian(input_, address.type, set_.shake ? 4 : 1);
    for (const std::uint64_t word : {address.key_pair, address.height, address.index}) {
      append_big_endian(input_, word, 4);
    }
    append(input_, values);
    return (is_wide ? wide_ : narrow_).start().update(input_).finish().first(set_.n);
  }

  // From a leaf at `address`, by the siblings that come next in the signature.
  Bytes climb(ByteView node, Address address, std::size_t height) {
    for (Bytes pair; address.height < height;) {
      const ByteView sibling = take_bytes(rest_, set_.n);
      const bool is_right = address.index % 2 == 1;
      pair = copy_of<Bytes>(is_right ? sibling : node);
      append(pair, is_right ? node : sibling);
      ++address.height;
      address.index /= 2;
      node = tweaked_hash(address, pair);
    }
    return copy_of<Bytes>(node);
  }

  // Algorithm 17.
  Bytes fors_key(ByteView choices, std::uint64_t key_pair) {
    const std::size_t height = set_.fors_height;
    Bytes roots;
    for (std::size_t i = 0; i < set_.fors_trees; ++i) {
      const Address leaf{Address::fors_node, key_pair, 0,
                         (i << height) + bits_at(choices, i * height, height)};
      append(roots, climb(tweaked_hash(leaf, take_bytes(rest_, set_.n)), leaf, height));
    }
    return copy_of<Bytes>(tweaked_hash({Address::fors_roots, key_pair}, roots));
  }

  // Algorithm 8.
  ByteView wots_key(Bytes message, std::uint64_t key_pair) {
    const std::size_t digits = 2 * set_.n;
    std::uint64_t checksum = 0;
    for (std::size_t i = 0; i < digits; ++i) {
      checksum += chain_end - bits_at(message, i * winternitz_bits, winternitz_bits);
    }
    append_big_endian(message, checksum << 4, 2);
    Bytes ends;
    for (std::size_t i = 0; i < digits + checksum_digits; ++i) {
      ByteView value = take_bytes(rest_, set_.n);
      for (std::uint64_t step = bits_at(message, i * winternitz_bits, winternitz_bits);
           step < chain_end; ++step) {
        value = tweaked_hash({Address::wots_hash, key_pair, i, step}, value);
      }
      append(ends, value);
    }
    return tweaked_hash({Address::wots_key, key_pair}, ends);
  }

  const SlhDsa& set_;
  ByteView key_;
  ByteView rest_;  // of the signature
  NamedHash narrow_;
  NamedHash wide_;
  std::uint64_t layer_ = 0;
  std::uint64_t tree_ = 0;
  Bytes input_;
};

}  // namespace

// NIST numbers the six sizes with SHA-2 and then with SHAKE: from 20 pure, and from 35 pre-hashed.
std::optional<SlhDsa> SlhDsa::of_oid(std::string_view oid) {
  constexpr std::string_view arc = "2.16.840.1.101.3.4.3.";
  constexpr std::array sizes{SlhDsa{16, 7, 9, 12, 14}, SlhDsa{16, 22, 3, 6, 33},
                             SlhDsa{24, 7, 9, 14, 17}, SlhDsa{24, 22, 3, 8, 33},
                             SlhDsa{32, 8, 8, 14, 22}, SlhDsa{32, 17, 4, 9, 35}};
  for (std::size_t i = 0; i < 24 && oid.starts_with(arc); ++i) {
    if (oid.substr(arc.size()) == std::to_string((i < 12 ? 20 : 35) + i % 12)) {
      SlhDsa set = sizes.at(i % 6);
      set.shake = i % 12 >= 6;
      set.prehashed = i >= 12;
      return set;
    }
  }
  return std::nullopt;
}

std::optional<SlhDsa> SlhDsa::named(std::string_view name) {
  for (int arc = 20; arc < 32; ++arc) {
    const auto set = of_oid("2.16.840.1.101.3.4.3." + std::to_string(arc));
    if (std::ranges::equal(name, set->name(), {},
                           [](unsigned char c) { return std::tolower(c); })) {
      return set;
    }
  }
  return std::nullopt;
}

std::string SlhDsa::name() const {
  const std::string pure = std::string(shake ? "slh-dsa-shake-" : "slh-dsa-sha2-") +
                           std::to_string(8 * n) + (layers > 8 ? 'f' : 's');
  return prehashed ? "hash-" + pure + '-' + prehash_of(*this).name : pure;
}

std::size_t SlhDsa::signature_size() const {
  return n *
         (1 + fors_trees * (1 + fors_height) + layers * (2 * n + checksum_digits + tree_height));
}

// Algorithms 24 and 25.
bool SlhDsa::verify(ByteView key, ByteView message, ByteView signature) const {
  Bytes prefix{0, 0};
  if (prehashed) {
    const Prehash205 prehash = prehash_of(*this);
    prefix = {1, 0, 0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02, prehash.last_arc};
    append(prefix, NamedHash(prehash.hash).start().update(message).finish());
    message = {};
  }
  return verify_encoded(key, prefix, signature, message);
}

bool SlhDsa::verify_encoded(ByteView key, ByteView encoded, ByteView signature,
                            ByteView rest) const {
  return key.size() == key_size() && signature.size() == signature_size() &&
         equal_vartime(SlhClimb(*this, key, signature).root(encoded, rest), key.subspan(n));
}

}  // namespace latcrypt::formats::x509
