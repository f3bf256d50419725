#include "workflows/keys/withheld.h"

#include <algorithm>
#include <cctype>

#include "formats/encoding/base64.h"
#include "formats/encoding/text.h"
#include "formats/encoding/utf8.h"
#include "workflows/io/file.h"

namespace latcrypt::workflows {
namespace {

constexpr std::size_t shortest_in_text = 32;
// A message may shorten a word or add to it, so every piece of this length is looked for.
constexpr std::size_t telling_piece_size = 16;

bool is_upper(unsigned char c) { return std::isupper(c) != 0; }
bool is_alphanumeric(unsigned char c) { return std::isalnum(c) != 0; }

bool may_be_key(std::string_view word) {
  // Raw bytes, which a shell shortens by every NUL.
  if (!formats::is_utf8(word)) {
    return word.size() >= telling_piece_size;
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
  return examine(word.substr(0, word.find('/', word.find_first_not_of('/'))), Links::keep)
      .has_value();
}

}  // namespace

void WithheldWords::add(std::string_view word) {
  if (may_be_key(word)) {
    suspects_.emplace_back(word);
  }
}

void WithheldWords::cut_into_pieces() {
  std::erase_if(suspects_, begins_with_a_file);
  for (std::string& word : suspects_) {
    // As a message shows it, and as JSON does if it is not text.
    const SecretText encoded =
        formats::is_utf8(word) ? SecretText() : formats::to_base64(formats::bytes_of(word));
    word = formats::printable(word).append(encoded);
    for (std::size_t i = 0; i + telling_piece_size <= word.size(); ++i) {
      pieces_.insert(std::string_view(word).substr(i, telling_piece_size));
    }
  }
}

std::string WithheldWords::redact(std::string_view message) {
  // Files are examined only once something has failed.
  std::call_once(cut_once_, [this] { cut_into_pieces(); });
  if (pieces_.empty()) {
    return std::string(message);
  }
  std::string shown;
  std::size_t hidden_until = 0;
  for (std::size_t i = 0; i < message.size(); ++i) {
    if (pieces_.contains(message.substr(i, telling_piece_size))) {
      shown += i >= hidden_until ? "[not shown: it may be a secret]" : "";
      hidden_until = i + telling_piece_size;
    } else if (i >= hidden_until) {
      shown += message[i];
    }
  }
  return shown;
}

}  // namespace latcrypt::workflows
