#include "formats/age/reader.h"

#include "formats/encoding/text.h"

namespace latcrypt::formats::age {
namespace {

constexpr std::size_t head_size = 2048;  // enough for the white space that armor may begin with

// One byte more than a small file has, so that a single read finds its end.
std::size_t step_for(std::uint64_t size) {
  constexpr std::uint64_t most = 32 << 10;
  return size == 0 ? most : std::clamp<std::uint64_t>(size + 1, 256, most);
}

}  // namespace

bool looks_like_file(ByteView head) {
  const std::string_view text = text_of(head).substr(0, head_size);
  return text.starts_with(magic) || trim(text).starts_with(armor_begin);
}

Reader::Reader(Source source, std::uint64_t size) : file_(std::move(source), step_for(size)) {
  // Whatever is like PEM goes to the armor, which can say what is wrong with it.
  const std::string_view head = file_.peek(head_size);
  if (!head.starts_with(magic) && head.find("-----") != head.npos) {
    armor_.emplace(file_);
    decoded_.emplace([this](std::span<std::uint8_t> out) { return armor_->read(out); },
                     step_for(size));
  }
  header_ = read_header(binary());
  if (read(nonce_) != nonce_.size()) {
    throw damaged("header", "the end of the file", "the payload's nonce");
  }
}

std::size_t Reader::payload_offset() const {
  constexpr std::size_t rest_of_mac_line = 45;  // a space, 43 characters and a newline
  return header_.text.size() + rest_of_mac_line + nonce_.size();
}

std::size_t Reader::memory() const {
  return file_.memory() + (armor_ ? armor_->memory() : 0) + (decoded_ ? decoded_->memory() : 0) +
         2 * header_.text.size() + header_.stanzas.size() * sizeof(Stanza);
}

}  // namespace latcrypt::formats::age
