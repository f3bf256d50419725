#include "formats/encoding/pem.h"

#include "formats/encoding/base64.h"
#include "formats/encoding/text.h"
#include "formats/error.h"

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

std::string_view label_of(const PemMark& mark) {
  if (!mark.label) {
    throw damaged("an unfinished BEGIN or END line", "a label and five dashes");
  }
  return *mark.label;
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

// The decoder for spaced text lets a short last group lack its padding, or have its spare bits set.
bool ends_canonically(std::string_view body, ByteView decoded) {
  std::string last;
  append_base64_vartime(last, decoded.last(decoded.size() % 3));
  for (; !last.empty(); last.pop_back()) {
    body = trim(body);
    if (!body.ends_with(last.back())) {
      return false;
    }
    body.remove_suffix(1);
  }
  return true;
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
  Bytes der(body.size() + base64_slack);
  const auto size = decode_spaced_base64_vartime(body, der.data());
  der.resize(size.value_or(0));
  if (!size || !ends_canonically(body, der)) {
    throw bad_body();
  }
  return der;
}

std::optional<PemMark> find_pem_mark(std::string_view text, std::size_t from) {
  constexpr std::size_t longest_label = 40;  // too short to run on into a key's base64 and out
  for (std::size_t start = text.find(dashes, from); start != npos;
       start = text.find(dashes, start + 1)) {
    const bool begins = text.substr(start).starts_with(begin_mark);
    if (!begins && !text.substr(start).starts_with(end_mark)) {
      continue;
    }
    const std::size_t end = start + (begins ? begin_mark : end_mark).size();
    const std::string_view rest = text.substr(end, longest_label + dashes.size());
    const std::string_view label = rest.substr(0, rest.find(dashes));
    if (label.size() == rest.size() || label.find('\n') != npos) {
      return PemMark{start, end, begins, std::nullopt};
    }
    return PemMark{start, end + label.size() + dashes.size(), begins, label};
  }
  return std::nullopt;
}

bool looks_like_pem(std::string_view text) { return find_pem_mark(text).has_value(); }

std::vector<PemBlock> find_pem_blocks(std::string_view text) {
  std::vector<PemBlock> blocks;
  std::size_t from = 0;
  while (const auto begin = find_pem_mark(text, from)) {
    if (!begin->begins) {
      throw damaged("a PEM END line without its BEGIN line", "both");
    }
    const std::string_view label = label_of(*begin);
    const auto end = find_pem_mark(text, begin->end);
    if (!end || end->begins) {
      throw damaged("a PEM BEGIN line without its END line", "both");
    }
    if (const std::string_view closing = label_of(*end); closing != label) {
      throw damaged("the END label " + quote(closing), quote(label));
    }
    blocks.push_back({label, text.substr(begin->end, end->start - begin->end)});
    from = end->end;
  }
  return blocks;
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
