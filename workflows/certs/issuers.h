// The certificates that may have issued others, each held once and found by name.
#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <shared_mutex>
#include <vector>

#include "formats/encoding/sha256.h"
#include "formats/x509/algorithms.h"
#include "formats/x509/certificate.h"

namespace latcrypt::workflows::certs {

namespace x509 = formats::x509;

// Of one signature: all its checks, and those under keys that its key identifier speaks against.
inline constexpr std::size_t most_checks = 1000;
inline constexpr std::size_t most_long_shots = 100;

// A key under a name. Renewed and cross-signed certificates of one CA share one, so that a
// signature is checked once for all of them.
class IssuerKey {
 public:
  IssuerKey(std::size_t number, ByteView spki, bool anchored)
      : id(number), anchor(anchored), spki_(spki) {}

  [[nodiscard]] std::string_view spki() const { return formats::text_of(spki_); }
  // On first use, by any thread.
  [[nodiscard]] const x509::SubjectKey& loaded() const;

  const std::size_t id;
  const bool anchor;  // one of its certificates is

 private:
  ByteView spki_;
  mutable std::once_flag loaded_;
  mutable std::unique_ptr<x509::SubjectKey> key_;
};

struct Issuer {
  formats::Bytes der;
  x509::Certificate certificate;
  formats::Sha256Digest sha256{};
  bool anchor = false;
  // Set by Issuers::seal:
  std::size_t id = 0;
  const IssuerKey* key = nullptr;
};

// The keys of one name, each list with the anchors first, then the CAs, and else by SHA-256.
struct Namesakes {
  std::vector<const IssuerKey*> all;
  std::vector<const IssuerKey*> without_key_id;
  std::map<std::string_view, std::vector<const IssuerKey*>> by_key_id;
  std::map<std::string_view, const IssuerKey*> by_key;

  // Both add to `out`: those that a signature with this identifier may be by, up to one more than
  // most_checks, and some of the others.
  void list_likely(ByteView key_id, std::vector<const IssuerKey*>& out) const;
  void list_long_shots(ByteView key_id, std::vector<const IssuerKey*>& out) const;
};

// Ordered maps throughout, so that no input can make its keys collide.
class Issuers {
 public:
  // Any thread, but an anchor only while no other adds.
  void add(const x509::Certificate& certificate, bool anchor);
  // Orders and indexes them, in a way that the order of adding does not affect.
  void seal();

  [[nodiscard]] std::span<const Issuer* const> all() const { return sorted_; }
  [[nodiscard]] std::size_t key_count() const { return keys_.size(); }
  // Both are null if there is none. `name` is from x509::comparable_name.
  [[nodiscard]] const Issuer* find(ByteView der) const;
  [[nodiscard]] const Namesakes* named(std::string_view name) const;
  // For a signer of that distinguished name, in the order in which to try them.
  [[nodiscard]] std::vector<const IssuerKey*> candidates(ByteView name, ByteView key_id) const;

 private:
  std::shared_mutex mutex_;
  std::map<std::string_view, std::unique_ptr<Issuer>> by_der_;
  std::vector<const Issuer*> sorted_;
  std::deque<IssuerKey> keys_;
  std::map<std::string, Namesakes, std::less<>> by_name_;
};

// Certificates, CRLs or responses, by its extensions.
bool may_sign(const x509::Certificate& certificate);
bool is_self_issued(const x509::Certificate& certificate);

}  // namespace latcrypt::workflows::certs
