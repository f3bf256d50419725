// Reads PEM and DER in any mixture, and finds its way back after damage.
#include "formats/base64.h"
#include "formats/container.h"
#include "formats/dump/framing.h"
#include "formats/dump/record_writer.h"
#include "formats/error.h"
#include "formats/pem.h"
#include "formats/text.h"

namespace latcrypt::formats::dump {
namespace {

constexpr std::size_t npos = std::string_view::npos;

// An unfinished line may have been a certificate's.
bool concerns_us(const PemMark& mark) {
  return !mark.label || content_of_label(*mark.label) == Content::certificate ||
         *mark.label == "PKCS7" || *mark.label == "CMS" || *mark.label == "PKCS #7 SIGNED DATA";
}

// Whether a certificate's three parts fill it exactly.
bool is_framed(ByteView certificate) {
  ByteView rest = certificate.subspan(2 + (certificate[1] & 0x7fU));
  for (int i = 0; i < 3; ++i) {
    const auto size = element_size(rest);
    if (!size) {
      return false;
    }
    rest = rest.subspan(*size);
  }
  return rest.empty();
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
    const std::size_t whole = element_size(rest).value_or(0);
    std::size_t size = whole;
    if (whole == 0 || (!starts_bundle(rest) && !starts_next(rest.subspan(whole)))) {
      // Its length is in doubt, so it ends no later than where something else begins.
      const std::size_t next = find_binary(bytes_, at_ + 1, next_mark(at_)) - at_;
      size = whole != 0 && whole <= next && is_framed(rest.first(whole)) ? whole : next;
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
    const bool blank = gap.find_first_not_of(std::string_view(" \t\r\n\0", 5)) == npos;
    const bool leads_to_pem = mark_ && end == mark_->start;
    if (!blank && ((after_binary && !(leads_to_pem && is_utf8(gap))) ||
                   gap.starts_with("\x30\x82") || gap.find(name_attribute) != npos)) {
      if (locate_) {
        out_.at_byte(at_);
      }
      out_.fault(found_wanted(counted(gap.size(), "byte") + " of other data", "a certificate"));
    } else if (!blank && !in_broken_block_ && !(leads_to_pem && !mark_->begins)) {
      take_bare_lines(end);
    }
    at_ = end;
  }

  // A certificate on one line of base64 is no mere text, as when such a file is joined to PEM.
  void take_bare_lines(std::size_t end) {
    constexpr std::size_t shortest = 200;
    const std::string_view text = text_.substr(0, end);
    for (std::size_t at = at_, stop = 0; at + shortest <= end; at = stop + 1) {
      stop = std::min(text.find('\n', at), end);
      const std::string_view line = trim(text.substr(at, stop - at));
      Bytes head;
      if (line.size() >= shortest && decode_base64_vartime(line.substr(0, shortest), head) &&
          starts_binary(head)) {
        if (locate_) {
          out_.at_line(at);
        }
        out_.base64(line);
      }
    }
  }

  void take_pem(const PemMark first) {
    if (locate_) {
      out_.at_line(first.start);
    }
    at_ = first.end;
    if (first.begins) {
      next_mark(at_);
    }
    in_broken_block_ = first.begins && (!mark_ || mark_->begins);
    if (!first.begins || in_broken_block_) {
      if (concerns_us(first)) {
        out_.fault(found_wanted(first.begins ? "a PEM BEGIN line without its END line"
                                             : "a PEM END line without its BEGIN line",
                                "both"));
      }
      return;
    }
    const PemMark last = *mark_;
    at_ = last.end;
    if (!concerns_us(first) && !concerns_us(last)) {
      return;
    }
    if (!first.label || !last.label) {
      out_.fault(found_wanted("an unfinished BEGIN or END line", "a label and five dashes"));
    } else if (first.label != last.label) {
      out_.fault(found_wanted("the END label " + quote(*last.label), quote(*first.label)));
    } else {
      out_.base64(text_.substr(first.end, last.start - first.end),
                  *first.label == trusted_certificate_label);
    }
  }

  RecordWriter& out_;
  std::string_view text_;
  ByteView bytes_;
  bool locate_;
  std::size_t at_ = 0;
  bool in_broken_block_ = false;  // since a BEGIN line that has no END line
  bool searched_ = false;
  std::optional<PemMark> mark_;
};

}  // namespace

void RecordWriter::blocks(std::string_view text, bool locate) {
  BlockReader(*this, text, locate).read();
}

}  // namespace latcrypt::formats::dump
