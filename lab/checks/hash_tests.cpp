#include "lab/checks/hash_tests.h"

#include <cctype>
#include <utility>

#include "core/primitives/keccak.h"
#include "core/primitives/sponge.h"

namespace latcrypt::checks {
namespace {

Sponge sponge_of(HashFunction function) {
  return function.shake ? Sponge::shake(function.bits) : Sponge::sha3(function.bits);
}

void hash_bytes(HashFunction function, ByteView message, Bytes& digest) {
  Sponge sponge = sponge_of(function);
  sponge.absorb(message);
  sponge.squeeze(digest);
}

// FIPS 202, Algorithms 8 and 9, a bit at a time. No scheme hashes part of a byte, so Sponge cannot.
void hash_bits(HashFunction function, const BitString& message, Bytes& digest) {
  const auto rate = static_cast<std::size_t>(1600 - 2 * function.bits);
  std::uint64_t state[keccak::state_words]{};
  std::size_t used = 0;
  const auto absorb = [&](std::uint64_t bit) {
    state[used / 64] ^= (bit & 1) << used % 64;
    if (++used == rate) {
      keccak::permute(state);
      used = 0;
    }
  };
  for (std::uint64_t i = 0; i < message.length; ++i) {
    absorb(message.bytes[i / 8] >> i % 8);
  }
  for (unsigned suffix = function.shake ? keccak::shake_suffix : keccak::sha3_suffix; suffix != 0;
       suffix >>= 1) {
    absorb(suffix);
  }
  used = rate - 1;
  absorb(1);
  for (std::uint8_t& byte : digest) {
    if (used == rate) {
      keccak::permute(state);
      used = 0;
    }
    byte = static_cast<std::uint8_t>(state[used / 64] >> used % 64);
    used += 8;
  }
}

}  // namespace

std::optional<HashFunction> HashFunction::named(std::string_view name) {
  std::string plain;
  for (const char c : name) {
    plain.append(c == '-' || c == '_' ? 0 : 1,
                 static_cast<char>(std::tolower(static_cast<unsigned char>(c))));
  }
  for (const HashFunction function : {HashFunction{true, 128},
                                      {true, 256},
                                      {false, 224},
                                      {false, 256},
                                      {false, 384},
                                      {false, 512}}) {
    if (plain == (function.shake ? "shake" : "sha3") + std::to_string(function.bits)) {
      return function;
    }
  }
  return std::nullopt;
}

BitString HashFunction::digest(Replay& replay, const BitString& message,
                               std::uint64_t length) const {
  BitString made{Bytes((length + 7) / 8), length};
  if (message.length % 8 != 0) {
    hash_bits(*this, message, made.bytes);
  } else {
    const Bytes batched = replay.hash(shake, bits, message.bytes, made.bytes.size());
    hash_bytes(*this, message.bytes, made.bytes);
    require(batched == made.bytes, "a batch and a stream disagree");
  }
  made.bytes.back() &= static_cast<std::uint8_t>(0xff >> (8 - length % 8) % 8);
  return made;
}

Bytes HashFunction::digest_of_repeated(ByteView content, std::uint64_t size) const {
  Bytes block;
  while (block.size() < 1 << 16) {
    block.insert(block.end(), content.begin(), content.end());
  }
  Sponge sponge = sponge_of(*this);
  for (; size > block.size(); size -= block.size()) {
    sponge.absorb(block);
  }
  sponge.absorb(ByteView(block).first(size));
  Bytes made(static_cast<std::size_t>(bits) / 8);
  sponge.squeeze(made);
  return made;
}

MonteCarlo::MonteCarlo(HashFunction function, ByteView seed, bool alternate, std::size_t least,
                       std::size_t most)
    : function_(function),
      digest_(seed.begin(), seed.end()),
      message_size_(function.shake ? 16
                    : alternate    ? seed.size()
                                   : 0),
      least_(least),
      most_(most),
      size_(function.shake ? most : static_cast<std::size_t>(function.bits) / 8) {}

const Bytes& MonteCarlo::next() {
  for (int i = 0; i < 1000; ++i) {
    Bytes message = std::exchange(digest_, Bytes(size_));
    message.resize(message_size_ != 0 ? message_size_ : message.size());
    hash_bytes(function_, message, digest_);
    if (function_.shake) {
      size_ = least_ + (digest_[size_ - 2] * 256U + digest_[size_ - 1]) % (most_ - least_ + 1);
    }
  }
  return digest_;
}

}  // namespace latcrypt::checks
