// Holds a tree to a listing.
#pragma once

#include "latcrypt/manifest.h"
#include "workflows/manifest/listing.h"
#include "workflows/manifest/selection.h"

namespace latcrypt::workflows {

struct Comparison {
  const std::string& name;  // of the listing's file
  const Listing& listing;
  const ManifestTerms& terms;  // but for the hash of a digest that has another size
  const Root& root;
  Selection& selection;
  Shard shard{};
  ExtraFiles extra = ExtraFiles::under_whole_folders;
  bool ignore_missing = false;
  bool ignore_modes = false;
  bool as_signer = false;  // also refuse what signing would
};

// A verdict for each selected entry, in order. Shard 1 then gives one for each named path that
// selected nothing, and for each file that was added.
Tally compare_tree(Runner& runner, const Comparison& comparison, const OnVerdict& on_verdict);

}  // namespace latcrypt::workflows
