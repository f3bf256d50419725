// From the names that a user gave to the keys of a job. All of it throws Failure.
#pragma once

#include "latcrypt/age.h"
#include "latcrypt/signatures.h"

namespace latcrypt::workflows {

// The key is the service's if the runner has one, and otherwise a file. It must be of the set
// `stated`, if that is not null. Without one, a raw key is taken to be of the set `likely`.
Signer load_signer(Runner& runner, const std::string& name, const AskPassphrase& passphrase,
                   const Algorithm* stated, const Algorithm* likely);

// The service's keys `names`, and then those in the files and folders `paths`.
Verifier gather_verifier(Runner& runner, const std::vector<std::string>& names,
                         const std::vector<std::string>& paths, const Algorithm* stated);

// `words` are for resolve_recipients, and `lists` for read_recipients.
std::vector<Recipient> gather_recipients(Runner& runner, const std::vector<std::string>& words,
                                         const std::vector<std::string>& lists);

// A key of another kind costs a notice, as long as one is left.
std::vector<Identity> gather_identities(
    Runner& runner, const std::vector<std::string>& paths,
    const std::function<AskPassphrase(const std::string& path)>& passphrase_of);

}  // namespace latcrypt::workflows
