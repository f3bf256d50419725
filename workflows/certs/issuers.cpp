#include "workflows/certs/issuers.h"

#include "formats/x509/name.h"

namespace latcrypt::workflows::certs {

using formats::text_of;

const x509::SubjectKey& IssuerKey::loaded() const {
  std::call_once(loaded_, [this] { key_ = std::make_unique<x509::SubjectKey>(spki_); });
  return *key_;
}

namespace {

using KeyList = std::span<const IssuerKey* const>;

KeyList with_key_id(const Namesakes& namesakes, ByteView key_id) {
  const auto found = namesakes.by_key_id.find(text_of(key_id));
  return found != namesakes.by_key_id.end() ? KeyList(found->second) : KeyList();
}

bool is_among(KeyList keys, const IssuerKey* key) {
  return std::ranges::binary_search(keys, key->id, {}, &IssuerKey::id);
}

}  // namespace

void Namesakes::list_likely(ByteView key_id, std::vector<const IssuerKey*>& out) const {
  const auto first_of = [](KeyList keys) {
    return keys.first(std::min(keys.size(), most_checks + 1));
  };
  const KeyList matching = with_key_id(*this, key_id);
  std::ranges::copy(first_of(matching), std::back_inserter(out));
  std::ranges::copy_if(first_of(key_id.empty() ? all : without_key_id), std::back_inserter(out),
                       [&](const IssuerKey* key) { return !is_among(matching, key); });
}

void Namesakes::list_long_shots(ByteView key_id, std::vector<const IssuerKey*>& out) const {
  const KeyList matching = with_key_id(*this, key_id);
  for (std::size_t i = 0; !key_id.empty() && i < std::min(all.size(), most_long_shots); ++i) {
    if (!is_among(matching, all[i]) && !is_among(without_key_id, all[i])) {
      out.push_back(all[i]);
    }
  }
}

void Issuers::add(const x509::Certificate& certificate, bool anchor) {
  if (const std::shared_lock lock(mutex_); by_der_.contains(text_of(certificate.der))) {
    if (anchor) {
      by_der_.at(text_of(certificate.der))->anchor = true;
    }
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
  std::ranges::sort(issuers, {}, [](const Issuer* issuer) {
    return std::tuple(!issuer->anchor, !issuer->certificate.extensions.is_ca.value_or(false),
                      text_of(issuer->sha256));
  });
  sorted_.assign(issuers.begin(), issuers.end());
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
    const ByteView key_id = certificate.extensions.key_id;
    auto& alike = key_id.empty() ? namesakes.without_key_id : namesakes.by_key_id[text_of(key_id)];
    const auto at = std::ranges::lower_bound(alike, key->id, {}, &IssuerKey::id);
    if (at == alike.end() || *at != key) {
      alike.insert(at, key);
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

std::vector<const IssuerKey*> Issuers::candidates(ByteView name, ByteView key_id) const {
  std::string comparable;
  x509::comparable_name(name, comparable);
  std::vector<const IssuerKey*> keys;
  if (const Namesakes* namesakes = named(comparable)) {
    namesakes->list_likely(key_id, keys);
    if (keys.empty()) {
      namesakes->list_long_shots(key_id, keys);
    }
  }
  return keys;
}

bool may_sign(const x509::Certificate& certificate) {
  const x509::Extensions& extensions = certificate.extensions;
  return extensions.is_ca.value_or(false) || extensions.signs_crls.value_or(false) ||
         extensions.lists_purpose(x509::purpose::ocsp);
}

bool is_self_issued(const x509::Certificate& certificate) {
  thread_local std::string subject;
  thread_local std::string issuer;
  x509::comparable_name(certificate.subject, subject);
  x509::comparable_name(certificate.issuer, issuer);
  return subject == issuer;
}

}  // namespace latcrypt::workflows::certs
