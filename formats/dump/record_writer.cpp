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

void RecordWriter::fault(std::string reason, bool past_limit, Role role) {
  (role == Role::certificate ? out_.records_ : out_.asides_)
      .push_back({role, 0, 0, place_, in_binary_, past_limit, std::move(reason)});
}

std::uint8_t* RecordWriter::room(std::size_t size) {
  if (const std::size_t needed = out_.used_ + size + base64_slack; out_.buffer_.size() < needed) {
    out_.buffer_.resize(needed);
  }
  return out_.buffer_.data() + out_.used_;
}

// `bytes` lie in the buffer.
void RecordWriter::add(Role role, ByteView bytes, Trust trust) {
  if (bytes.size() > limits::small_file && (role == Role::certificate || role == Role::issuer)) {
    fault("the certificate passes the limit of 1 MiB", true, role);
    return;
  }
  const auto start = static_cast<std::size_t>(bytes.data() - out_.buffer_.data());
  (role == Role::certificate ? out_.records_ : out_.asides_)
      .push_back({role, start, bytes.size(), place_, in_binary_, false, {}, std::move(trust)});
}

// Takes the bytes just written to room().
void RecordWriter::keep(std::size_t size, Role meant) {
  const ByteView bytes = ByteView(out_.buffer_).subspan(out_.used_, size);
  out_.used_ += size;
  if (!starts_bundle(bytes)) {
    add(is_crl(bytes) ? Role::crl : starts_response(bytes) ? Role::ocsp_response : meant, bytes);
    return;
  }
  try {
    const Bundle bundle = read_bundle(bytes);
    for (const ByteView certificate : bundle.certificates) {
      add(Role::certificate, certificate);
    }
    for (const ByteView crl : bundle.crls) {
      add(Role::crl, crl);
    }
    for (const ByteView response : bundle.ocsp_responses) {
      add(Role::ocsp_response, response);
    }
    if (element_size(bytes) != size) {
      fault(found_wanted("more data after a PKCS#7 bundle", "none"));
    }
  } catch (const FormatError& error) {
    fault(error.what());
  }
}

void RecordWriter::keep_trusted(std::size_t size) {
  const ByteView bytes = ByteView(out_.buffer_).subspan(out_.used_, size);
  const std::size_t own_size = element_size(bytes).value_or(size);
  out_.used_ += size;
  try {
    add(Role::certificate, bytes.first(own_size),
        own_size == size
            ? nullptr
            : std::make_shared<TrustSettings>(read_openssl_trust(bytes.subspan(own_size))));
  } catch (const FormatError& error) {
    fault(std::string("trust settings: ") + error.what());
  }
}

void RecordWriter::aside(Role role, ByteView bytes, Trust trust) {
  std::uint8_t* copy = room(bytes.size());
  std::ranges::copy(bytes, copy);
  out_.used_ += bytes.size();
  add(role, {copy, bytes.size()}, std::move(trust));
}

void RecordWriter::binary(ByteView bytes) {
  std::ranges::copy(bytes, room(bytes.size()));
  keep(bytes.size(), Role::certificate);
}

void RecordWriter::base64(std::string_view text, Role meant, bool trusted) {
  const auto size = decode_spaced_base64_vartime(text, room(text.size()));
  if (!size) {
    fault(found_wanted("other text, or text that is cut short", "base64"), false, meant);
  } else if (trusted) {
    keep_trusted(*size);
  } else {
    keep(*size, meant);
  }
}

void RecordWriter::value(std::string_view text) {
  text = trim(text);
  const std::size_t before = out_.size() + out_.asides_.size();
  if (text.starts_with("308") || text.starts_with("\\x308")) {  // the latter is PostgreSQL's
    if (const auto bytes = from_hex(text.substr(text.find('3')))) {
      binary(*bytes);
    } else {
      fault(found_wanted("other text, or text that is cut short", "hex"));
    }
  } else if (looks_like_pem(text)) {
    blocks(text, false);
  } else {
    base64(text);
  }
  if (out_.size() + out_.asides_.size() == before) {
    fault(found_wanted("other data", "a certificate"));
  }
}

}  // namespace latcrypt::formats::dump
