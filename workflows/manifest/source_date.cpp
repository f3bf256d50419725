#include "workflows/manifest/source_date.h"

#include <cstdlib>

#include "formats/encoding/decimal.h"

namespace latcrypt::workflows {

std::optional<std::int64_t> source_date() {
  const char* variable = std::getenv("SOURCE_DATE_EPOCH");
  if (variable == nullptr || *variable == '\0') {
    return std::nullopt;
  }
  const auto seconds = formats::parse_integer(variable);
  if (!seconds || *seconds > INT64_MAX) {
    throw Failure({cause::source_date_malformed, "SOURCE_DATE_EPOCH", variable});
  }
  return static_cast<std::int64_t>(*seconds);
}

}  // namespace latcrypt::workflows
