// Where each file that is encrypted or decrypted goes.
#pragma once

#include "cli/files/file_run.h"

namespace latcrypt::cli {

namespace option {
inline constexpr Option age_out{"-o", "--out", "OUT", "for one file; - is standard output"};
inline constexpr Option out_dir{"", "--out-dir", "DIR", "write under DIR, not beside each file"};
}  // namespace option

enum class Direction : bool { encrypt, decrypt };

class AgeOutputs {
 public:
  // Opens the output of a single file at once, so that a refusal comes before any question.
  AgeOutputs(Run& run, const PathList& paths, Direction direction, Inputs& inputs);

  [[nodiscard]] const WalkRules& walk_rules() const { return walk_rules_; }
  [[nodiscard]] bool is_terminal() const { return chosen_ && chosen_->is_terminal(); }

  // An ItemFeed::Screen. Refuses an item that has no output name, or that of an earlier one.
  void claim(Item& item);
  // Calls `fill` with the item's output, which appears only if that returns. Thread-safe.
  void write(const Item& item, const std::function<void(OutputFile&)>& fill);

 private:
  [[nodiscard]] std::string name_for(const Item& item) const;

  Direction direction_;
  std::optional<std::string> folder_;
  bool may_collide_;
  WalkRules walk_rules_;
  OutputRules rules_;
  std::optional<OutputFile> chosen_;
  PathSet claimed_;
};

}  // namespace latcrypt::cli
