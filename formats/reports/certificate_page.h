// The page on a dump of certificates: HTML with no script and no outside resource.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace latcrypt::formats {

struct CountRow {
  std::string name;
  std::uint64_t all;
  std::uint64_t good;
};

using CountRows = std::vector<CountRow>;

struct CertificatePage {
  // How every one begins.
  static constexpr std::string_view opening =
      "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"generator\" content=\"latcrypt\">\n";
  // The last row of `by_expiry`. It has no bar, which would dwarf those of the months.
  static constexpr std::string_view later_row = "later";

  struct Terms {
    std::span<const std::string> dump;
    std::span<const std::string> anchors;
    std::span<const std::string> policies;
    bool signatures_only;
    std::int64_t time;
    std::optional<std::string> purpose;
    std::uint64_t shard;  // from 1
    std::uint64_t shards;
    std::vector<std::string> remarks;
  };

  struct Totals {
    std::uint64_t all;
    std::uint64_t good;
    std::uint64_t anchored;
    std::uint64_t quantum_safe;
    std::uint64_t expiring;  // this month or next
  };

  struct Example {
    std::string place;
    std::string subject;
    std::string reason;
  };

  struct Failures {
    std::string_view verdict;
    std::uint64_t count;
    std::span<const Example> first;
  };

  Terms terms;
  std::uint64_t errors;
  std::span<const std::string> first_errors;
  Totals totals;
  CountRows by_verdict;
  CountRows by_algorithm;
  CountRows by_expiry;
  CountRows by_key;
  CountRows by_issuer;
  std::vector<Failures> failures;
};

std::string write_page(const CertificatePage& content);

}  // namespace latcrypt::formats
