#include "lab/jobs/polymul_names.h"

#include <algorithm>
#include <array>

#include "formats/encoding/text.h"
#include "formats/error.h"
#include "lab/polymul/plan.h"

namespace latcrypt::polymul {

std::string_view kind_of(const polymul::Ring& ring) {
  return ring.linear != 0 ? "ntru-prime" : (ring.constant > 0 ? "cyclic" : "negacyclic");
}

Ring ring_of_kind(std::string_view kind, int n, std::uint32_t q) {
  const ring::Quotient quotient = kind == "cyclic"       ? ring::cyclic(n)
                                  : kind == "negacyclic" ? ring::negacyclic(n)
                                                         : ring::ntru_prime(n);
  return {quotient, q};
}

std::string_view name_of(OperandKind kind) {
  constexpr std::array<std::string_view, 4> names{"full", "small", "ternary", "product"};
  return names.at(static_cast<std::size_t>(kind));
}

std::optional<Method> method_named(const std::optional<std::string>& name) {
  if (!name) {
    return std::nullopt;
  }
  const auto found = std::ranges::find(methods(), *name, &MethodInfo::name);
  if (found == methods().end()) {
    throw formats::FormatError("unknown method " + formats::quote(*name),
                               "'latcrypt polymul --list' lists the names");
  }
  return found->method;
}

}  // namespace latcrypt::polymul
