// What inspect_file finds, under the names of latcrypt-inspect(1).
#pragma once

#include "formats/reports/fact_list.h"
#include "latcrypt/keys.h"

namespace latcrypt::workflows::reports {

// There are no facts unless the verdict is ok.
using OnFacts = std::function<void(const Verdict&, const formats::FactList&)>;

Tally list_facts(Runner& runner, const std::vector<std::string>& paths,
                 const AskPassphrase& passphrase, const OnFacts& on_facts);

}  // namespace latcrypt::workflows::reports
