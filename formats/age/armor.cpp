#include "formats/age/armor.h"

#include "formats/age/header.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/text.h"

namespace latcrypt::formats::age {
namespace {

constexpr std::string_view armor_end = "-----END AGE ENCRYPTED FILE-----";
constexpr std::size_t armor_width = 64;
constexpr std::size_t line_bytes = 48;
constexpr std::size_t too_much_space = 1024;

FormatError bad_armor(std::string_view found, std::string_view wanted) {
  return damaged("armor", found, wanted);
}

std::string_view without_ending(std::string_view line) {
  line.remove_suffix(line.ends_with('\n') ? 1 : 0);
  line.remove_suffix(line.ends_with('\r') ? 1 : 0);
  return line;
}

}  // namespace

void ArmorWriter::write_lines(ByteView bytes, std::string& out) {
  base64_.clear();
  append_base64_vartime(base64_, bytes);
  for (std::size_t start = 0; start < base64_.size(); start += armor_width) {
    out.append(base64_, start, armor_width) += '\n';
  }
}

void ArmorWriter::write(ByteView bytes, bool last, std::string& out) {
  if (!begun_) {
    out.append(armor_begin) += '\n';
    begun_ = true;
  }
  const std::size_t taken = std::min(bytes.size(), line_bytes - pending_.size());
  append(pending_, bytes.first(taken));
  bytes = bytes.subspan(taken);
  if (pending_.size() == line_bytes) {
    const std::size_t whole = bytes.size() - bytes.size() % line_bytes;
    write_lines(pending_, out);
    write_lines(bytes.first(whole), out);
    pending_ = copy_of<Bytes>(bytes.subspan(whole));
  }
  if (last) {
    write_lines(pending_, out);
    out.append(armor_end) += '\n';
  }
}

ArmorReader::ArmorReader(Buffer& text) : text_(text) {
  std::string_view line = text_.line(too_much_space);
  for (std::size_t space = 0; !line.empty() && trim(line).empty();) {
    space += line.size();
    if (space >= too_much_space) {
      break;
    }
    line = text_.line(too_much_space);
  }
  if (without_ending(line) != armor_begin) {
    throw bad_armor("other text at the start", armor_begin);
  }
}

void ArmorReader::check_tail() {
  const std::string_view tail = text_.peek(too_much_space);
  if (tail.size() == too_much_space || !trim(tail).empty()) {
    throw bad_armor("more after the END line", "nothing");
  }
}

void ArmorReader::decode_lines() {
  constexpr std::size_t letters_at_once = 64 << 10;
  base64_.clear();
  while (!ended_ && base64_.size() < letters_at_once) {
    const std::string_view whole = text_.line(armor_width + 2);
    const std::string_view line = without_ending(whole);
    if (line == armor_end) {
      check_tail();
      ended_ = true;
    } else if (whole.empty()) {
      throw bad_armor("the end of the file", armor_end);
    } else if (line.empty() || line.size() > armor_width || short_line_seen_ ||
               (!whole.ends_with('\n') && whole.size() > armor_width)) {
      throw bad_armor("a line of another length", "64 characters on all but the last");
    } else {
      short_line_seen_ = line.size() < armor_width || line.ends_with('=');
      base64_ += line;
    }
  }
  decoded_.clear();
  given_ = 0;
  if (!decode_base64_vartime(base64_, decoded_)) {
    throw bad_armor("other text", "padded base64");
  }
}

std::size_t ArmorReader::read(std::span<std::uint8_t> out) {
  std::size_t filled = 0;
  while (filled < out.size() && (given_ < decoded_.size() || !ended_)) {
    if (given_ == decoded_.size()) {
      decode_lines();
    }
    const std::size_t size = std::min(out.size() - filled, decoded_.size() - given_);
    std::copy_n(decoded_.data() + given_, size, out.data() + filled);
    given_ += size;
    filled += size;
  }
  return filled;
}

}  // namespace latcrypt::formats::age
