// Where each file that is encrypted or decrypted goes.
#pragma once

#include "workflows/age/mirror.h"
#include "workflows/age/stamp.h"
#include "workflows/walk/file_run.h"

namespace latcrypt::workflows {

namespace option {
inline constexpr Option age_out{"-o", "--out", "OUT", "for one file; - is standard output"};
inline constexpr Option out_dir{"", "--out-dir", "DIR", "write under DIR, not beside each file"};
inline constexpr Option update{"", "--update", "", "encrypt only what is new or has changed"};
}  // namespace option

enum class Direction : bool { encrypt, decrypt };

class AgeOutputs {
 public:
  // Opens the output of a single file at once, so that a refusal comes before any question.
  AgeOutputs(Run& run, const PathList& paths, Direction direction, Inputs& inputs);

  [[nodiscard]] const WalkRules& walk_rules() const { return walk_rules_; }
  [[nodiscard]] bool is_terminal() const { return chosen_ && chosen_->is_terminal(); }
  // Whether each output is named after its input, and so also takes its time and executable bit.
  [[nodiscard]] bool follow_inputs() const { return !chosen_; }
  [[nodiscard]] std::string name_for(const Item& item) const;

  // An ItemFeed::Screen. Refuses an item that has no output name, or that of an earlier one.
  void claim(Item& item);
  // After the last file.
  void finish();

 private:
  friend class WrittenOutputs;

  [[nodiscard]] std::string_view reason_to_pass_over(const Item& item) const;

  Direction direction_;
  std::optional<Mirror> mirror_;
  bool may_collide_;
  bool updates_;
  WalkRules walk_rules_;
  OutputRules rules_;
  std::optional<OutputFile> chosen_;
  PathSet claimed_;
};

// One worker's outputs. They wait without names until the disk can take many of them at once.
class WrittenOutputs {
 public:
  using Step = std::function<void(OutputFile&)>;

  WrittenOutputs(AgeOutputs& outputs, std::size_t most_open)
      : outputs_(outputs), most_open_(most_open) {}

  // Calls `fill` with the item's output, which is dropped unless that returns. If it follows its
  // input, it then gets the time of `source`, and the stamp of `stamper`.
  void write(Item& item, const FileInfo& source, const Step& fill,
             const Stamper* stamper = nullptr);
  // For an item whose output is current.
  void keep(Item& item);
  // Decides each item so far: it passes once its output and that name are on the disk.
  void commit();

 private:
  struct Waiting {
    Item* item;
    std::string folder;
    std::unique_ptr<OutputFile> output;
  };

  AgeOutputs& outputs_;
  std::size_t most_open_;
  std::vector<Waiting> waiting_;
  std::vector<Waiting> kept_;
};

}  // namespace latcrypt::workflows
