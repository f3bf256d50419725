#include <cerrno>

#include "workflows/files/detached.h"
#include "workflows/files/verifier.h"
#include "workflows/io/input.h"

namespace latcrypt::workflows {
namespace {

class VerifyChunk : public DetachedChunk {
 public:
  VerifyChunk(Detached& detached, const Verifier& verifier)
      : DetachedChunk(detached), verifier_(verifier), checker_(detached.run, detached.progress) {}

  void work() override {
    signatures_.resize(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
      attempt(items[i], [&] { add(items[i], signatures_[i]); });
    }
    checker_.verify(open_item);
  }

 private:
  void add(Item& item, formats::SignatureFile& signature) {
    const std::string name = files.signature_of(item);
    try {
      File file = files.chosen_name ? open_input(name) : open_regular(name);
      const SecretBytes bytes = read_all(file, formats::limits::small_file);
      signature = parsing(
          name, [&] { return formats::read_signature(bytes); }, Outcome::invalid);
      for (const Candidate& candidate : verifier_.match(signature, name)) {
        checker_.add(item, candidate, signature.signature);
      }
    } catch (const Failure&) {
      // A file that cannot be read is an error, which outranks anything wrong with its signature.
      if (const auto info = examine(item.path);
          item.path != "-" && (!info || info->type != FileType::pipe)) {
        open_item(item);
      }
      if (name != "-" && !examine(name) && errno == ENOENT) {
        throw Failure::invalid(name, "the signature is missing");
      }
      throw;
    }
  }

  const Verifier& verifier_;
  FileVerifier checker_;
  std::vector<formats::SignatureFile> signatures_;
};

}  // namespace

std::vector<Option> with_verify_options(std::vector<Option> own) {
  const std::vector shared{option::public_key, option::signature_in, option::context,
                           option::prehash,    option::json,         option::quiet,
                           option::device,     option::threads};
  own.insert(own.begin(), shared.begin(), shared.end());
  return own;
}

Outcome verify_files(const Arguments& arguments, Form form) {
  Inputs inputs;
  const Verifier verifier(arguments, inputs);
  const PathList paths(arguments, inputs);
  Run run(arguments, form);
  Detached files(run, paths, option::signature_in, Signatures::need_files);
  return files.process("verified", [&] { return std::make_unique<VerifyChunk>(files, verifier); });
}

}  // namespace latcrypt::workflows
