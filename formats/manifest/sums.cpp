#include "formats/manifest/sums.h"

#include <algorithm>

#include "formats/encoding/base64.h"
#include "formats/encoding/text.h"
#include "formats/error.h"

namespace latcrypt::formats {
namespace {

// A line whose name has one of these begins with a backslash.
constexpr std::string_view escaped_symbols = "\\\n\r";
constexpr std::string_view escape_letters = "\\nr";

struct SumsLine {
  std::string_view tag;  // of BSD's form
  std::string_view hex;
  std::string_view name;
};

// "HEX  NAME", "HEX *NAME" or "HEX NAME"; or "TAG (NAME) = HEX", with or without its spaces.
SumsLine split_sums_line(std::string_view line) {
  const std::size_t digits = line.find_first_not_of("0123456789abcdefABCDEF");
  if (digits != 0 && digits + 1 < line.size() && digits != line.npos &&
      (line[digits] == ' ' || line[digits] == '\t')) {
    const bool marked = line[digits + 1] == ' ' || line[digits + 1] == '*';
    return {"", line.substr(0, digits), line.substr(digits + (marked ? 2 : 1))};
  }
  const std::size_t open = line.find('(');
  const std::size_t close = line.rfind(')');
  const std::string_view end = close == line.npos ? "" : trim(line.substr(close + 1));
  if (open == 0 || open >= close || !end.starts_with('=')) {
    throw refusal("another kind of line", "DIGEST  NAME, or SHA256 (NAME) = DIGEST");
  }
  return {trim(line.substr(0, open)), trim(end.substr(1)), line.substr(open + 1, close - open - 1)};
}

std::string without_escapes(std::string_view name) {
  std::string plain;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (name[i] != '\\') {
      plain += name[i];
      continue;
    }
    const std::size_t which = ++i < name.size() ? escape_letters.find(name[i]) : name.npos;
    if (which == name.npos) {
      throw refusal("an unknown escape", R"(\\, \n or \r)");
    }
    plain += escaped_symbols[which];
  }
  return plain;
}

// As `find ./` and `sha256sum ./*` leave them.
std::string without_dots(std::string_view path) {
  std::string plain(path.starts_with('/') ? "/" : "");
  for (std::size_t start = 0; start < path.size();) {
    const std::string_view part = path.substr(start, path.find('/', start) - start);
    if (!part.empty() && part != ".") {
      plain.append(plain.empty() || plain.ends_with('/') ? "" : "/").append(part);
    }
    start += part.size() + 1;
  }
  return plain.empty() ? "." : plain;
}

}  // namespace

void read_sums_line(std::string_view line, std::string& records) {
  line.remove_suffix(line.ends_with('\r') ? 1 : 0);
  line.remove_prefix(std::min(line.size(), line.find_first_not_of(whitespace)));
  if (line.empty() || line.starts_with('#')) {
    return;
  }
  const bool escapes = line.starts_with('\\');
  const auto [tag, hex, name] = split_sums_line(line.substr(escapes ? 1 : 0));
  const std::string bits = std::to_string(4 * hex.size());
  const bool sha2 = tag.empty() || tag == "SHA" + bits || tag == "SHA2-" + bits;
  if (!sha2 || (bits != "256" && bits != "512")) {
    throw LimitError(found_wanted((tag.empty() ? "a digest" : quote(tag)) + " with " +
                                      counted(hex.size(), "digit"),
                                  "SHA-256 or SHA-512"),
                     "make the list with sha256sum or sha512sum");
  }
  const auto digest = from_hex(hex);
  if (!digest || name.empty()) {
    throw refusal(digest ? "no name" : "a digest that is not hex", "DIGEST  NAME");
  }
  const std::string path = without_dots(escapes ? without_escapes(name) : std::string(name));
  append_record(records, {.path = path, .value = text_of(*digest)});
}

void append_sums_line(std::string& lines, const ManifestEntry& file) {
  lines.append(file.path.find_first_of(escaped_symbols) != std::string_view::npos ? "\\" : "");
  lines.append(to_hex(bytes_of(file.value))).append(file.path == "-" ? "  ./" : "  ");
  for (const char symbol : file.path) {
    if (const std::size_t which = escaped_symbols.find(symbol); which != std::string_view::npos) {
      lines.append("\\") += escape_letters[which];
    } else {
      lines += symbol;
    }
  }
  lines += '\n';
}

}  // namespace latcrypt::formats
