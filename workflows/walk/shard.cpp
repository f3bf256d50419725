#include "workflows/walk/shard.h"

#include "formats/encoding/decimal.h"

namespace latcrypt::workflows {

std::optional<Shard> parse_shard(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::uint64_t number = formats::parse_integer(text.substr(0, slash)).value_or(0);
  const std::uint64_t count =
      slash == text.npos ? 0 : formats::parse_integer(text.substr(slash + 1)).value_or(0);
  if (number == 0 || number > count) {
    return std::nullopt;
  }
  return Shard{number - 1, count};
}

}  // namespace latcrypt::workflows
