#include "cli/support/report.h"

#include <iomanip>
#include <sstream>

#include "cli/support/console.h"
#include "cli/support/withheld.h"
#include "cli/support/options.h"
#include "formats/encoding/json.h"

namespace latcrypt::cli {
namespace {

std::string json_line(const Verdict& verdict) {
  formats::JsonLine object;
  object.integer("index", verdict.index).file_name("path", verdict.path);
  object.string("status", name_of(verdict.outcome));
  if (verdict.outcome != Outcome::ok) {
    object.string("reason", verdict.reason);
  }
  if (verdict.unchanged) {
    object.boolean("unchanged", true);
  }
  return object.line();
}

std::string text_line(const Verdict& verdict) {
  const char* good = verdict.unchanged ? ": OK (unchanged)\n" : ": OK\n";
  return formats::printable(verdict.path) +
         (verdict.outcome == Outcome::ok ? good : ": FAILED (" + verdict.reason + ")\n");
}

// A held verdict is this, followed by its path, reason and hint.
struct RecordHead {
  std::uint64_t index;
  std::uint64_t outcome;
  std::array<std::uint64_t, 3> sizes;
};

}  // namespace

void Verdict::fail(const Failure& failure) {
  outcome = failure.outcome();
  reason = failure.file() == path ? failure.reason() : failure.what();
  hint = failure.hint();
}

Report::Report(const Arguments& arguments)
    : json_(arguments.has(option::json)), quiet_(arguments.has(option::quiet)) {}

void Report::add(const Verdict& verdict) {
  tally(verdict.outcome);
  unchanged_ += verdict.unchanged ? 1 : 0;
  if (lines_ && (!quiet_ || verdict.outcome != Outcome::ok)) {
    const std::string line = json_ ? json_line(verdict) : text_line(verdict);
    print(verdict.outcome == Outcome::ok ? line : without_secrets(line));
  }
  if (verdict.outcome == Outcome::error || (verdict.outcome == Outcome::invalid && !lines_)) {
    print_error(formats::printable(verdict.path) + ": " + verdict.reason, verdict.hint);
  }
}

void Report::summarise(std::string_view verb, std::string_view noun, const Engine& engine,
                       std::string_view remark) const {
  flush_output();
  if (quiet_) {
    return;
  }
  const double seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  std::ostringstream line;
  line << verb << ' ' << formats::counted(count(Outcome::ok) - unchanged_, noun);
  if (worst() != Outcome::ok) {
    line << " (" << count(Outcome::invalid) << " invalid, "
         << formats::counted(count(Outcome::error), "error") << ')';
  }
  line << " in " << std::fixed << std::setprecision(2) << seconds << " s, " << std::setprecision(0)
       << static_cast<double>(total()) / seconds << " a second";
  if (!engine.devices_used().empty()) {
    line << ", on " << engine.devices_used();
  }
  if (unchanged_ != 0) {
    line << "; " << unchanged_ << " unchanged";
  }
  line << (remark.empty() ? "" : "; ") << remark;
  note(line.str());
}

Outcome Report::worst() const {
  if (count(Outcome::error) != 0) {
    return Outcome::error;
  }
  return count(Outcome::invalid) != 0 ? Outcome::invalid : Outcome::ok;
}

void HeldVerdicts::add(const Verdict& verdict) {
  const RecordHead head{verdict.index,
                        static_cast<std::uint64_t>(verdict.outcome),
                        {verdict.path.size(), verdict.reason.size(), verdict.hint.size()}};
  record_.assign(reinterpret_cast<const char*>(&head), sizeof(head));
  spool_.append(record_.append(verdict.path).append(verdict.reason).append(verdict.hint));
}

void HeldVerdicts::replay(const std::function<void(Verdict&)>& take) const {
  const ByteSource source = spool_.reader();
  formats::Bytes block(64 << 10);
  std::string_view unread;
  const auto read = [&](char* out, std::size_t size) {
    while (size != 0) {
      if (unread.empty()) {
        unread = formats::text_of(block).substr(0, source(block));
      }
      if (unread.empty()) {
        return false;
      }
      const std::size_t copied = unread.copy(out, size);
      unread.remove_prefix(copied);
      out += copied;
      size -= copied;
    }
    return true;
  };
  Verdict verdict;
  for (RecordHead head{}; read(reinterpret_cast<char*>(&head), sizeof(head));) {
    verdict.index = head.index;
    verdict.outcome = static_cast<Outcome>(head.outcome);
    const std::array fields{&verdict.path, &verdict.reason, &verdict.hint};
    for (std::size_t i = 0; i < fields.size(); ++i) {
      fields[i]->resize(head.sizes[i]);
      read(fields[i]->data(), fields[i]->size());
    }
    take(verdict);
  }
}

}  // namespace latcrypt::cli
