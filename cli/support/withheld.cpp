#include "cli/support/withheld.h"

#include <algorithm>
#include <cctype>
#include <unordered_set>

#include "formats/encoding/base64.h"
#include "formats/encoding/text.h"
#include "formats/encoding/utf8.h"
#include "workflows/io/file.h"

namespace latcrypt::cli {
namespace {

constexpr std::size_t shortest_in_text = 32;
// A message may shorten a word or add to it, so every piece of this length is looked for.
constexpr std::size_t piece_size = 16;

std::vector<std::string>& suspects() {
  static std::vector<std::string> words;
  return words;
}

bool is_upper(unsigned char c) { return std::isupper(c) != 0; }
bool is_alphanumeric(unsigned char c) { return std::isalnum(c) != 0; }

bool may_be_key(std::string_view word) {
  // Raw bytes, which a shell shortens by every NUL.
  if (!formats::is_utf8(word)) {
    return word.size() >= piece_size;
  }
  // Neither base64 nor hex has a dot, and base64 of this length has a capital.
  constexpr std::size_t longest_suffix = 8;
  const std::string_view suffix = word.substr(word.rfind('.') + 1);
  const bool like_a_path =
      (suffix.size() <= longest_suffix && std::ranges::all_of(suffix, is_alphanumeric)) ||
      (word.find('/') != word.npos && std::ranges::none_of(word, is_upper));
  return word.size() >= shortest_in_text && !like_a_path && !word.starts_with("age1");
}

bool begins_with_a_file(const std::string& word) {
  return workflows::examine(word.substr(0, word.find('/', word.find_first_not_of('/'))),
                            workflows::Links::keep)
      .has_value();
}

// Files are examined only once something has failed.
const std::unordered_set<std::string_view>& secret_pieces() {
  static const auto pieces = [] {
    std::unordered_set<std::string_view> found;
    std::erase_if(suspects(), begins_with_a_file);
    for (std::string& word : suspects()) {
      // As a message shows it, and as JSON does if it is not text.
      const SecretText encoded =
          formats::is_utf8(word) ? SecretText() : formats::to_base64(formats::bytes_of(word));
      word = formats::printable(word).append(encoded);
      for (std::size_t i = 0; i + piece_size <= word.size(); ++i) {
        found.insert(std::string_view(word).substr(i, piece_size));
      }
    }
    return found;
  }();
  return pieces;
}

}  // namespace

void remember_arguments(const std::vector<std::string>& words) {
  for (std::string_view word : words) {
    if (word.starts_with("--")) {
      word.remove_prefix(word.find_first_of("= ") + 1);
    } else if (word.starts_with('-')) {
      word.remove_prefix(std::min<std::size_t>(word.size(), 2));
    }
    if (may_be_key(word)) {
      suspects().emplace_back(word);
    }
  }
}

std::string without_secrets(std::string_view message) {
  const auto& pieces = secret_pieces();
  if (pieces.empty()) {
    return std::string(message);
  }
  std::string shown;
  std::size_t hidden_until = 0;
  for (std::size_t i = 0; i < message.size(); ++i) {
    if (pieces.contains(message.substr(i, piece_size))) {
      shown += i >= hidden_until ? "[not shown: it may be a secret]" : "";
      hidden_until = i + piece_size;
    } else if (i >= hidden_until) {
      shown += message[i];
    }
  }
  return shown;
}

}  // namespace latcrypt::cli
