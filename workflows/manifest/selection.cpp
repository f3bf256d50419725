#include "workflows/manifest/selection.h"

#include "latcrypt/manifest.h"

namespace latcrypt::workflows {

Selection::Selection(const Paths& paths, const Root& root, Inputs& inputs)
    : root_(root),
      everything_(paths.names.empty() && !paths.list),
      paths_(everything_ ? Paths{.names = {root.absolute()}, .shard = paths.shard} : paths,
             inputs) {
  LineReader names = paths_.reader();
  while (const auto name = names.next()) {
    named_.insert(PathDigest(root.locate(std::string(*name))));
  }
}

bool Selection::selects(std::string_view path, std::vector<PathDigest>& hits) const {
  if (everything_) {
    return true;
  }
  const std::size_t before = hits.size();
  // "a/b" is selected by "", "a" and "a/b".
  for (std::size_t end = 0;; end = path.find('/', end + 1)) {
    if (const PathDigest prefix(path.substr(0, end)); named_.contains(prefix)) {
      hits.push_back(prefix);
    }
    if (end == std::string_view::npos) {
      return hits.size() != before;
    }
  }
}

void Selection::for_each_named(const std::function<void(const std::string&)>& take) const {
  LineReader names = paths_.reader();
  while (const auto name = everything_ ? std::nullopt : names.next()) {
    take(root_.locate(std::string(*name)));
  }
}

void Selection::report_unlisted(PathSet& listed, bool strict, std::uint64_t index,
                                VerdictSink& verdicts) const {
  const auto unlisted = [&](const std::string& path) {
    if (!root_.is_manifest(path) && listed.insert(PathDigest(path))) {
      verdicts.add(
          {index++, path.empty() ? "." : path, Outcome::invalid, Reason{cause::not_in_manifest}});
    }
  };
  for_each_named([&](const std::string& path) {
    if (!was_hit(path)) {
      unlisted(path);
    }
  });
  Walk walk(paths_, {.root = &root_});
  for (Item item; strict && walk.next(item);) {
    const auto info = item.named || !item.undecided() ? walk.peek(item) : std::nullopt;
    if (info && info->type == FileType::folder) {  // one that could not be listed
      item.index = index++;
      verdicts.add(item);
    } else if (info || !item.named) {  // a named path that is gone has been reported already
      unlisted(item.path);
    }
  }
}

}  // namespace latcrypt::workflows
