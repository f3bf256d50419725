// Certificate policies along a path: RFC 5280, section 6.1, as Benjamin's RFC 9618 amends it.
#pragma once

#include <map>
#include <set>

#include "formats/x509/certificate.h"

namespace latcrypt::formats::x509 {

// OIDs are their contents throughout.
struct PolicyInputs {
  std::set<std::string, std::less<>> acceptable{};  // empty for any policy
  bool require_explicit = false;
  bool inhibit_mapping = false;
  bool inhibit_any = false;
};

inline constexpr std::string_view any_policy{"\x55\x1d\x20\x00", 4};

// The graph of valid policies grows only at its last level, and a verdict needs to know of a node
// only whether an acceptable policy leads to it. So that level is all that is kept, and the work
// for a certificate is in proportion to its own extensions and to that level.
class PolicyState {
 public:
  static constexpr std::size_t most_policies = 1024;  // in one level; any more are dropped

  // `inputs` and each certificate must outlive it.
  explicit PolicyState(const PolicyInputs& inputs);

  // Takes only its constraints, as RFC 5937 does.
  void pass_anchor(const Certificate& anchor);
  void pass_issuer(const Certificate& issuer, bool self_issued);
  // Whether a path may end in this certificate.
  [[nodiscard]] bool admits(const Certificate& certificate) const;

  [[nodiscard]] bool dropped_some() const { return dropped_some_; }
  // False where that is not easy to see.
  [[nodiscard]] bool is_as_good_as(const PolicyState& other) const;

 private:
  // For each policy, whether an acceptable one leads to it.
  using Level = std::map<std::string_view, bool>;

  [[nodiscard]] bool accepts(std::string_view policy) const;
  void descend(const Certificate& certificate, bool any_counts);
  void map_policies(ByteView mappings);
  void tighten(const Extensions& extensions);

  const PolicyInputs* inputs_;
  Level expected_;       // of the next certificate
  bool has_any_ = true;  // the level has the node anyPolicy
  bool dropped_some_ = false;
  // Certificates that may yet come before each rule takes effect.
  std::uint64_t until_explicit_;
  std::uint64_t until_no_mapping_;
  std::uint64_t until_no_any_;
};

}  // namespace latcrypt::formats::x509
