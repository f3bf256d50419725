// How a job is told which files to take.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "latcrypt/verdict.h"

namespace latcrypt {

/// One of several shares of the items, for as many processes: those whose index leaves `remainder`.
struct Shard {
  std::uint64_t remainder = 0;
  std::uint64_t count = 1;

  [[nodiscard]] bool takes(std::uint64_t index) const { return index % count == remainder; }
};

/// Throughout the library, the name "-" stands for standard input or output.
struct Paths {
  std::vector<std::string> names{};
  std::optional<std::string> list{};  ///< a file of more names, one a line
  bool list_has_nuls = false;         ///< each name in it ends in NUL instead
  Shard shard{};
};

namespace cause {
inline constexpr Cause list_has_nul{"list-has-nul"};
inline constexpr Cause list_is_secret_key{"list-is-secret-key"};
inline constexpr Cause list_is_pem{"list-is-pem"};
/// One output was named for `found` inputs.
inline constexpr Cause not_one_file{"not-one-file"};
/// Standard input has no name to derive another from.
inline constexpr Cause input_unnamed{"input-unnamed"};
/// A walk came to something that is no file. `found` is its type, or for a link that of its target.
inline constexpr Cause special_file{"special-file"};
inline constexpr Cause link_to_no_file{"link-to-no-file"};
inline constexpr Cause link_to_nothing{"link-to-nothing"};
/// In Tally::passed_over: what may be another process's unfinished output.
inline constexpr Cause named_as_temporary{"named-as-temporary"};
}  // namespace cause

}  // namespace latcrypt
