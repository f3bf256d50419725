// LinkRule::inside: a link's text may stand for it only if what it leads to is signed too.
#pragma once

#include <functional>

#include "workflows/walk/root.h"

namespace latcrypt::workflows {

// Whether a manifest lists this path, or would fail if it appeared. A folder's ends in a slash.
using Covers = std::function<bool(const std::string&)>;

// Throws unless every step from the link to its end stays under the root, and is covered.
void require_covered_link(const Root& root, const std::string& path, const std::string& target,
                          const Covers& covers);

}  // namespace latcrypt::workflows
