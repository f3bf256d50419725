// Where each file that is encrypted or decrypted goes.
#pragma once

#include "latcrypt/age.h"
#include "workflows/age/mirror.h"
#include "workflows/age/stamp.h"
#include "workflows/io/output.h"

namespace latcrypt::workflows {

enum class Direction : bool { encrypt, decrypt };

// An item, and the name of its output if that follows from its own.
struct Route {
  Item& item;
  std::string output{};
};

class AgeOutputs {
 public:
  // Opens the output of a single file at once, so that a refusal comes before any question.
  AgeOutputs(Runner& runner, const AgeFiles& files, const PathList& paths, Direction direction);

  [[nodiscard]] const WalkRules& walk_rules() const { return walk_rules_; }
  // Whether each output is named after its input, and so also takes its time and executable bit.
  [[nodiscard]] bool follow_inputs() const { return !chosen_; }
  // Fails an item whose output has no name.
  [[nodiscard]] Route route(Item& item) const;

  // An ItemFeed::Screen. Refuses an item whose output is that of an earlier one, in any shard.
  void claim(Item& item);
  // After the last file.
  void finish();

 private:
  friend class WrittenOutputs;

  [[nodiscard]] std::optional<Cause> cause_to_pass_over(const Item& item) const;
  [[nodiscard]] std::string name_for(const Item& item) const;

  Observer& observer_;
  Direction direction_;
  std::optional<Mirror> mirror_;
  bool may_collide_;
  WalkRules walk_rules_;
  ItemFiles items_;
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
  void write(const Route& route, const FileInfo& source, const Step& fill,
             const Stamper* stamper = nullptr);
  // For an item whose output is current.
  void keep(const Route& route);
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
