#include "cli/support/report.h"

#include <iomanip>
#include <map>
#include <sstream>

#include "cli/support/console.h"
#include "cli/support/options.h"
#include "formats/encoding/base64.h"
#include "formats/encoding/json.h"
#include "formats/encoding/text.h"
#include "latcrypt/keys.h"
#include "workflows/manifest/difference.h"

namespace latcrypt::cli {
namespace {

// It names a file only if that is not the item itself.
std::string reason_of(const Verdict& verdict) {
  const Reason reason = verdict.reason.value_or(Reason{});
  return reason.file == verdict.path ? words_for(reason) : message_for(reason);
}

std::string json_line(const Verdict& verdict, bool differences, const VerifyingKey* signer) {
  formats::JsonLine object;
  object.integer("index", verdict.index).file_name("path", verdict.path);
  object.string("status", name_of(verdict.outcome));
  if (verdict.outcome != Outcome::ok) {
    object.string("reason", reason_of(verdict));
  }
  if (differences && verdict.outcome == Outcome::invalid &&
      !workflows::difference_of(verdict.reason->cause).empty()) {
    object.string("difference", workflows::difference_of(verdict.reason->cause));
  }
  if (verdict.unchanged) {
    object.boolean("unchanged", true);
  }
  if (signer != nullptr) {
    object.string("key", formats::to_hex(signer->fingerprint)).file_name("key_name", signer->name);
  }
  return object.line();
}

std::string words_for_key(const VerifyingKey& key) {
  return formats::printable(key.name) + ", " + formats::to_hex(key.fingerprint);
}

std::string text_line(const Verdict& verdict, const VerifyingKey* signer) {
  std::string line = formats::printable(verdict.path);
  if (signer != nullptr) {
    line.append(": OK (signed by ").append(words_for_key(*signer)).append(")\n");
  } else if (verdict.outcome == Outcome::ok) {
    line += verdict.unchanged ? ": OK (unchanged)\n" : ": OK\n";
  } else {
    line.append(": FAILED (").append(reason_of(verdict)).append(")\n");
  }
  return line;
}

// "; 2 changed, 1 missing", or nothing.
std::string words_for_differences(const Tally& tally) {
  std::string text;
  for (const auto& [kind, count] : workflows::count_differences(tally)) {
    text.append(text.empty() ? "; " : ", ").append(std::to_string(count)).append(" ").append(kind);
  }
  return text;
}

}  // namespace

Report::Report(const Arguments& arguments, const std::string& noun)
    : noun_(noun),
      json_(arguments.has(option::json)),
      quiet_(arguments.has(option::quiet)),
      wants_bar_(!quiet_),
      bar_(noun) {}

void Report::notice(const Reason& reason) {
  (reason.file.empty() ? warn_once : warn)(message_for(reason));
}

void Report::begin(const Measure& measure) {
  start_ = start_.value_or(std::chrono::steady_clock::now());
  if (wants_bar_) {
    bar_.start(measure);
  }
}

void Report::add_items(std::uint64_t count) {
  bar_.add_items(count);
  flush_output();
}

OnVerdict Report::printer() const { return std::bind_front(&Report::print_verdict, this); }

void Report::print_verdict(const Verdict& verdict) const {
  if (lines_ && (!quiet_ || verdict.outcome != Outcome::ok)) {
    const VerifyingKey* signer = signers_ != Signers::unnamed ? verdict.signer : nullptr;
    const bool once = signers_ == Signers::once && !json_;
    const std::string line = json_ ? json_line(verdict, differences_, signer)
                                   : text_line(verdict, once ? nullptr : signer);
    verdict.outcome == Outcome::ok ? print(line) : print(without_secrets(line));
    if (once && signer != nullptr && named_.insert(signer).second) {
      flush_output();
      note("signer: " + words_for_key(*signer));
    }
  }
  if (verdict.outcome == Outcome::error || (verdict.outcome == Outcome::invalid && !lines_)) {
    print_error(formats::printable(verdict.path) + ": " + reason_of(verdict),
                hint_for(verdict.reason.value_or(Reason{})));
  }
}

void Report::summarise(std::string_view verb, const Tally& tally, const Engine& engine) const {
  flush_output();
  if (quiet_) {
    return;
  }
  const double seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start_.value()).count();
  std::ostringstream line;
  line << verb << ' ' << formats::counted(tally.ok - tally.unchanged, noun_);
  if (tally.ok != tally.total()) {
    line << " (" << tally.invalid << " invalid, " << formats::counted(tally.errors, "error") << ')';
  }
  line << " in " << std::fixed << std::setprecision(2) << seconds << " s, " << std::setprecision(0)
       << static_cast<double>(tally.total()) / seconds << " a second";
  if (!engine.devices_used().empty()) {
    line << ", on " << engine.devices_used();
  }
  line << (differences_ ? words_for_differences(tally) : "");
  if (tally.unchanged != 0) {
    line << "; " << tally.unchanged << " unchanged";
  }
  const std::string remark = passed_over(tally);
  line << (remark.empty() ? "" : "; ") << remark;
  note(line.str());
}

std::string passed_over(const Tally& tally) {
  std::map<std::string, std::uint64_t> in_words;
  for (const auto& [why, count] : tally.passed_over) {
    in_words[words_for({why})] = count;
  }
  std::string text;
  for (const auto& [words, count] : in_words) {
    text.append(text.empty() ? "passed over " : ", ").append(std::to_string(count));
    text.append(" ").append(words);
  }
  return text;
}

}  // namespace latcrypt::cli
