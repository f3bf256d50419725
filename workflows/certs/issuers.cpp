#include "workflows/certs/issuers.h"

#include "formats/x509/name.h"

namespace latcrypt::workflows::certs {

using formats::text_of;

const x509::SubjectKey& IssuerKey::loaded() const {
  std::call_once(loaded_, [this] { key_ = std::make_unique<x509::SubjectKey>(spki_); });
  return *key_;
}

void Namesakes::list(ByteView key_id, std::size_t most, std::vector<const IssuerKey*>& out) const {
  const auto found = by_key_id.find(text_of(key_id));
  using List = std::span<const IssuerKey* const>;
  List matching = found != by_key_id.end() ? List(found->second) : List();
  List others = all;
  const List every_match = matching;
  for (const bool anchors : {true, false}) {
    const auto next_fits = [&](List rest) {
      return !rest.empty() && rest[0]->anchor == anchors && out.size() < most;
    };
    for (; next_fits(matching); matching = matching.subspan(1)) {
      out.push_back(matching[0]);
    }
    for (; next_fits(others); others = others.subspan(1)) {
      if (!std::ranges::binary_search(every_match, others[0]->id, {}, &IssuerKey::id)) {
        out.push_back(others[0]);
      }
    }
  }
}

void Issuers::add(const x509::Certificate& certificate, bool anchor) {
  if (const std::shared_lock lock(mutex_); by_der_.contains(text_of(certificate.der))) {
    return;
  }
  auto issuer = std::make_unique<Issuer>();
  issuer->der = formats::copy_of<formats::Bytes>(certificate.der);
  issuer->certificate = x509::read_certificate(issuer->der);
  issuer->sha256 = formats::sha256(issuer->der);
  issuer->anchor = anchor;
  const std::string_view der = text_of(issuer->der);
  const std::lock_guard lock(mutex_);
  by_der_.try_emplace(der, std::move(issuer));
}

void Issuers::seal() {
  std::vector<Issuer*> issuers;
  issuers.reserve(by_der_.size());
  for (const auto& [der, issuer] : by_der_) {
    issuers.push_back(issuer.get());
  }
  std::ranges::sort(issuers, [](const Issuer* a, const Issuer* b) {
    return std::tie(b->anchor, a->sha256) < std::tie(a->anchor, b->sha256);
  });
  sorted_.assign(issuers.begin(), issuers.end());
  keys_.clear();
  by_name_.clear();
  std::string name;
  for (std::size_t id = 0; id < issuers.size(); ++id) {
    Issuer& issuer = *issuers[id];
    const x509::Certificate& certificate = issuer.certificate;
    x509::comparable_name(certificate.subject, name);
    Namesakes& namesakes = by_name_[name];
    const IssuerKey*& key = namesakes.by_key[text_of(certificate.key)];
    if (key == nullptr) {
      key = &keys_.emplace_back(keys_.size(), certificate.key, issuer.anchor);
      namesakes.all.push_back(key);
    }
    issuer.id = id;
    issuer.key = key;
    if (const ByteView key_id = certificate.extensions.key_id; !key_id.empty()) {
      auto& matching = namesakes.by_key_id[text_of(key_id)];
      const auto at = std::ranges::lower_bound(matching, key->id, {}, &IssuerKey::id);
      if (at == matching.end() || *at != key) {
        matching.insert(at, key);
      }
    }
  }
}

const Issuer* Issuers::find(ByteView der) const {
  const auto found = by_der_.find(text_of(der));
  return found == by_der_.end() ? nullptr : found->second.get();
}

const Namesakes* Issuers::named(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : &found->second;
}

bool is_self_issued(const x509::Certificate& certificate) {
  thread_local std::string subject;
  thread_local std::string issuer;
  x509::comparable_name(certificate.subject, subject);
  x509::comparable_name(certificate.issuer, issuer);
  return subject == issuer;
}

}  // namespace latcrypt::workflows::certs
