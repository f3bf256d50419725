#include "workflows/walk/walk.h"

#include "latcrypt/signatures.h"
#include "workflows/io/draft.h"
#include "workflows/io/folders.h"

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

// For a second walk, which must not repeat the notices or effects of the first.
WalkRules silenced(WalkRules rules) {
  rules.on_folder = nullptr;
  rules.observer = nullptr;
  return rules;
}

}  // namespace

std::string_view without_suffix(std::string_view path, std::string_view suffix) {
  const bool has_suffix = path.ends_with(suffix) && base_name(path) != suffix;
  return path.substr(0, has_suffix ? path.size() - suffix.size() : 0);
}

bool Walk::Folder::has(std::string_view name) const {
  return std::ranges::binary_search(children, name, std::less<>(), &Child::name);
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
    while (!stack_.empty() && stack_.back().next == stack_.back().children.size()) {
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
    attempt(item, [&] { wanted = item.named ? take_named(item) : take_child(item); });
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

bool Walk::comes_again(std::string_view path) {
  return distinct_ && !seen_.insert(PathDigest(path));
}

bool Walk::pass_over(std::optional<Cause> why) {
  if (why) {
    ++passed_over_[*why];
  }
  return why.has_value();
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

bool Walk::take_child(Item& item) {
  Folder& folder = stack_.back();
  const Child& child = folder.children[folder.next++];
  item.path = join_path(folder.path, child.name);
  item.type = child.type;
  --(child.type == FileType::folder ? folders_left_ : names_left_);
  if (child.type == FileType::folder) {
    item.path.pop_back();
    enter(item);
    return false;
  }
  if (is_own_temporary_name(child.name) ||
      (rules_.root != nullptr && rules_.root->is_manifest(item.path))) {
    return false;
  }
  if (rules_.signatures == Signatures::skip && is_temporary_name(child.name)) {
    pass_over(cause::named_as_temporary);
    return false;
  }
  if (rules_.signatures != Signatures::ordinary && !signed_name(child.name).empty()) {
    return take_signature(item, child.name);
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
    pass_over(cause::named_as_signature);
  } else if (alone) {
    throw invalid({cause::signature_without_file, item.path});
  }
  if (alone && rules_.observer != nullptr) {
    rules_.observer->notice({cause::signature_not_signed, item.path});
  }
  return false;
}

bool Walk::take_file(Item& item) const {
  if (item.type == FileType::link && rules_.root == nullptr) {
    const auto target = examine(item.path);
    if (!target) {
      throw Failure({cause::link_to_nothing, item.path});
    }
    if (target->type != FileType::regular) {
      throw Failure({cause::link_to_no_file, item.path, name_of(target->type)});
    }
    item.type = FileType::regular;
  }
  if (item.type != FileType::regular && item.type != FileType::link) {
    throw Failure({cause::special_file, item.path, name_of(item.type)});
  }
  return true;
}

void Walk::enter(const Item& item) {
  const std::string& path = item.path;
  if (comes_again(join_path(path, ""))) {
    return;
  }
  File file =
      rules_.root != nullptr ? rules_.root->open_folder(path, Outcome::error) : open_folder(path);
  Folder folder{path};
  read_folder(file, [&](std::string_view name, FileType type) {
    folder.children.push_back(
        {std::string(name).append(type == FileType::folder ? "/" : ""), type});
  });
  std::ranges::sort(folder.children, {}, &Child::name);
  for (const Child& child : folder.children) {
    ++(child.type == FileType::folder ? folders_left_ : names_left_);
  }
  ++folders_read_;
  if (rules_.on_folder) {
    rules_.on_folder(item, file.info(), folder.children.empty());
  }
  stack_.push_back(std::move(folder));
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

Observer::Measure measure_walk(const PathList& paths, const WalkRules& rules) {
  return [&paths, rules, shard = paths.shard()](const std::stop_token& stop) {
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
