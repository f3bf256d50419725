// From the paths that the user named to the files that they stand for, in order.
#pragma once

#include <map>

#include "latcrypt/runner.h"
#include "workflows/io/failure.h"
#include "workflows/walk/path_list.h"
#include "workflows/walk/path_set.h"
#include "workflows/walk/root.h"

namespace latcrypt::workflows {

inline constexpr std::string_view signature_suffix = ".sig";

// "X" for "X" and the suffix, and otherwise nothing.
std::string_view without_suffix(std::string_view path, std::string_view suffix);

struct Item : Verdict {
  FileType type = FileType::regular;  // a link only under a Root
  bool named = false;                 // by the user, rather than found in a folder
  std::size_t parent_size = 0;  // of the part of `path` that leads to the operand; 0 if listed
};

// What a walk makes of a file X.sig. Beside X, it is never an item. A walk that writes signatures
// also passes over what may be another shard's unfinished one.
enum class Signatures : std::uint8_t {
  ordinary,    // it is a file like any other
  skip,        // alone, it is left out with a notice
  need_files,  // alone, it is invalid
};

struct WalkRules {
  bool folders = true;    // otherwise every name is an item as it stands
  bool distinct = false;  // a path that comes again, as in a list from `find`, is left out
  Signatures signatures = Signatures::ordinary;
  // With a root, paths are relative to it, links are items, and paths are always distinct.
  const Root* root = nullptr;
  // Of a file: why it is left out, or nothing to take it.
  std::function<std::optional<Cause>(const Item&)> passes_over{};
  std::function<void(const Item& folder, const FileInfo& info, bool empty)> on_folder{};
  Observer* observer = nullptr;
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
  [[nodiscard]] const std::map<Cause, std::uint64_t>& passed_over() const { return passed_over_; }

 private:
  struct Child {
    std::string name;  // a folder's ends in a slash, which puts whole paths in order
    FileType type;
  };
  struct Folder {
    std::string path;
    std::vector<Child> children{};
    std::size_t next = 0;

    [[nodiscard]] bool has(std::string_view name) const;
  };

  // Each says whether `item` is one to give out.
  bool take_named(Item& item);
  bool take_child(Item& item);
  bool take_signature(Item& item, std::string_view name);
  bool take_file(Item& item) const;
  bool comes_again(std::string_view path);
  bool pass_over(std::optional<Cause> why);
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
  std::map<Cause, std::uint64_t> passed_over_;
};

// For ItemFiles: a second walk, over all shards.
std::vector<FileId> list_inputs(const PathList& paths, const WalkRules& rules);

// For a progress bar: a second walk, which adds up the shard.
Observer::Measure measure_walk(const PathList& paths, const WalkRules& rules);

}  // namespace latcrypt::workflows
