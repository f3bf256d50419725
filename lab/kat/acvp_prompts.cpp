// Fresh prompts for ML-DSA and ML-KEM, to test another implementation with.
#include <cctype>

#include "core/primitives/sponge.h"
#include "formats/error.h"
#include "lab/kat/acvp.h"

namespace latcrypt::lab::acvp {
namespace {

using formats::JsonLine;

// How a message comes to be signed, in the order of the groups.
enum class Way : std::uint8_t { pure, prehash, internal, mu };
constexpr std::array ways{Way::pure, Way::prehash, Way::internal, Way::mu};

// What is done to a signature's case. The last two leave the hints the same set, so only a verifier
// that checks their encoding refuses them (FIPS 204, Algorithm 21).
enum class Change : std::uint8_t { none, message, commitment, response, hint_order, hint_padding };
constexpr std::array changes{Change::none,        Change::message,  Change::commitment,
                             Change::none,        Change::response, Change::hint_order,
                             Change::hint_padding};

class PromptWriter {
 public:
  PromptWriter(Engine& engine, const Algorithm& set, ByteView seed, std::size_t count)
      : engine_(engine), set_(set), name_(set.name), count_(count) {
    std::ranges::transform(name_, name_.begin(),
                           [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
    random_.absorb(formats::bytes_of(name_));
    random_.absorb(seed);
  }

  std::vector<FreshPrompt> signature_prompts() {
    add_group(count_, {},
              [&](JsonLine& test, std::size_t /*i*/) { test.string("seed", upper_hex(draw(32))); });
    std::vector<FreshPrompt> prompts{finish("keyGen")};
    for (const bool deterministic : {true, false}) {
      for (const Way way : ways) {
        add_group(count_, group_for(way).boolean("deterministic", deterministic),
                  [&](JsonLine& test, std::size_t /*i*/) {
                    add_message(test.string("sk", upper_hex(key().expanded())), message(way));
                    if (!deterministic) {
                      test.string("rnd", upper_hex(draw(32)));
                    }
                  });
      }
    }
    prompts.push_back(finish("sigGen"));
    for (const Way way : ways) {
      add_group(std::max(count_, changes.size()), group_for(way),
                [&, first = below(changes.size())](JsonLine& test, std::size_t i) {
                  add_signed(test, way, changes.at((first + i) % changes.size()));
                });
    }
    prompts.push_back(finish("sigVer"));
    return prompts;
  }

  std::vector<FreshPrompt> kem_prompts() {
    add_group(count_, {}, [&](JsonLine& test, std::size_t /*i*/) {
      test.string("d", upper_hex(draw(32)));
      test.string("z", upper_hex(draw(32)));
    });
    std::vector<FreshPrompt> prompts{finish("keyGen")};
    add_group(count_, JsonLine().string("function", "encapsulation"),
              [&](JsonLine& test, std::size_t /*i*/) {
                test.string("ek", upper_hex(key().public_key().bytes()));
                test.string("m", upper_hex(draw(32)));
              });
    add_half_bad("decapsulation", [&](JsonLine& test, const SecretKey& pair, bool bad) {
      formats::Bytes ciphertext;
      checks::run_alone(engine_, [&, random = draw(32)](checks::Replay& replay) {
        ciphertext = replay.encapsulate(set_, pair.public_key().bytes(), random).ciphertext;
      });
      if (bad) {
        flip(ciphertext);
      }
      test.string("dk", upper_hex(pair.expanded())).string("c", upper_hex(ciphertext));
    });
    add_half_bad("encapsulationKeyCheck", [&](JsonLine& test, const SecretKey& pair, bool bad) {
      auto bytes = formats::copy_of<formats::Bytes>(pair.public_key().bytes());
      if (bad) {  // a coefficient becomes q, which is 0xd01
        const std::size_t at = 3 * below(bytes.size() / 3 - 11);
        bytes[at] = 0x01;
        bytes[at + 1] = (bytes[at + 1] & 0xf0) | 0x0d;
      }
      test.string("ek", upper_hex(bytes));
    });
    add_half_bad("decapsulationKeyCheck", [&](JsonLine& test, const SecretKey& pair, bool bad) {
      auto bytes = formats::copy_of<formats::Bytes>(pair.expanded());
      if (bad) {
        flip(std::span(bytes).last(64).first(32));  // the hash of the public key
      }
      test.string("dk", upper_hex(bytes));
    });
    prompts.push_back(finish("encapDecap"));
    return prompts;
  }

 private:
  formats::Bytes draw(std::size_t size) {
    formats::Bytes bytes(size);
    random_.squeeze(bytes);
    return bytes;
  }
  std::size_t below(std::size_t end) {
    const formats::Bytes bytes = draw(3);
    return (bytes[0] * 65536U + bytes[1] * 256U + bytes[2]) % end;
  }
  void flip(std::span<std::uint8_t> bytes) {
    const std::size_t bit = below(8 * bytes.size());
    bytes[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
  }
  SecretKey key() { return SecretKey::from_seed(set_, draw(set_.seed_size)); }

  checks::Message message(Way way) {
    using Form = checks::Message::Form;
    checks::Message made{way == Way::mu         ? Form::digest
                         : way == Way::internal ? Form::internal
                                                : Form::external,
                         draw(way == Way::mu ? set_.digest_size : 1 + below(2048))};
    if (made.form == Form::external) {
      const std::size_t kind = below(4);
      made.context = draw(kind == 0 ? 0 : kind == 1 ? 255 : below(256));
      made.prehash =
          static_cast<Prehash>(way == Way::prehash ? 1 + hashes_used_++ % hash_names.size() : 0);
    }
    return made;
  }

  static JsonLine group_for(Way way) {
    JsonLine group;
    return way == Way::pure || way == Way::prehash
               ? group.string("signatureInterface", "external")
                     .string("preHash", way == Way::pure ? "pure" : "preHash")
               : group.string("signatureInterface", "internal")
                     .boolean("externalMu", way == Way::mu);
  }

  static void add_message(JsonLine& test, const checks::Message& message) {
    test.string(message.form == checks::Message::Form::digest ? "mu" : "message",
                upper_hex(message.bytes));
    if (message.form == checks::Message::Form::external) {
      test.string("context", upper_hex(message.context));
    }
    if (message.prehash != Prehash::none) {
      test.string("hashAlg", hash_names.at(static_cast<std::size_t>(message.prehash) - 1));
    }
  }

  void add_signed(JsonLine& test, Way way, Change change) {
    // FIPS 204, table 1. A signature ends with omega places of hints, and the end of each of k
    // rows.
    const std::size_t k = set_.name.ends_with("44") ? 4 : set_.name.ends_with("65") ? 6 : 8;
    const std::size_t omega = k == 4 ? 80 : k == 6 ? 55 : 75;
    const SecretKey pair = key();
    checks::Message signed_message = message(way);
    formats::Bytes signature;
    while (signature.empty() || signature.back() == omega || signature[signature.size() - k] < 2) {
      checks::run_alone(engine_, [&, random = draw(32)](checks::Replay& replay) {
        signature = replay.sign(set_, pair.bytes(), signed_message, random);
      });
    }
    const auto hints = std::span(signature).last(omega + k).first(omega);
    if (change == Change::message) {
      flip(signed_message.bytes);
    } else if (change == Change::commitment) {
      flip(std::span(signature).first(8 * k));
    } else if (change == Change::response) {
      flip(std::span(signature).first(signature.size() - omega - k).subspan(8 * k));
    } else if (change == Change::hint_order) {
      std::swap(hints[0], hints[1]);
    } else if (change == Change::hint_padding) {
      hints.back() = 1;
    }
    add_message(test.string("pk", upper_hex(pair.public_key().bytes())), signed_message);
    test.string("signature", upper_hex(signature));
  }

  template <class Fill>
  void add_half_bad(std::string_view function, const Fill& fill) {
    add_group(std::max<std::size_t>(count_, 2), JsonLine().string("function", function),
              [&, first = below(2)](JsonLine& test, std::size_t i) {
                fill(test, key(), (first + i) % 2 == 1);
              });
  }

  template <class Fill>
  void add_group(std::size_t size, JsonLine group, const Fill& fill) {
    std::vector<JsonLine> tests(size);
    for (std::size_t i = 0; i < size; ++i) {
      fill(tests[i].integer("tcId", ++cases_), i);
    }
    group.integer("tgId", groups_.size() + 1)
        .string("testType", "AFT")
        .string("parameterSet", name_);
    groups_.push_back(group.objects("tests", tests));
  }

  FreshPrompt finish(std::string_view mode) {
    JsonLine set;
    // A number of its own keeps a response to other prompts from being taken for one to these.
    set.integer("vsId", below(1 << 24))
        .string("algorithm", name_.substr(0, 6))
        .string("mode", mode);
    set.string("revision", set_.kind == "kem" ? "FIPS203" : "FIPS204").boolean("isSample", false);
    cases_ = 0;
    return {name_ + '-' + std::string(mode),
            set.objects("testGroups", std::exchange(groups_, {})).line()};
  }

  Engine& engine_;
  const Algorithm& set_;
  std::string name_;
  std::size_t count_;
  Sponge random_ = Sponge::shake(256);
  std::size_t hashes_used_ = 0;
  std::size_t cases_ = 0;
  std::vector<JsonLine> groups_;
};

}  // namespace

std::vector<FreshPrompt> make_prompts(Engine& engine, const Algorithm& algorithm, ByteView seed,
                                      std::size_t count) {
  if (!algorithm.name.starts_with("ml-")) {
    throw formats::refusal(algorithm.name, "ML-DSA or ML-KEM, which ACVP has vector sets for");
  }
  PromptWriter writer(engine, algorithm, seed, count);
  return algorithm.kind == "kem" ? writer.kem_prompts() : writer.signature_prompts();
}

}  // namespace latcrypt::lab::acvp
