// A signature file for each file: what signing and verifying share.
#pragma once

#include "workflows/files/hashing.h"
#include "workflows/walk/file_run.h"

namespace latcrypt::workflows {

// Takes its items from the feed, and reports them.
class DetachedChunk : public Chunk {
 public:
  // `signature` is that of the one file, if it was named.
  DetachedChunk(FileRun& run, const std::optional<std::string>& signature)
      : files(run), chosen_name(signature), open(open_by_path(run.runner.inputs())) {}

  bool fill() override { return files.feed.fill(items); }
  void drain() override { files.report(items); }

 protected:
  [[nodiscard]] std::string signature_of(const Item& item) const {
    return chosen_name.value_or(item.path + std::string(signature_suffix));
  }

  FileRun& files;
  const std::optional<std::string>& chosen_name;
  Opener open;
  std::vector<Item> items;
};

}  // namespace latcrypt::workflows
