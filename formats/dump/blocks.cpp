// Reads PEM and DER in any mixture, and finds its way back after damage.
#include <array>

#include "formats/container.h"
#include "formats/dump/framing.h"
#include "formats/dump/record_writer.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/pem.h"
#include "formats/encoding/text.h"
#include "formats/encoding/utf8.h"
#include "formats/error.h"

namespace latcrypt::formats::dump {
namespace {

// Nothing for a block that does not concern us. An unfinished line may have been a certificate's.
std::optional<Role> role_of(const PemMark& mark) {
  if (!mark.label || content_of_label(*mark.label) == Content::certificate ||
      mark.label == "PKCS7" || mark.label == "CMS" || mark.label == "PKCS #7 SIGNED DATA") {
    return Role::certificate;
  }
  if (mark.label == "X509 CRL" || mark.label == "CRL") {
    return Role::crl;
  }
  return mark.label == "OCSP RESPONSE" ? std::optional(Role::ocsp_response) : std::nullopt;
}

// Where text first shows that a file in another encoding was joined to it, or
// std::string_view::npos.
std::size_t find_other_encoding(std::string_view text) {
  using namespace std::string_view_literals;
  constexpr std::array traces{
      "\x1f\x8b\x08"sv,              // gzip
      "\xfd\x37zXZ"sv,               // xz
      "\x28\xb5\x2f\xfd"sv,          // zstd
      "1AY&SY"sv,                    // bzip2
      "PK\3\4"sv,                    // zip
      "\0B\0E\0G\0I\0N\0 "sv,        // PEM in UTF-16
      "M\0I\0I\0"sv,                 // base64 in UTF-16
      "\xe2\xb4\xad\xe2\xb4\xad"sv,  // PEM's dashes, taken for UTF-16
  };
  std::size_t first = std::string_view::npos;
  for (const std::string_view trace : traces) {
    first = std::min(first, text.find(trace));
  }
  return first;
}

class BlockReader {
 public:
  BlockReader(RecordWriter& out, std::string_view text, bool locate)
      : out_(out), text_(text), bytes_(bytes_of(text)), locate_(locate) {}

  void read() {
    for (bool after_binary = false; at_ < text_.size();) {
      if (starts_binary(bytes_.subspan(at_))) {
        take_binary();
        after_binary = true;
        continue;
      }
      const std::size_t mark = next_mark(at_);
      take_gap(find_binary(bytes_, at_, mark), after_binary);
      if (at_ == mark && mark_) {
        take_pem(*mark_);
        after_binary = false;
      }
    }
  }

 private:
  // Where the first mark from `from` starts, or the end. It searches no text twice.
  std::size_t next_mark(std::size_t from) {
    if (!searched_ || (mark_ && mark_->start < from)) {
      mark_ = find_pem_mark(text_, from);
      searched_ = true;
    }
    return mark_ ? mark_->start : text_.size();
  }

  void take_binary() {
    const ByteView rest = bytes_.subspan(at_);
    std::size_t size = element_size(rest).value_or(0);
    if (size == 0 ||
        (!starts_bundle(rest) && !starts_response(rest) && !starts_next(rest.subspan(size)))) {
      size = doubtful_size(rest, find_binary(bytes_, at_ + 1, next_mark(at_)) - at_);
    }
    if (locate_) {
      out_.at_byte(at_);
    }
    out_.binary(rest.first(size));
    at_ += size;
  }

  // Text between blocks is ignored. What is left of a certificate in DER is not.
  void take_gap(std::size_t end, bool after_binary) {
    constexpr std::string_view name_attribute = "\x06\x03\x55\x04";
    const std::string_view gap = text_.substr(at_, end - at_);
    const bool blank =
        gap.find_first_not_of(std::string_view(" \t\r\n\0", 5)) == std::string_view::npos;
    const bool leads_to_pem = mark_ && end == mark_->start;
    if (!blank &&
        ((after_binary && !(leads_to_pem && is_utf8(gap))) || gap.starts_with("\x30\x82") ||
         gap.find(name_attribute) != std::string_view::npos)) {
      if (locate_) {
        out_.at_byte(at_);
      }
      out_.fault(found_wanted(counted(gap.size(), "byte") + " of other data", "a certificate"));
    } else if (!blank) {
      take_text(gap, leads_to_pem && !mark_->begins);
    }
    at_ = end;
  }

  // Files get joined, so text may hold certificates: on lines of base64, or in a way that cannot be
  // read here. A line next to a lone BEGIN or END line belongs to that broken block.
  void take_text(std::string_view text, bool before_end) {
    constexpr std::size_t shortest = 200;
    const std::string_view inside = trim(text);
    const std::size_t foreign = find_other_encoding(text);
    for (std::size_t at = 0, stop = 0; at < text.size(); at = stop + 1) {
      stop = std::min(text.find(out_.newline(), at), text.size());
      std::string_view line = trim(text.substr(at, stop - at));
      const bool in_block = (at_ == broken_body_ && line.begin() == inside.begin()) ||
                            (before_end && line.end() == inside.end());
      line.remove_prefix(line.starts_with("\xef\xbb\xbf") ? 3 : 0);
      if (Bytes head; !in_block && line.size() >= shortest &&
                      decode_base64_vartime(line.substr(0, shortest), head) &&
                      starts_binary(head)) {
        locate_line(at_ + at);
        out_.base64(line);
      }
      if (at <= foreign && foreign < stop) {
        locate_line(at_ + at);
        out_.fault(found_wanted("compressed data or another encoding of text, joined to this file",
                                "each in a file of its own"));
      }
    }
  }

  void locate_line(std::size_t offset) {
    if (locate_) {
      out_.at_line(offset);
    }
  }

  void take_pem(const PemMark first) {
    locate_line(first.start);
    at_ = first.end;
    if (first.begins) {
      next_mark(at_);
    }
    if (!first.begins || !mark_ || mark_->begins) {
      broken_body_ = first.begins ? at_ : std::string_view::npos;
      if (const auto role = role_of(first)) {
        out_.fault(found_wanted(first.begins ? "a PEM BEGIN line without its END line"
                                             : "a PEM END line without its BEGIN line",
                                "both"),
                   false, *role);
      }
      return;
    }
    const PemMark last = *mark_;
    at_ = last.end;
    const auto role = role_of(first);
    if (!role && !role_of(last)) {
      return;
    }
    if (!first.label || !last.label) {
      out_.fault(found_wanted("an unfinished BEGIN or END line", "a label and five dashes"));
    } else if (first.label != last.label) {
      out_.fault(found_wanted("the END label " + quote(*last.label), quote(*first.label)));
    } else {
      out_.base64(text_.substr(first.end, last.start - first.end), role.value_or(Role::certificate),
                  *first.label == trusted_certificate_label);
    }
  }

  RecordWriter& out_;
  std::string_view text_;
  ByteView bytes_;
  bool locate_;
  std::size_t at_ = 0;
  std::size_t broken_body_ = std::string_view::npos;  // just past a BEGIN line that has no END line
  bool searched_ = false;
  std::optional<PemMark> mark_;
};

}  // namespace

void RecordWriter::blocks(std::string_view text, bool locate) {
  BlockReader(*this, text, locate).read();
}

}  // namespace latcrypt::formats::dump
