// Certificate Transparency: RFC 6962, sections 3.4 and 4.6, and c2sp.org/static-ct-api.
#include "formats/dump/cursor.h"
#include "formats/dump/framing.h"
#include "formats/dump/stores.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/json_scanner.h"

namespace latcrypt::formats::dump {
namespace {

constexpr std::size_t timestamp_size = 8;
constexpr std::size_t key_hash_size = 32;

// Consumes a TimestampedEntry. It holds a certificate, but of a precertificate only a part.
std::optional<ByteView> take_timestamped(Cursor& in) {
  in.take(timestamp_size);
  const std::size_t type = in.number(2);
  if (type > 1) {
    throw in.damage();
  }
  in.take(type == 1 ? key_hash_size : 0);
  const ByteView logged = in.string(3);
  in.string(2);  // extensions
  return type == 0 ? std::optional(logged) : std::nullopt;
}

Bytes decoded_member(std::string_view text) {
  Bytes bytes;
  if (!decode_base64_vartime(text, bytes)) {
    throw refusal("other text in a log's entry", "base64");
  }
  return bytes;
}

void add_log_entry(std::string_view leaf_input, std::string_view extra_data, RecordWriter& out) {
  try {
    const Bytes leaf_bytes = decoded_member(leaf_input);
    const Bytes extra_bytes = decoded_member(extra_data);
    Cursor leaf(leaf_bytes, "a log's entry");
    Cursor extra(extra_bytes, "a log's chain");
    if (leaf.number(2) != 0) {
      throw leaf.damage();
    }
    const auto logged = take_timestamped(leaf);
    const ByteView certificate = logged ? *logged : extra.string(3);
    for (Cursor chain(extra.string(extra.empty() ? 0 : 3), "a log's chain"); !chain.empty();) {
      out.aside(Role::issuer, chain.string(3));
    }
    out.binary(certificate);
  } catch (const FormatError& error) {
    out.fault(error.what());
  }
}

// An entry, or with `outermost` an answer that lists some. `start` is the text's place in its
// piece.
void take_log_object(InPlaceJsonScanner& in, std::size_t start, bool outermost, RecordWriter& out) {
  in.expect('{');
  out.at_line(start + in.offset());
  std::string_view leaf_input;
  std::string_view extra_data;
  bool is_answer = false;
  do {
    const std::string_view name = in.member_name();
    if (name == "leaf_input" || name == "extra_data") {
      (name == "leaf_input" ? leaf_input : extra_data) = in.string();
    } else if (name == "entries" && outermost) {
      is_answer = true;
      in.expect('[');
      for (bool first = true; !in.take(']'); first = false) {
        if (!first) {
          in.expect(',');
        }
        take_log_object(in, start, false, out);
      }
    } else {
      in.skip_value();
    }
  } while (in.take(','));
  in.expect('}');
  if (!is_answer) {
    add_log_entry(leaf_input, extra_data, out);
  }
}

}  // namespace

bool is_log_entries(std::string_view head) {
  return head.starts_with('{') && head.find("\"leaf_input\"") != std::string_view::npos;
}

// Answers may be joined, and may be indented. So damage costs all up to the next line that begins
// with a brace.
void read_log_entries(std::span<char> text, RecordWriter& out) {
  const std::string_view whole(text.data(), text.size());
  for (std::size_t at = 0, end = 0; at < whole.size(); at = end) {
    end = std::min(whole.find("\n{", at), whole.size() - 1) + 1;
    try {
      for (InPlaceJsonScanner in(text.subspan(at, end - at)); !in.at_end();) {
        take_log_object(in, at, true, out);
      }
    } catch (const FormatError& error) {
      out.fault(error.what());
    }
  }
}

// The time is in milliseconds, and the length of what is logged is there twice.
bool starts_log_tile(ByteView head) {
  constexpr std::size_t type_end = timestamp_size + 2;
  if (head.size() < start_size || head[0] != 0 || head[1] != 0 || head[type_end - 2] != 0 ||
      head[type_end - 1] > 1) {
    return false;
  }
  const ByteView rest = head.subspan(type_end + (head[type_end - 1] == 1 ? key_hash_size : 0));
  return rest[3] == 0x30 && claimed_size(rest.subspan(3)) == Cursor(rest, "").number(3);
}

void read_log_tile(ByteView tile, RecordWriter& out) {
  for (Cursor in(tile, "a data tile"); !in.empty();) {
    const auto logged = take_timestamped(in);
    const ByteView certificate = logged ? *logged : in.string(3);
    out.at_byte(static_cast<std::size_t>(certificate.data() - tile.data()));
    out.binary(certificate);
    in.string(2);  // the digests of its issuers
  }
}

}  // namespace latcrypt::formats::dump
