// Everything that a new manifest will list, in its order.
#pragma once

#include <condition_variable>
#include <deque>
#include <future>
#include <map>

#include "workflows/manifest/subtrees.h"
#include "workflows/manifest/tree_hasher.h"
#include "workflows/manifest/tree_reader.h"

namespace latcrypt::workflows {

// There is one in memory for each entry, so it shares the path of its folder.
struct TreeNode {
  const std::string* folder;
  const char* name_data;  // a folder's ends in a slash; an operand's is its whole path
  std::uint32_t name_size;
  FileType type;
  bool is_empty = false;  // of a folder
  bool is_hashed = false;
  std::uint8_t mode = 0;
  FileDigest digest{};

  [[nodiscard]] std::string_view name() const { return {name_data, name_size}; }
  void write_path(std::string& out) const { out.assign(*folder).append(name()); }
  // Whether it gets a verdict.
  [[nodiscard]] bool is_item() const { return type != FileType::folder || is_empty; }
};

// Reading and sorting the folders takes one thread as long as hashing their files takes sixteen. So
// it has a thread of its own, and gives out nodes as it goes.
class Inventory {
 public:
  Inventory(const Subtrees& operands, Exclusions& exclusions, TreeHasher& hasher, FileHash hash);
  ~Inventory() { abandoned_ = true; }

  // Waits for the next few nodes, and says whether more follow. Of folders, it has only those that
  // are operands, are empty, or have failed.
  bool next_batch(std::vector<TreeNode*>& batch);
  // Null unless it is a folder that could not be read.
  [[nodiscard]] const Failure* failure_of(const TreeNode& node) const;

  // After the last batch:
  [[nodiscard]] std::span<TreeNode* const> nodes() const { return nodes_; }
  [[nodiscard]] std::uint64_t excluded() const { return reader_.excluded(); }

 private:
  TreeNode* make_node(const std::string& folder, std::string_view name, FileType type);
  void walk(const Subtrees& operands);
  void add_subtree(TreeNode* top);
  void publish(bool is_last);
  std::vector<TreeNode*> read_children(TreeNode& node, std::size_t depth);
  void hash_ahead(std::vector<TreeNode*> nodes);

  TreeHasher& hasher_;
  FileHash hash_;
  TreeReader reader_;
  std::vector<FileId> ancestors_;
  std::pmr::monotonic_buffer_resource memory_;
  std::deque<std::string> folders_{""};
  std::vector<TreeNode*> unpublished_;
  std::atomic<bool> folder_is_sorted_ = false;
  std::atomic<bool> abandoned_ = false;

  mutable std::mutex mutex_;  // guards these
  std::condition_variable grown_;
  std::vector<TreeNode*> nodes_;
  std::size_t given_ = 0;
  bool complete_ = false;
  std::map<const TreeNode*, Failure> failures_;

  std::future<void> walk_;  // last, so that it ends before the rest goes
};

}  // namespace latcrypt::workflows
