#include "lab/tools/authorities.h"

#include <openssl/evp.h>
#include <openssl/x509.h>

#include "lab/tools/test_certificate.h"

namespace latcrypt::tools {
namespace {

using formats::Bytes;

void require(bool done) {
  if (!done) {
    throw Error("making a key or a signature failed");
  }
}

class Lattice : public Authorities {
 public:
  Lattice(const Algorithm& algorithm, std::size_t count) : set_(algorithm) {
    Bytes secrets;
    generate(count, secrets);
    for (std::size_t i = 0; i < count; ++i) {
      keys_.emplace_back(set_, Rows::fixed(secrets, set_.secret_key_size)[i]);
    }
  }

  [[nodiscard]] SecretBytes algorithm(std::uint32_t /*ca*/) const override {
    return identifier_of(set_);
  }
  [[nodiscard]] SecretBytes key(std::uint32_t ca) const override {
    return formats::write_spki({{&set_}, keys_[ca].public_key().bytes()});
  }

  std::vector<SecretBytes> leaf_keys(std::span<const std::uint32_t> cas) override {
    Bytes secrets;
    const Bytes raw = generate(cas.size(), secrets);
    std::vector<SecretBytes> keys(cas.size());
    for (std::size_t i = 0; i < cas.size(); ++i) {
      keys[i] = formats::write_spki({{&set_}, Rows::fixed(raw, set_.public_key_size)[i]});
    }
    return keys;
  }

  std::vector<Bytes> sign(std::span<const std::uint32_t> cas, const Rows& messages) override {
    Bytes rows(cas.size() * set_.signature_size);
    std::vector<Result> results(cas.size());
    engine_.sign(set_, {.keys = {keys_, cas}, .messages = messages}, rows, results);
    std::vector<Bytes> signatures(cas.size());
    for (std::size_t i = 0; i < cas.size(); ++i) {
      require(results[i].status == Status::ok);
      formats::append(signatures[i],
                      Rows::fixed(rows, set_.signature_size)[i].first(results[i].size));
    }
    return signatures;
  }

 private:
  // Returns the public keys.
  Bytes generate(std::size_t count, Bytes& secrets) {
    Bytes keys(count * set_.public_key_size);
    secrets.resize(count * set_.secret_key_size);
    std::vector<Result> results(count);
    engine_.generate(set_, keys, secrets, results);
    return keys;
  }

  const Algorithm& set_;
  Engine engine_{{.device = Device::cpu, .threads = 1}};  // every worker calls it
  std::vector<SecretKey> keys_;
};

class Classical : public Authorities {
 public:
  explicit Classical(std::size_t count) {
    for (std::uint32_t ca = 0; ca < count; ++ca) {
      const char* curve = kind_of(ca).curve;
      EVP_PKEY* made = curve != nullptr
                           ? EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", curve)
                           : EVP_PKEY_Q_keygen(nullptr, nullptr, "RSA", std::size_t{2048});
      keys_.emplace_back(made, EVP_PKEY_free);
      require(made != nullptr);
      std::uint8_t* next = public_keys_.emplace_back(i2d_PUBKEY(made, nullptr)).data();
      require(i2d_PUBKEY(made, &next) > 0);
    }
  }

  [[nodiscard]] SecretBytes algorithm(std::uint32_t ca) const override {
    formats::der::Writer out;
    out.nest(formats::der::Tag::sequence, [&] {
      out.oid(kind_of(ca).oid);
      if (kind_of(ca).curve == nullptr) {
        out.add(formats::der::Tag::null, {});
      }
    });
    return out.take();
  }
  [[nodiscard]] SecretBytes key(std::uint32_t ca) const override { return public_keys_[ca]; }

  std::vector<SecretBytes> leaf_keys(std::span<const std::uint32_t> cas) override {
    std::vector<SecretBytes> keys(cas.size());
    std::ranges::transform(cas, keys.begin(), [&](std::uint32_t ca) { return key(ca); });
    return keys;
  }

  std::vector<Bytes> sign(std::span<const std::uint32_t> cas, const Rows& messages) override {
    std::vector<Bytes> signatures(cas.size(), Bytes(256));
    for (std::size_t i = 0; i < cas.size(); ++i) {
      const std::shared_ptr<EVP_MD_CTX> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
      std::size_t size = signatures[i].size();
      require(context &&
              EVP_DigestSignInit_ex(context.get(), nullptr, kind_of(cas[i]).hash, nullptr, nullptr,
                                    keys_[cas[i]].get(), nullptr) == 1 &&
              EVP_DigestSign(context.get(), signatures[i].data(), &size, messages[i].data(),
                             messages[i].size()) == 1);
      signatures[i].resize(size);
    }
    return signatures;
  }

 private:
  struct Kind {
    const char* curve;
    const char* hash;
    std::string_view oid;
  };

  static Kind kind_of(std::uint32_t ca) {
    return ca % 4 < 2    ? Kind{nullptr, "SHA256", "1.2.840.113549.1.1.11"}
           : ca % 4 == 2 ? Kind{"P-256", "SHA256", "1.2.840.10045.4.3.2"}
                         : Kind{"P-384", "SHA384", "1.2.840.10045.4.3.3"};
  }

  std::vector<std::shared_ptr<EVP_PKEY>> keys_;
  std::vector<SecretBytes> public_keys_;
};

}  // namespace

std::unique_ptr<Authorities> lattice_authorities(const Algorithm& algorithm, std::size_t count) {
  return std::make_unique<Lattice>(algorithm, count);
}

std::unique_ptr<Authorities> classical_authorities(std::size_t count) {
  return std::make_unique<Classical>(count);
}

}  // namespace latcrypt::tools
