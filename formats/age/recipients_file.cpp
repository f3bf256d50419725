#include "formats/age/recipients_file.h"

#include "formats/container.h"
#include "formats/encoding/pem.h"
#include "formats/encoding/saved_text.h"
#include "formats/encoding/text.h"
#include "formats/error.h"
#include "formats/wrapping.h"

namespace latcrypt::formats::age {
namespace {

// Puts spaces in place of the lines that begin with #. Says whether any had a BEGIN or END line.
bool blank_comments(SecretText& text) {
  bool had_pem = false;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find_first_of("\r\n", at), text.size());
    if (const auto line = std::string_view(text).substr(at, end - at);
        trim(line).starts_with('#')) {
      had_pem = had_pem || looks_like_pem(line);
      std::fill_n(text.data() + at, line.size(), ' ');
    }
  }
  return had_pem;
}

// The text with spaces in place of the blocks, and its lines where they were.
SecretText without_blocks(std::string_view text, std::span<const PemBlock> blocks) {
  SecretText rest(text);
  for (const PemBlock& block : blocks) {
    const char* begin = block.label.data() - std::string_view("-----BEGIN ").size();
    const char* end = block.body.data() + block.body.size() + block.label.size() +
                      std::string_view("-----END -----").size();
    std::replace_if(
        rest.begin() + (begin - text.data()), rest.begin() + (end - text.data()),
        [](char c) { return c != '\n'; }, ' ');
  }
  return rest;
}

}  // namespace

std::optional<KeyList> read_recipients_file(ByteView file) {
  SecretText text = decode_text(unwrapped(file));
  if (!looks_like_pem(text)) {
    return read_key_list(file);
  }
  // A reader of one key would take a block even from a comment, so it gets no such file.
  const bool commented_out = blank_comments(text);
  const std::vector<PemBlock> blocks = find_pem_blocks(text);
  // Text may surround a block, but none that could be a recipient is passed over.
  KeyList keys;
  for_each_key_line(without_blocks(text, blocks), [&](std::string_view line) {
    if (looks_like_key(line) || line.starts_with('{')) {
      keys.add(line);
    }
  });
  const std::string_view label = pem_label(Content::public_key);
  if (!commented_out && keys.recipients.empty() &&
      std::ranges::count(blocks, label, &PemBlock::label) <= 1) {
    return std::nullopt;
  }
  for (const PemBlock& block : blocks) {
    if (block.label != label) {
      throw refusal("a PEM block labelled " + quote(block.label), "only public keys");
    }
    keys.recipients.emplace_back(read_spki(block.decode()).public_key);
  }
  if (keys.recipients.empty() && keys.identities.empty()) {
    throw refusal("a PEM block only in a comment", "at least one recipient");
  }
  return keys;
}

}  // namespace latcrypt::formats::age
