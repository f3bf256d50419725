// The files that are in a tree and not in its listing.
#pragma once

#include <memory>
#include <stop_token>

#include "workflows/manifest/exclusions.h"
#include "workflows/manifest/listed_paths.h"

namespace latcrypt::workflows {

struct Addition {
  std::string path;
  std::unique_ptr<Failure> failure{};  // instead, of a folder that could not be read
};

// Under these folders, in byte order. A folder that holds nothing at all counts as a file.
std::vector<Addition> find_additions(const Root& root, const Subtrees& folders,
                                     Exclusions exclusions, ListedPaths& listed, unsigned threads,
                                     const std::stop_token& stop);

}  // namespace latcrypt::workflows
