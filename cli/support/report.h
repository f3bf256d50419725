// One line for each item, the closing summary, and the exit status.
#pragma once

#include <array>
#include <chrono>
#include <string>

#include "workflows/io/line_reader.h"
#include "cli/support/command.h"

namespace latcrypt::cli {

// An item fails unless something passes it.
struct Verdict {
  std::uint64_t index = 0;
  std::string path{};
  Outcome outcome = Outcome::error;
  std::string reason{};  // empty while the item is undecided
  std::string hint{};
  bool unchanged = false;  // it is good without any work, since an earlier run's output is current

  [[nodiscard]] bool undecided() const { return outcome != Outcome::ok && reason.empty(); }
  void pass() { outcome = Outcome::ok; }
  void fail(const Failure& failure);
};

// Runs `step` unless the item is decided already. A Failure costs that item alone.
template <class Step>
void attempt(Verdict& verdict, const Step& step) {
  try {
    if (verdict.undecided()) {
      step();
    }
  } catch (const Failure& failure) {
    verdict.fail(failure);
  }
}

class Report {
 public:
  explicit Report(const Arguments& arguments);

  // Leaves standard output to the data. Failures then go to standard error alone.
  void yield_standard_output() { lines_ = false; }
  void add(const Verdict& verdict);
  // Counts an item whose line the caller writes.
  void tally(Outcome outcome) { ++counts_[static_cast<std::size_t>(outcome)]; }
  // "latcrypt: VERB 3 NOUNs in ...; REMARK", on standard error.
  void summarise(std::string_view verb, std::string_view noun, const Engine& engine,
                 std::string_view remark = {}) const;

  [[nodiscard]] std::uint64_t count(Outcome outcome) const {
    return counts_[static_cast<std::size_t>(outcome)];
  }
  [[nodiscard]] std::uint64_t total() const { return counts_[0] + counts_[1] + counts_[2]; }
  [[nodiscard]] Outcome worst() const;

 private:
  bool json_;
  bool quiet_;
  bool lines_ = true;
  std::array<std::uint64_t, 3> counts_{};
  std::uint64_t unchanged_ = 0;  // of those that are good
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// Verdicts that cannot be given until the last item is done.
class HeldVerdicts {
 public:
  void add(const Verdict& verdict);
  void replay(const std::function<void(Verdict&)>& take) const;

 private:
  Spool spool_;
  std::string record_;
};

}  // namespace latcrypt::cli
