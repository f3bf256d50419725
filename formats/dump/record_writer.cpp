#include "formats/dump/record_writer.h"

#include "formats/dump/framing.h"
#include "formats/dump/line_count.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/pem.h"
#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::formats::dump {

void RecordWriter::at_line(std::size_t offset) {
  line_ += count_lines(piece_.substr(counted_, offset - counted_), newline_);
  counted_ = offset;
  place_ = line_;
  in_binary_ = false;
}

void RecordWriter::at_byte(std::size_t offset) {
  place_ = offset;
  in_binary_ = true;
}

void RecordWriter::fault(std::string reason, bool past_limit) {
  out_.records_.push_back({0, 0, place_, in_binary_, past_limit, std::move(reason)});
}

std::uint8_t* RecordWriter::room(std::size_t size) {
  if (const std::size_t needed = out_.used_ + size + base64_slack; out_.buffer_.size() < needed) {
    out_.buffer_.resize(needed);
  }
  return out_.buffer_.data() + out_.used_;
}

// `certificate` lies in the buffer.
void RecordWriter::add(ByteView certificate) {
  if (certificate.size() > limits::small_file) {
    fault("the certificate passes the limit of 1 MiB", true);
    return;
  }
  const auto start = static_cast<std::size_t>(certificate.data() - out_.buffer_.data());
  out_.records_.push_back({start, certificate.size(), place_, in_binary_});
}

// Takes the bytes just written to room().
void RecordWriter::keep(std::size_t size) {
  const ByteView bytes = ByteView(out_.buffer_).subspan(out_.used_, size);
  out_.used_ += size;
  if (!starts_bundle(bytes)) {
    add(bytes);
    return;
  }
  try {
    for (const ByteView certificate : read_bundle(bytes)) {
      add(certificate);
    }
    if (element_size(bytes) != size) {
      fault(found_wanted("more data after a PKCS#7 bundle", "none"));
    }
  } catch (const FormatError& error) {
    fault(error.what());
  }
}

void RecordWriter::binary(ByteView bytes) {
  std::ranges::copy(bytes, room(bytes.size()));
  keep(bytes.size());
}

void RecordWriter::base64(std::string_view text, bool trusted) {
  std::uint8_t* out = room(text.size());
  const auto size = decode_spaced_base64_vartime(text, out);
  if (!size) {
    fault(found_wanted("other text, or text that is cut short", "base64"));
    return;
  }
  keep(trusted ? element_size({out, *size}).value_or(*size) : *size);
}

void RecordWriter::value(std::string_view text) {
  text = trim(text);
  const std::size_t before = out_.size();
  if (text.starts_with("308") || text.starts_with("\\x308")) {  // the latter is PostgreSQL's
    if (const auto bytes = from_hex(text.substr(text.find('3')))) {
      binary(*bytes);
    } else {
      fault(found_wanted("other text, or text that is cut short", "hex"));
    }
  } else if (looks_like_pem(text)) {
    blocks(text, false);
  } else if (!text.empty()) {
    base64(text);
  }
  if (out_.size() == before) {
    fault(found_wanted(text.empty() ? "an empty value" : "other data", "a certificate"));
  }
}

}  // namespace latcrypt::formats::dump
