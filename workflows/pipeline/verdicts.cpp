#include "workflows/pipeline/verdicts.h"

#include "formats/bytes.h"

namespace latcrypt::workflows {
namespace {

// Gives each field to `number` or `text`, in the order of a record. Only this process reads the
// record, so a cause goes into it as the address of its name.
template <class AnyReason, class Number, class Text>
void visit_reason(AnyReason& reason, const Number& number, const Text& text) {
  number(reason.cause);
  number(reason.line);
  number(reason.error);
  for (auto* fact : {&reason.file, &reason.found, &reason.wanted, &reason.detail, &reason.hint}) {
    text(*fact);
  }
}

class RecordReader {
 public:
  explicit RecordReader(ByteSource source) : source_(std::move(source)) {}

  // False at the end.
  bool read(void* to, std::size_t size) {
    for (std::span out(static_cast<std::uint8_t*>(to), size); !out.empty();) {
      if (unread_.empty()) {
        unread_ = formats::text_of(buffer_).substr(0, source_(buffer_));
      }
      if (unread_.empty()) {
        return false;
      }
      const std::size_t copied = copy_some(unread_, out);
      unread_.remove_prefix(copied);
      out = out.subspan(copied);
    }
    return true;
  }

 private:
  ByteSource source_;
  formats::Bytes buffer_ = formats::Bytes(64 << 10);
  std::string_view unread_;
};

}  // namespace

void VerdictSink::add(const Verdict& verdict) {
  tally.add(verdict.outcome);
  tally.unchanged += verdict.unchanged ? 1 : 0;
  if (verdict.outcome == Outcome::invalid && verdict.reason) {
    ++tally.invalid_by_cause[verdict.reason->cause];
  }
  if (on_verdict) {
    on_verdict(verdict);
  }
}

void HeldVerdicts::add(const Verdict& verdict) {
  const auto number = [&](const auto& value) {
    record_.append(reinterpret_cast<const char*>(&value), sizeof(value));
  };
  const auto text = [&](const std::string& value) {
    number(value.size());
    record_ += value;
  };
  record_.clear();
  number(verdict.index);
  number(verdict.outcome);
  text(verdict.path);
  number(verdict.reason.has_value());
  if (verdict.reason) {
    visit_reason(*verdict.reason, number, text);
  }
  spool_.append(record_);
}

void HeldVerdicts::replay(const std::function<void(Verdict&)>& take) const {
  RecordReader records(spool_.reader());
  const auto number = [&](auto& value) { return records.read(&value, sizeof(value)); };
  const auto text = [&](std::string& value) {
    std::size_t size = 0;
    number(size);
    value.resize(size);
    records.read(value.data(), size);
  };
  for (std::uint64_t index = 0; number(index);) {
    Verdict verdict{index};
    number(verdict.outcome);
    text(verdict.path);
    bool has_reason = false;
    number(has_reason);
    if (has_reason) {
      visit_reason(verdict.reason.emplace(), number, text);
    }
    take(verdict);
  }
}

}  // namespace latcrypt::workflows
