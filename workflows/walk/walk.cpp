#include "workflows/walk/walk.h"

#include <dirent.h>
#include <fcntl.h>

#include <cerrno>

#include "cli/support/console.h"
#include "workflows/pipeline/pipeline.h"

namespace latcrypt::workflows {
namespace {

std::string_view signed_name(std::string_view path) {
  return without_suffix(path, signature_suffix);
}

// As with cp, a folder named ".", ".." or "/" stands for its contents.
std::size_t parent_size_of(std::string_view operand) {
  const std::string_view path = operand.substr(0, operand.find_last_not_of('/') + 1);
  const std::string_view name = base_name(path);
  return name.empty() || name == "." || name == ".." ? operand.size() : path.size() - name.size();
}

// For a second walk, which must not repeat the warnings or effects of the first.
WalkRules silenced(WalkRules rules) {
  rules.on_folder = nullptr;
  if (rules.signatures == Signatures::warn) {
    rules.signatures = Signatures::skip;
  }
  return rules;
}

FileType type_of(const dirent64& entry, int folder) {
  struct stat status {};
  status.st_mode = DTTOIF(mode_t{entry.d_type});
  // What cannot be examined counts as a file, and fails when it is opened.
  if (entry.d_type == DT_UNKNOWN &&
      fstatat(folder, entry.d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
    return FileType::regular;
  }
  return FileInfo(status).type;
}

}  // namespace

std::string_view without_suffix(std::string_view path, std::string_view suffix) {
  const bool has_suffix = path.ends_with(suffix) && base_name(path) != suffix;
  return path.substr(0, has_suffix ? path.size() - suffix.size() : 0);
}

bool Walk::Folder::has(std::string_view name) const {
  return std::ranges::binary_search(entries, name, std::less<>(), &Entry::name);
}

Walk::Walk(const PathList& paths, const WalkRules& rules)
    : rules_(rules),
      names_(paths.reader()),
      distinct_((rules.distinct || rules.root != nullptr) && paths.size() > 1),
      operands_left_(paths.size() - paths.listed()),
      names_left_(paths.size()) {
  if (rules.signatures == Signatures::need_files) {
    LineReader names = paths.reader();
    while (const auto name = names.next()) {
      seen_.insert(PathDigest(*name));
    }
  }
}

bool Walk::next(Item& item) {
  while (true) {
    while (!stack_.empty() && stack_.back().next == stack_.back().entries.size()) {
      stack_.pop_back();
    }
    item = {};
    item.named = stack_.empty();
    if (item.named) {
      const auto name = names_.next();
      if (!name) {
        return false;
      }
      --names_left_;
      item.path = *name;
      parent_size_ = operands_left_ != 0 ? parent_size_of(*name) : 0;
      operands_left_ -= operands_left_ != 0 ? 1 : 0;
    }
    item.parent_size = parent_size_;
    bool wanted = true;
    attempt(item, [&] { wanted = item.named ? take_named(item) : take_entry(item); });
    wanted = wanted && !comes_again(item.path);
    if (wanted && rules_.passes_over && item.type != FileType::folder) {
      wanted = !pass_over(rules_.passes_over(item));
    }
    if (wanted) {
      item.index = count_++;
      return true;
    }
  }
}

std::uint64_t Walk::guess_rest() const {
  return names_left_ + (folders_read_ == 0 ? 0 : folders_left_ * count_ / folders_read_);
}

std::optional<FileInfo> Walk::peek(const Item& item) const {
  if (rules_.root != nullptr) {
    return rules_.root->peek(item.path);
  }
  return item.named && item.path == "-" ? examine(0) : examine(item.path);
}

std::string Walk::passed_over() const {
  std::string text;
  for (const auto& [reason, count] : passed_over_) {
    text.append(text.empty() ? "passed over " : ", ").append(std::to_string(count));
    text.append(" ").append(reason);
  }
  return text;
}

bool Walk::comes_again(std::string_view path) {
  return distinct_ && !seen_.insert(PathDigest(path));
}

bool Walk::pass_over(std::string_view reason) {
  if (!reason.empty()) {
    ++passed_over_[reason];
  }
  return !reason.empty();
}

bool Walk::take_named(Item& item) {
  if (rules_.root != nullptr) {
    item.path = rules_.root->locate(item.path);
  } else if (!rules_.folders) {
    return true;
  }
  const auto info = peek(item);
  if (info && info->type == FileType::folder) {
    item.type = FileType::folder;
    enter(item);
    return false;
  }
  if (rules_.root != nullptr) {
    item.type = info ? info->type : FileType::regular;
    return take_file(item);
  }
  // `batch verify *` names both X and X.sig.
  const std::string_view file = signed_name(item.path);
  return file.empty() || !info || !seen_.contains(PathDigest(file)) ||
         examine(item.path + std::string(signature_suffix));
}

bool Walk::take_entry(Item& item) {
  Folder& folder = stack_.back();
  const Entry& entry = folder.entries[folder.next++];
  item.path = join_path(folder.path, entry.name);
  item.type = entry.type;
  --(entry.type == FileType::folder ? folders_left_ : names_left_);
  if (entry.type == FileType::folder) {
    item.path.pop_back();
    enter(item);
    return false;
  }
  if (is_own_temporary_name(entry.name) ||
      (rules_.root != nullptr && rules_.root->is_manifest(item.path))) {
    return false;
  }
  if ((rules_.signatures == Signatures::skip || rules_.signatures == Signatures::warn) &&
      is_temporary_name(entry.name)) {
    pass_over(named_as_temporary);
    return false;
  }
  if (rules_.signatures != Signatures::ordinary && !signed_name(entry.name).empty()) {
    return take_signature(item, entry.name);
  }
  return take_file(item);
}

bool Walk::take_signature(Item& item, std::string_view name) {
  const Folder& folder = stack_.back();
  const bool verifying = rules_.signatures == Signatures::need_files;
  if (verifying && folder.has(std::string(name).append(signature_suffix))) {
    return take_file(item);  // it was signed by name
  }
  const bool alone = !folder.has(signed_name(name));
  if (!verifying) {
    pass_over("named *.sig");
  } else if (alone) {
    throw Failure::invalid(item.path, "found a signature without its file, wanted both");
  }
  if (alone && rules_.signatures == Signatures::warn) {
    warn(formats::printable(item.path) + ": not signed: its name is that of a signature");
  }
  return false;
}

bool Walk::take_file(Item& item) const {
  std::string found(describe(item.type));
  if (item.type == FileType::link && rules_.root == nullptr) {
    const auto target = examine(item.path);
    found += " to " + std::string(target ? describe(target->type) : "nothing");
    item.type = target && target->type == FileType::regular ? FileType::regular : FileType::link;
  }
  if (item.type != FileType::regular && (item.type != FileType::link || rules_.root == nullptr)) {
    throw Failure(item.path, formats::found_wanted(found, "a file"),
                  "move it away, or list the files that you want with --files-from");
  }
  return true;
}

void Walk::enter(const Item& item) {
  const std::string& path = item.path;
  if (comes_again(join_path(path, ""))) {
    return;
  }
  File file = rules_.root != nullptr
                  ? rules_.root->open_folder(path)
                  : File(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), path);
  Folder folder{path};
  alignas(dirent64) std::array<char, 32 << 10> records;
  while (const ssize_t size = getdents64(file.descriptor(), records.data(), records.size())) {
    if (size < 0) {
      throw Failure::from_errno(path, "read the folder", errno);
    }
    for (const char* next = records.data(); next < records.data() + size;) {
      const auto& entry = *reinterpret_cast<const dirent64*>(next);
      next += entry.d_reclen;
      if (std::string name = entry.d_name; name != "." && name != "..") {
        const FileType type = type_of(entry, file.descriptor());
        folder.entries.push_back(
            {std::move(name.append(type == FileType::folder ? "/" : "")), type});
      }
    }
  }
  std::ranges::sort(folder.entries, {}, &Entry::name);
  for (const Entry& entry : folder.entries) {
    ++(entry.type == FileType::folder ? folders_left_ : names_left_);
  }
  ++folders_read_;
  if (rules_.on_folder) {
    rules_.on_folder(item, file.info(), folder.entries.empty());
  }
  stack_.push_back(std::move(folder));
}

// Far enough for ChunkCutter to see the end coming.
void ItemFeed::look_ahead() {
  Item item;
  while (ahead_.size() < 2 * run_.threads * ChunkCutter::most_items && walk_.next(item)) {
    if (screen_) {
      attempt(item, [&] { screen_(item); });
    }
    if (shard_.takes(item.index)) {
      ahead_.push_back(std::exchange(item, {}));
    }
  }
}

bool ItemFeed::fill(std::vector<Item>& items) {
  look_ahead();
  run_.engine.expect(ahead_.size() + walk_.guess_rest() / shard_.count());
  items.clear();
  for (ChunkCutter cutter(ahead_.size(), run_.threads); !ahead_.empty() && !cutter.full();) {
    items.push_back(std::move(ahead_.front()));
    ahead_.pop_front();
    cutter.add([&] {
      const auto info = walk_.peek(items.back());
      return info ? info->size : 0;
    });
  }
  return !ahead_.empty();
}

std::vector<FileId> list_inputs(const PathList& paths, const WalkRules& rules) {
  std::vector<FileId> ids;
  Walk walk(paths, silenced(rules));
  for (Item item; walk.next(item);) {
    if (const auto info = walk.peek(item)) {
      ids.push_back(info->id);
    }
  }
  return ids;
}

Progress::Measure measure_walk(const PathList& paths, const WalkRules& rules, Shard shard) {
  return [&paths, rules, shard](const std::stop_token& stop) {
    Amount total;
    Walk walk(paths, silenced(rules));
    for (Item item; !stop.stop_requested() && walk.next(item);) {
      const auto info = shard.takes(item.index) ? walk.peek(item) : std::nullopt;
      if (info && info->type == FileType::pipe) {
        return Amount{};
      }
      total.items += shard.takes(item.index) ? 1 : 0;
      total.bytes += info ? info->size : 0;
    }
    return total;
  };
}

}  // namespace latcrypt::workflows
