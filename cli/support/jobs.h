// What the commands that answer requests share.
#pragma once

#include "cli/support/keygen.h"
#include "workflows/jobs/answering.h"

namespace latcrypt::cli {

namespace option {
inline constexpr Option keys{"", "--keys", "DIR",
                             R"(where "key":"NAME" finds NAME.key and NAME.pub)"};
inline constexpr Option allow_digests{"", "--allow-digests", "",
                                      "sign manifests, and digests that hide their message"};
}  // namespace option

// Make it before any thread starts.
struct JobRun {
  explicit JobRun(const Arguments& arguments);

  workflows::JobSettings settings;
  Engine engine;
  Report report;
  Runner runner;
};

}  // namespace latcrypt::cli
