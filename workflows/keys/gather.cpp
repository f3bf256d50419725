#include "workflows/keys/gather.h"

#include <algorithm>
#include <iterator>

namespace latcrypt::workflows {
namespace {

void check_stated(const Algorithm* stated, const Algorithm& found, const std::string& key) {
  if (stated != nullptr && stated != &found) {
    throw Failure(
        {cause::not_stated_algorithm, key, std::string(found.name), std::string(stated->name)});
  }
}

}  // namespace

Signer load_signer(Runner& runner, const std::string& name, const AskPassphrase& passphrase,
                   const Algorithm* stated, const Algorithm* likely) {
  Signer signer =
      runner.service() != nullptr
          ? Signer{find_service_key(runner, name)}
          : Signer{read_signing_key(runner, name, passphrase, stated != nullptr ? stated : likely)};
  check_stated(stated, signer.algorithm(), name);
  return signer;
}

Verifier gather_verifier(Runner& runner, const std::vector<std::string>& names,
                         const std::vector<std::string>& paths, const Algorithm* stated) {
  Verifier verifier;
  for (const std::string& name : names) {
    verifier.keys.push_back(find_service_key(runner, name).public_half);
    check_stated(stated, verifier.keys.back().key.algorithm(), name);
  }
  for (const std::string& path : paths) {
    std::ranges::move(read_verifying_keys(runner, path, stated), std::back_inserter(verifier.keys));
  }
  return verifier;
}

std::vector<Recipient> gather_recipients(Runner& runner, const std::vector<std::string>& words,
                                         const std::vector<std::string>& lists) {
  std::vector<Recipient> all;
  for (const std::string& word : words) {
    std::ranges::move(resolve_recipients(runner, word), std::back_inserter(all));
  }
  for (const std::string& path : lists) {
    std::ranges::move(read_recipients(runner, path), std::back_inserter(all));
  }
  return all;
}

std::vector<Identity> gather_identities(
    Runner& runner, const std::vector<std::string>& paths,
    const std::function<AskPassphrase(const std::string& path)>& passphrase_of) {
  std::vector<Identity> all;
  std::vector<Failure> passed_over;
  for (const std::string& path : paths) {
    try {
      std::ranges::move(read_identities(runner, path, passphrase_of(path)),
                        std::back_inserter(all));
    } catch (const Failure& failure) {
      if (const Cause why = failure.reason().cause;
          why != cause::foreign && why != cause::not_an_encryption_key) {
        throw;
      }
      passed_over.push_back(failure);
    }
  }
  if (all.empty() && !passed_over.empty()) {
    throw Failure(passed_over[0]);
  }
  for (const Failure& failure : passed_over) {
    runner.observer().notice(failure.reason());
  }
  return all;
}

}  // namespace latcrypt::workflows
