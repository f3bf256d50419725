#include "workflows/manifest/inventory.h"

#include <endian.h>

namespace latcrypt::workflows {
namespace {

// Most comparisons are settled by eight bytes, which are kept beside the pointer. They are the
// first that the names do not all share.
void sort_by_name(std::vector<TreeNode*>& nodes) {
  std::string_view shared = nodes.empty() ? "" : nodes[0]->name();
  for (const TreeNode* node : nodes) {
    shared = {shared.begin(), std::ranges::mismatch(shared, node->name()).in1};
  }
  std::vector<std::pair<std::uint64_t, TreeNode*>> keyed;
  keyed.reserve(nodes.size());
  for (TreeNode* node : nodes) {
    std::uint64_t key = 0;
    node->name().copy(reinterpret_cast<char*>(&key), sizeof key, shared.size());
    keyed.emplace_back(be64toh(key), node);
  }
  std::ranges::sort(keyed, [](const auto& a, const auto& b) {
    return a.first != b.first ? a.first < b.first : a.second->name() < b.second->name();
  });
  std::ranges::transform(keyed, nodes.begin(), [](const auto& pair) { return pair.second; });
}

}  // namespace

Inventory::Inventory(const Subtrees& operands, Exclusions& exclusions, TreeHasher& hasher,
                     FileHash hash)
    : hasher_(hasher), hash_(hash), reader_(hasher.root, exclusions) {
  walk_ = std::async(hasher.pool.threads() > 1 ? std::launch::async | std::launch::deferred
                                               : std::launch::deferred,
                     &Inventory::walk, this, std::cref(operands));
  if (walk_.wait_for(std::chrono::seconds(0)) == std::future_status::deferred) {
    walk_.wait();
  }
}

bool Inventory::next_batch(std::vector<TreeNode*>& batch) {
  const std::size_t plenty = TreeHasher::largest_batch * hasher_.pool.threads();
  std::unique_lock lock(mutex_);
  grown_.wait(lock, [&] { return complete_ || nodes_.size() - given_ > plenty; });
  const auto left = std::span(nodes_).subspan(given_);
  const auto taken = left.first(std::min(left.size(), hasher_.batch_size(left.size())));
  batch.assign(taken.begin(), taken.end());
  given_ += taken.size();
  if (complete_ && given_ == nodes_.size()) {
    walk_.get();
    return false;
  }
  return true;
}

const Failure* Inventory::failure_of(const TreeNode& node) const {
  if (node.type != FileType::folder) {
    return nullptr;
  }
  const std::lock_guard lock(mutex_);
  const auto found = failures_.find(&node);
  return found != failures_.end() ? &found->second : nullptr;
}

void Inventory::walk(const Subtrees& operands) {
  try {
    for (const std::string_view path : operands.paths()) {
      const auto info = is_folder_path(path) ? std::nullopt : hasher_.root.peek(std::string(path));
      const FileType type = is_folder_path(path) ? FileType::folder : FileType::regular;
      add_subtree(
          make_node(folders_[0], path, info && info->type != FileType::folder ? info->type : type));
    }
    publish(true);
  } catch (...) {
    unpublished_.clear();
    publish(true);
    throw;
  }
}

void Inventory::publish(bool is_last) {
  const std::lock_guard lock(mutex_);
  nodes_.insert(nodes_.end(), unpublished_.begin(), unpublished_.end());
  unpublished_.clear();
  complete_ = is_last;
  grown_.notify_one();
}

// `name` must stay in place.
TreeNode* Inventory::make_node(const std::string& folder, std::string_view name, FileType type) {
  return new (memory_.allocate(sizeof(TreeNode), alignof(TreeNode)))
      TreeNode{&folder, name.data(), static_cast<std::uint32_t>(name.size()), type};
}

void Inventory::add_subtree(TreeNode* top) {
  struct Level {
    std::vector<TreeNode*> children;
    std::size_t next = 0;
  };
  std::vector<Level> levels{{{top}}};
  while (!levels.empty() && !abandoned_) {
    if (levels.back().next == levels.back().children.size()) {
      levels.pop_back();
      continue;
    }
    TreeNode* node = levels.back().children[levels.back().next++];
    if (node->type == FileType::folder) {
      levels.push_back({read_children(*node, levels.size() - 1)});
      node->is_empty = levels.back().children.empty();
    }
    if (node->is_item() || node == top) {
      unpublished_.push_back(node);
    }
    if (unpublished_.size() == 4 * TreeHasher::largest_batch) {
      publish(false);
    }
  }
}

// Nothing of a folder can be given out until it is sorted. So in a large one, the pool meanwhile
// hashes as many files as it gets to.
std::vector<TreeNode*> Inventory::read_children(TreeNode& node, std::size_t depth) {
  constexpr std::size_t step = TreeHasher::largest_batch;
  std::string& folder = folders_.emplace_back();
  node.write_path(folder);
  std::vector<TreeNode*> children;
  std::vector<ReaderPool::Pending> ahead;
  folder_is_sorted_ = false;
  try {
    ancestors_.resize(depth);
    reader_.read(folder, ancestors_, [&](const std::string& path, FileType type) {
      std::size_t size = path.size() - folder.size();
      auto* name = static_cast<char*>(memory_.allocate(size + 1, 1));
      name[path.copy(name, size, folder.size())] = '/';
      size += type == FileType::folder ? 1 : 0;
      children.push_back(make_node(folder, {name, size}, type));
      if (children.size() % step == 0 && children.size() > 64 * step &&
          hasher_.pool.threads() > 1) {
        ahead.push_back(
            hasher_.pool.submit([this, nodes = std::vector(children.end() - step, children.end())] {
              hash_ahead(nodes);
            }));
      }
    });
  } catch (const Failure& failure) {
    const std::lock_guard lock(mutex_);
    failures_.emplace(&node, failure);
    children.clear();
  }
  sort_by_name(children);
  folder_is_sorted_ = true;
  for (ReaderPool::Pending& task : ahead) {
    task.wait();
  }
  return children;
}

// A file that is large, or fails, is left for its turn.
void Inventory::hash_ahead(std::vector<TreeNode*> nodes) {
  if (folder_is_sorted_ || abandoned_) {
    return;
  }
  std::erase_if(nodes, [](const TreeNode* node) { return node->type != FileType::regular; });
  HashBatch batch(hasher_);
  batch.files.reserve(nodes.size());
  for (const TreeNode* node : nodes) {
    node->write_path(batch.files.emplace_back(HashedFile{"", hash_}).path);
  }
  batch.hash_small();
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const HashedFile& file = batch.files[i];
    nodes[i]->is_hashed = !file.failure && !file.large;
    nodes[i]->mode = file.mode;
    nodes[i]->digest = file.digest;
  }
}

}  // namespace latcrypt::workflows
