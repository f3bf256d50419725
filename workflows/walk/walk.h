// From the paths that the user named to the files that they stand for, in order.
#pragma once

#include <deque>
#include <map>

#include "workflows/walk/path_list.h"
#include "workflows/walk/path_set.h"
#include "workflows/walk/root.h"
#include "cli/support/progress.h"
#include "cli/support/run.h"

namespace latcrypt::workflows {

inline constexpr std::string_view signature_suffix = ".sig";

// "X" for "X" and the suffix, and otherwise nothing.
std::string_view without_suffix(std::string_view path, std::string_view suffix);

struct Item : Verdict {
  FileType type = FileType::regular;  // a link only under a Root
  bool named = false;                 // by the user, rather than found in a folder
  std::size_t parent_size = 0;  // of the part of `path` that leads to the operand; 0 if listed
};

// A reason to pass over a file.
inline constexpr std::string_view named_as_temporary = "named .latcrypt-*.tmp";

// What a walk makes of a file X.sig. Beside X, it is never an item. A walk that writes signatures
// also passes over what may be another shard's unfinished one.
enum class Signatures : std::uint8_t {
  ordinary,    // it is a file like any other
  skip,        // alone, it is left out
  warn,        // alone, it is left out with a warning
  need_files,  // alone, it is invalid
};

struct WalkRules {
  bool folders = true;    // otherwise every name is an item as it stands
  bool distinct = false;  // a path that comes again, as in a list from `find`, is left out
  Signatures signatures = Signatures::ordinary;
  // With a root, paths are relative to it, links are items, and paths are always distinct.
  const Root* root = nullptr;
  // Of a file: nothing to take it, or else a lasting text that says which ones are left out, such
  // as "named *.age".
  std::function<std::string_view(const Item&)> passes_over{};
  std::function<void(const Item& folder, const FileInfo& info, bool empty)> on_folder{};
};

// Gives paths in byte order within each named folder, as `find | LC_ALL=C sort` would. An item that
// cannot be used comes out already failed.
class Walk {
 public:
  Walk(const PathList& paths, const WalkRules& rules);

  bool next(Item& item);
  [[nodiscard]] std::uint64_t count() const { return count_; }
  // About how many items follow. A folder not yet read counts as the mean of those that were.
  [[nodiscard]] std::uint64_t guess_rest() const;
  [[nodiscard]] std::optional<FileInfo> peek(const Item& item) const;
  // For the summary, as in "passed over 2 named *.age". Empty if none was.
  [[nodiscard]] std::string passed_over() const;

 private:
  struct Entry {
    std::string name;  // a folder's ends in a slash, which puts whole paths in order
    FileType type;
  };
  struct Folder {
    std::string path;
    std::vector<Entry> entries{};
    std::size_t next = 0;

    [[nodiscard]] bool has(std::string_view name) const;
  };

  // Each says whether `item` is one to give out.
  bool take_named(Item& item);
  bool take_entry(Item& item);
  bool take_signature(Item& item, std::string_view name);
  bool take_file(Item& item) const;
  bool comes_again(std::string_view path);
  bool pass_over(std::string_view reason);
  void enter(const Item& item);

  WalkRules rules_;
  LineReader names_;
  bool distinct_;
  std::uint64_t operands_left_;  // the names after those are from a list
  PathSet seen_;  // if they must be distinct, the paths so far; otherwise the names, to pair them
  std::vector<Folder> stack_;
  std::size_t parent_size_ = 0;
  std::uint64_t count_ = 0;
  std::uint64_t names_left_;  // named or listed, and not known to be folders
  std::uint64_t folders_left_ = 0;
  std::uint64_t folders_read_ = 0;
  std::map<std::string_view, std::uint64_t> passed_over_;
};

// Cuts a shard of a walk into chunks.
class ItemFeed {
 public:
  // Sees the items of all shards in order, and may fail them.
  using Screen = std::function<void(Item&)>;

  // It tells the run's engine how much work to expect.
  ItemFeed(const PathList& paths, const WalkRules& rules, Run& run, Screen screen = {})
      : walk_(paths, rules), shard_(run.arguments), run_(run), screen_(std::move(screen)) {}

  // Says whether more follow.
  bool fill(std::vector<Item>& items);
  // Of the items so far, in all shards.
  [[nodiscard]] std::uint64_t count() const { return walk_.count(); }
  [[nodiscard]] std::string passed_over() const { return walk_.passed_over(); }
  // At least this many items follow.
  [[nodiscard]] std::size_t waiting() const { return ahead_.size(); }

 private:
  void look_ahead();

  Walk walk_;
  Shard shard_;
  Run& run_;
  Screen screen_;
  std::deque<Item> ahead_;
};

// For Inputs::add_later: a second walk, over all shards.
std::vector<FileId> list_inputs(const PathList& paths, const WalkRules& rules);

// For a progress bar: a second walk, which adds up the shard.
Progress::Measure measure_walk(const PathList& paths, const WalkRules& rules, Shard shard);

}  // namespace latcrypt::workflows
