#include "formats/age/header.h"

#include <sodium.h>

#include <map>

#include "formats/encoding/base64.h"
#include "formats/encoding/saved_text.h"
#include "formats/encoding/sha256.h"
#include "formats/encoding/text.h"

namespace latcrypt::formats::age {
namespace {

constexpr std::string_view version_line = "age-encryption.org/v1\n";
constexpr std::string_view stanza_mark = "-> ";
constexpr std::string_view mac_mark = "--- ";
constexpr std::size_t line_letters = 64;

FormatError bad_header(std::string_view found, std::string_view wanted) {
  return damaged("header", found, wanted);
}

LimitError too_long() {
  return LimitError(
      "the header passes the limit of " + std::to_string(limits::age_header >> 20) + " MiB",
      "a file can have only so many recipients");
}

SymmetricKey mac_of(std::string_view text, const FileKey& file_key) {
  return hmac(hkdf(file_key, {}, "header"), {bytes_of(text)});
}

void read_version(Buffer& in, Header& header) {
  const std::string_view line = in.line(line_letters);
  if (line == version_line) {
    header.text = line;
  } else if (line.starts_with(magic)) {
    throw bad_header(quote(line), quote(version_line));
  } else {
    throw FormatError(
        "bad header: " + found_wanted(line.empty() ? "an empty file" : "other data", "an age file"),
        TextDecoder(bytes_of(line)).is_utf16()
            ? "it was saved as UTF-16, as PowerShell's > does; write it with -o instead"
            : "'latcrypt inspect' says what a file is");
  }
}

// Adds it to the header's text, and gives it without its newline.
std::string_view read_line(Buffer& in, Header& header) {
  const std::size_t room = limits::age_header - header.text.size();
  const std::string_view line = in.line(room + 1);
  if (line.size() > room) {
    throw too_long();
  }
  if (!line.ends_with('\n')) {
    throw bad_header("the end of the file", "the rest of the header");
  }
  header.text += line;
  return line.substr(0, line.size() - 1);
}

Stanza read_stanza(std::string_view words, Buffer& in, Header& header) {
  const auto is_visible = [](char c) { return c >= ' ' && c <= '~'; };
  if (words.empty() || words.starts_with(' ') || words.ends_with(' ') ||
      words.find("  ") != words.npos || !std::ranges::all_of(words, is_visible)) {
    throw bad_header("an empty or unprintable argument", "visible ASCII between single spaces");
  }
  const std::size_t space = words.find(' ');
  Stanza stanza{std::string(words.substr(0, space)),
                std::string(space == words.npos ? "" : words.substr(space + 1)),
                {}};
  while (true) {
    const std::string_view line = read_line(in, header);
    const auto bytes =
        line.size() <= line_letters ? from_base64_unpadded_vartime(line) : std::nullopt;
    if (!bytes) {
      throw bad_header("other text in a stanza's body", "base64 that ends in a short line");
    }
    append(stanza.body, *bytes);
    if (line.size() < line_letters) {
      return stanza;
    }
  }
}

}  // namespace

bool Header::is_authentic(const FileKey& file_key) const {
  const SymmetricKey expected = mac_of(text, file_key);
  return mac.size() == expected.size() &&
         sodium_memcmp(mac.data(), expected.data(), expected.size()) == 0;
}

void check_stanza_count(std::size_t count) {
  if (count > limits::age_stanzas) {
    throw LimitError("the header passes the limit of " + counted(limits::age_stanzas, "stanza"),
                     "each recipient of a file takes one");
  }
}

Header read_header(Buffer& in) {
  Header header;
  read_version(in, header);
  std::string_view line = read_line(in, header);
  for (; line.starts_with(stanza_mark); line = read_line(in, header)) {
    check_stanza_count(header.stanzas.size() + 1);
    header.stanzas.push_back(read_stanza(line.substr(stanza_mark.size()), in, header));
  }
  if (header.stanzas.empty() || !line.starts_with(mac_mark)) {
    throw bad_header("another line", header.stanzas.empty() ? "a stanza" : "a stanza or the MAC");
  }
  line.remove_prefix(mac_mark.size());
  header.mac = from_base64_unpadded_vartime(line).value_or(Bytes());
  if (header.mac.size() != sizeof(Sha256Digest)) {
    throw bad_header("other text after ---", "32 bytes in base64");
  }
  header.text.resize(header.text.size() - line.size() - 2);  // the space and the newline
  return header;
}

std::string write_header(std::span<const Stanza> stanzas, const FileKey& file_key) {
  check_stanza_count(stanzas.size());
  std::string text(version_line);
  for (const Stanza& stanza : stanzas) {
    text.append(stanza_mark).append(stanza.type).append(stanza.arguments.empty() ? "" : " ");
    text.append(stanza.arguments) += '\n';
    const std::string body = to_base64_unpadded_vartime(stanza.body);
    for (std::size_t start = 0; start <= body.size(); start += line_letters) {
      text.append(body, start, line_letters) += '\n';
    }
  }
  text += trim(mac_mark);
  const std::string mac = to_base64_unpadded_vartime(mac_of(text, file_key));
  text.append(" ").append(mac) += '\n';
  if (text.size() > limits::age_header) {
    throw too_long();
  }
  return text;
}

FileKey authenticated(const Header& header, const FileKey& file_key) {
  if (!header.is_authentic(file_key)) {
    throw damaged("MAC", "a header that does not match it", "the one that was written");
  }
  return file_key;
}

std::string describe_stanzas(const Header& header) {
  constexpr std::size_t most_types = 20;
  constexpr std::size_t longest_type = 40;
  std::map<std::string_view, std::size_t> counts;
  for (const Stanza& stanza : header.stanzas) {
    ++counts[std::string_view(stanza.type).substr(0, longest_type)];
  }
  std::string text;
  std::size_t listed = 0;
  for (const auto& [type, count] : counts) {
    text.append(text.empty() ? "" : ", ");
    if (listed++ == most_types) {
      return text + "...";
    }
    text.append(count == 1 ? "" : std::to_string(count) + " ").append(printable(type));
  }
  return text;
}

std::string to_base64_unpadded_vartime(ByteView bytes) {
  std::string text;
  append_base64_vartime(text, bytes);
  text.resize((4 * bytes.size() + 2) / 3);
  return text;
}

std::optional<Bytes> from_base64_unpadded_vartime(std::string_view text) {
  std::string padded(text);
  padded.resize((text.size() + 3) / 4 * 4, '=');
  Bytes bytes;
  if (text.ends_with('=') || !decode_base64_vartime(padded, bytes)) {
    return std::nullopt;
  }
  return bytes;
}

FormatError damaged(std::string_view part, std::string_view found, std::string_view wanted) {
  return FormatError(std::string("bad ").append(part).append(": ") + found_wanted(found, wanted),
                     "the file is cut or altered; fetch or copy it again");
}

}  // namespace latcrypt::formats::age
