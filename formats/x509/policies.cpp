#include "formats/x509/policies.h"

#include <vector>

namespace latcrypt::formats::x509 {
namespace {

using der::Reader;
using der::Tag;

constexpr std::uint64_t never = UINT64_MAX;

// A list that does not parse asserts nothing.
std::vector<std::string_view> policies_of(const Certificate& certificate) {
  std::vector<std::string_view> policies;
  try {
    for (Reader list(certificate.extensions.policies); !list.empty();) {
      policies.push_back(text_of(list.sequence().contents(Tag::oid)));
    }
  } catch (const FormatError&) {
    policies.clear();
  }
  return policies;
}

}  // namespace

PolicyState::PolicyState(const PolicyInputs& inputs)
    : inputs_(&inputs),
      until_explicit_(inputs.require_explicit ? 0 : never),
      until_no_mapping_(inputs.inhibit_mapping ? 0 : never),
      until_no_any_(inputs.inhibit_any ? 0 : never) {}

bool PolicyState::accepts(std::string_view policy) const {
  const auto& acceptable = inputs_->acceptable;
  return acceptable.empty() || acceptable.contains(policy) || acceptable.contains(any_policy);
}

// Section 6.1.3, (d) and (e).
void PolicyState::descend(const Certificate& certificate, bool any_counts) {
  Level level;
  bool asserts_any = false;
  for (const std::string_view policy : policies_of(certificate)) {
    if (policy == any_policy) {
      asserts_any = any_counts;
    } else if (const auto parent = expected_.find(policy); parent != expected_.end()) {
      level.insert(*parent);
    } else if (has_any_) {
      level.emplace(policy, accepts(policy));
    }
  }
  if (asserts_any) {
    level.merge(expected_);
  }
  has_any_ = has_any_ && asserts_any;
  expected_ = std::move(level);
}

// Section 6.1.4, (b).
void PolicyState::map_policies(ByteView mappings) {
  Level level = expected_;
  Level mapped;
  for (Reader list(mappings); !list.empty();) {
    Reader pair = list.sequence();
    const std::string_view from = text_of(pair.contents(Tag::oid));
    const std::string_view to = text_of(pair.contents(Tag::oid));
    const auto node = expected_.find(from);
    level.erase(from);
    if (until_no_mapping_ != 0 && (node != expected_.end() || has_any_)) {
      mapped[to] |= node != expected_.end() ? node->second : accepts(from);
    }
  }
  for (const auto& [policy, acceptable] : mapped) {
    level[policy] |= acceptable;
  }
  expected_ = std::move(level);
}

// Section 6.1.4, (i) and (j).
void PolicyState::tighten(const Extensions& extensions) {
  until_explicit_ = std::min(until_explicit_, extensions.require_explicit_policy.value_or(never));
  until_no_mapping_ = std::min(until_no_mapping_, extensions.inhibit_mapping.value_or(never));
  until_no_any_ = std::min(until_no_any_, extensions.inhibit_any_policy.value_or(never));
}

void PolicyState::pass_anchor(const Certificate& anchor) { tighten(anchor.extensions); }

void PolicyState::pass_issuer(const Certificate& issuer, bool self_issued) {
  descend(issuer, until_no_any_ != 0 || self_issued);
  map_policies(issuer.extensions.policy_mappings);
  if (expected_.size() > most_policies) {
    // Without anyPolicy, a missing node can only fail a path.
    expected_.erase(std::next(expected_.begin(), most_policies), expected_.end());
    has_any_ = false;
    dropped_some_ = true;
  }
  for (std::uint64_t* count : {&until_explicit_, &until_no_mapping_, &until_no_any_}) {
    *count -= self_issued || *count == 0 || *count == never ? 0 : 1;
  }
  tighten(issuer.extensions);
}

// Section 6.1.5. An empty level stays empty and a count stays 0, so this covers 6.1.3 (f) too.
bool PolicyState::admits(const Certificate& certificate) const {
  if (until_explicit_ > 1 && certificate.extensions.require_explicit_policy != 0U) {
    return true;
  }
  PolicyState end = *this;
  end.descend(certificate, until_no_any_ != 0);
  return end.has_any_ || std::ranges::any_of(end.expected_, &Level::value_type::second);
}

bool PolicyState::is_as_good_as(const PolicyState& other) const {
  if (until_explicit_ < other.until_explicit_) {
    return false;
  }
  if (!other.has_any_ && other.expected_.empty()) {
    return true;
  }
  if (until_no_mapping_ < other.until_no_mapping_ || until_no_any_ < other.until_no_any_) {
    return false;
  }
  if (!inputs_->acceptable.empty()) {
    return has_any_ == other.has_any_ && expected_ == other.expected_;
  }
  return has_any_ || (!other.has_any_ && std::ranges::includes(expected_, other.expected_));
}

}  // namespace latcrypt::formats::x509
