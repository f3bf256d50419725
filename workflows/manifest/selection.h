// The part of a manifest's tree that the user asked about, and what the manifest lacks of it.
#pragma once

#include "workflows/pipeline/verdicts.h"
#include "workflows/walk/walk.h"

namespace latcrypt::workflows {

class Selection {
 public:
  // Without names or a list, it is the whole root.
  Selection(const Paths& paths, const Root& root, Inputs& inputs);

  [[nodiscard]] bool is_everything() const { return everything_; }
  [[nodiscard]] bool is_nothing() const { return paths_.size() == 0; }
  // Whether `path` is or lies under a named path, adding each such one to `hits`. Thread-safe.
  bool selects(std::string_view path, std::vector<PathDigest>& hits) const;
  void record_hit(const PathDigest& named) { hit_.insert(named); }
  [[nodiscard]] bool was_hit(std::string_view named) const {
    return hit_.contains(PathDigest(named));
  }
  // By their relative paths. There are none if it is everything.
  void for_each_named(const std::function<void(const std::string&)>& take) const;

  // For version 1. Reports every named path that selected nothing and, if `strict`, every file
  // under a named path that is not in `listed`. Their indexes count on from `index`.
  void report_unlisted(PathSet& listed, bool strict, std::uint64_t index,
                       VerdictSink& verdicts) const;

 private:
  const Root& root_;
  bool everything_;
  PathList paths_;
  PathSet named_;
  PathSet hit_;
};

}  // namespace latcrypt::workflows
