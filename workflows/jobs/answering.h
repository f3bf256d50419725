// What it takes to answer requests, wherever those come from.
#pragma once

#include "workflows/jobs/admission.h"
#include "workflows/jobs/batches.h"

namespace latcrypt::workflows {

struct JobSettings {
  std::optional<std::string> key_folder{};       // where named keys are
  std::optional<std::string> passphrase_file{};  // for those
  bool allow_research = false;                   // in making keys
  bool allow_digests = false;                    // and manifests, in signing
  // Without another, a reason is the name of its cause.
  WordsFor words_for = [](const Reason& reason) { return std::string(reason.cause.name); };
};

struct Answering {
  Answering(Runner& runner, const JobSettings& settings, bool is_service)
      : engine(runner.engine()),
        folder(runner, settings.key_folder, settings.passphrase_file),
        rules{folder,
              settings.allow_research,
              runner.observer(),
              settings.words_for,
              settings.allow_digests,
              is_service} {}

  Engine& engine;
  KeyFolder folder;
  AdmissionRules rules;
  PreparedKeys keys;
};

}  // namespace latcrypt::workflows
