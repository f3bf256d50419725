// A key where the name of its file belongs, which no message may repeat.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace latcrypt::workflows {

enum class Pasted : std::uint8_t { secret_key, other_pem };

// Nothing unless the word is plainly a file's contents, and names no file.
std::optional<Pasted> pasted_in_place_of_name(std::string_view word);

}  // namespace latcrypt::workflows
