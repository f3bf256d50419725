#include "formats/pem.h"

#include "formats/base64.h"
#include "formats/error.h"
#include "formats/text.h"

namespace latcrypt::formats {
namespace {

constexpr std::string_view begin_mark = "-----BEGIN ";
constexpr std::string_view end_mark = "-----END ";
constexpr std::string_view dashes = "-----";
constexpr std::size_t line_length = 64;
constexpr std::size_t npos = std::string_view::npos;

FormatError damaged(std::string_view found, std::string_view wanted) {
  return refusal(found, wanted, "the file is cut or damaged; fetch or copy it again");
}

FormatError bad_body() { return damaged("other text inside a PEM block", "base64"); }

// Consumes the rest of a BEGIN or END line, up to its closing dashes.
std::string_view take_label(std::string_view& text) {
  constexpr std::size_t longest_label = 40;  // too short to run on into a key's base64 and out
  const std::string_view label = text.substr(0, text.find(dashes));
  if (label.size() == text.size() || label.size() > longest_label || label.find('\n') != npos) {
    throw damaged("an unfinished BEGIN or END line", "a label and five dashes");
  }
  text.remove_prefix(label.size() + dashes.size());
  return label;
}

template <class Text>
Text wrap(std::string_view label, std::string_view base64) {
  Text text;
  text.reserve(base64.size() + base64.size() / line_length + 2 * (label.size() + 20));
  text.append(begin_mark).append(label).append(dashes).append("\n");
  for (std::size_t start = 0; start < base64.size(); start += line_length) {
    text.append(base64.substr(start, line_length)).append("\n");
  }
  text.append(end_mark).append(label).append(dashes).append("\n");
  return text;
}

}  // namespace

SecretBytes PemBlock::decode() const {
  auto der = from_base64(body, Base64::padded, " \t\r\n\v\f");
  if (!der) {
    throw bad_body();
  }
  return std::move(*der);
}

Bytes PemBlock::decode_vartime() const {
  std::string base64(body);
  std::erase_if(base64, [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); });
  Bytes der;
  if (!decode_base64_vartime(base64, der)) {
    throw bad_body();
  }
  return der;
}

bool looks_like_pem(std::string_view text) {
  return text.find(begin_mark) != npos || text.find(end_mark) != npos;
}

std::vector<PemBlock> find_pem_blocks(std::string_view text) {
  std::vector<PemBlock> blocks;
  while (true) {
    const std::size_t begin = text.find(begin_mark);
    if (text.substr(0, begin).find(end_mark) != npos) {
      throw damaged("a PEM END line without its BEGIN line", "both");
    }
    if (begin == npos) {
      return blocks;
    }
    text.remove_prefix(begin + begin_mark.size());
    const std::string_view label = take_label(text);
    const std::string_view body = text.substr(0, text.find(end_mark));
    if (body.size() == text.size() || body.find(begin_mark) != npos) {
      throw damaged("a PEM BEGIN line without its END line", "both");
    }
    text.remove_prefix(body.size() + end_mark.size());
    if (const std::string_view closing = take_label(text); closing != label) {
      throw damaged("the END label " + quote(closing), quote(label));
    }
    blocks.push_back({label, body});
  }
}

bool is_one_pem_block(std::string_view text) {
  const std::vector<PemBlock> blocks = find_pem_blocks(text);
  return blocks.size() == 1 && text.starts_with("-----BEGIN ") &&
         text.ends_with(std::string("-----END ").append(blocks[0].label).append("-----"));
}

SecretText to_pem(std::string_view label, ByteView der) {
  return wrap<SecretText>(label, to_base64(der));
}

std::string to_pem_vartime(std::string_view label, ByteView der) {
  std::string base64;
  append_base64_vartime(base64, der);
  return wrap<std::string>(label, base64);
}

}  // namespace latcrypt::formats
