// Which paths a listing has, and under which spelling the tree has them.
#pragma once

#include <mutex>

#include "workflows/manifest/listing.h"
#include "workflows/walk/path_set.h"
#include "workflows/walk/root.h"

namespace latcrypt::workflows {

class ListedPaths {
 public:
  ListedPaths(const Listing& listing, const Root& root) : listing_(listing), root_(root) {}

  // Reads the listing, unless that has been done. It may need a spool, so no reader of a pool may
  // be the first to call it.
  void prepare();
  // A folder's path ends in a slash, and counts if anything under it does.
  [[nodiscard]] bool contains(std::string_view path) const {
    return paths_.contains(PathDigest(path));
  }

  // Whether a path could have another spelling.
  static bool may_be_respelled(std::string_view path);
  // If the tree lacks it: the path that is there with some names in NFC or NFD instead, unless one
  // of those is listed too. Otherwise nothing.
  [[nodiscard]] std::string respelled(std::string_view path) const;

 private:
  const Listing& listing_;
  const Root& root_;
  std::once_flag prepared_;
  PathSet paths_;
};

}  // namespace latcrypt::workflows
