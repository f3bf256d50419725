// Rings, operands and methods, by the names of latcrypt-polymul(1).
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lab/polymul/problem.h"
#include "lab/polymul/sample.h"

namespace latcrypt::polymul {

// "cyclic", "negacyclic" or "ntru-prime".
std::string_view kind_of(const Ring& ring);
Ring ring_of_kind(std::string_view kind, int n, std::uint32_t q);

std::string_view name_of(OperandKind kind);

// Nothing without a name. Throws FormatError for one that no method has.
std::optional<Method> method_named(const std::optional<std::string>& name);

}  // namespace latcrypt::polymul
