// What a command says as its job runs: a line for each item, warnings, a progress bar and a
// summary.
#pragma once

#include <chrono>
#include <optional>
#include <set>
#include <string>

#include "cli/support/command.h"
#include "cli/support/progress_bar.h"

namespace latcrypt::cli {

class Report : public Observer {
 public:
  // `noun` is what an item is: "file".
  Report(const Arguments& arguments, const std::string& noun);

  // Leaves standard output to the data. Failures then go to standard error alone.
  void yield_standard_output() { lines_ = false; }
  // For a job that holds a tree to a manifest: JSON and the summary say how they differ.
  void name_differences() { differences_ = true; }
  // For a job with several keys: JSON names the one that matched, and so does the text.
  enum class Signers : std::uint8_t { unnamed, once, in_each_line };
  void name_signers(Signers how) { signers_ = how; }
  void hide_progress() { wants_bar_ = false; }
  [[nodiscard]] std::unique_lock<std::mutex> pause_progress() { return bar_.pause(); }

  // For a job to call.
  [[nodiscard]] OnVerdict printer() const;
  // "latcrypt: VERB 3 NOUNs in ...", on standard error.
  void summarise(std::string_view verb, const Tally& tally, const Engine& engine) const;

  void notice(const Reason& reason) override;
  void begin(const Measure& measure) override;
  void end() noexcept override { bar_.stop(); }
  void add_bytes(std::uint64_t count) override { bar_.add_bytes(count); }
  void add_items(std::uint64_t count) override;

 private:
  void print_verdict(const Verdict& verdict) const;

  std::string noun_;
  bool json_;
  bool quiet_;
  bool wants_bar_;
  bool lines_ = true;
  bool differences_ = false;
  Signers signers_ = Signers::unnamed;
  mutable std::set<const VerifyingKey*> named_;
  std::optional<std::chrono::steady_clock::time_point> start_;  // of the first pass
  ProgressBar bar_;
};

// "passed over 2 named *.age", or nothing.
std::string passed_over(const Tally& tally);

}  // namespace latcrypt::cli
